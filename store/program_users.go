package store

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store/internal/layout"
)

// Users shows visit each of a program's users once, settled to now.
func (s *Store) Users(ctx context.Context, programID string, visit func(*checkin.User) error) error {
	p, err := s.Program(ctx, programID)
	if err != nil {
		return err
	}
	return p.Records(ctx, func(userID string, record checkin.Record) error {
		user, err := p.settled(ctx, userID, layout.StoredRecord{Record: record})
		if err != nil {
			return err
		}
		return visit(user)
	})
}

// Records shows visit each user's record once, as it is stored, while writes go
// on. It follows the id map, which names each user once and takes no memory to
// read. But that map is only derived, so it first looks for records not in it.
// In that order a repair of the map cannot hide a user.
func (p *Program) Records(ctx context.Context, visit func(userID string, record checkin.Record) error) error {
	strays := map[string]bool{}
	each := func(userID string, record layout.StoredRecord) error {
		if record.Erasing || strays[userID] {
			return nil
		}
		return visit(userID, record.Record)
	}
	err := p.visitStrays(ctx, func(userID string, record layout.StoredRecord) error {
		err := each(userID, record)
		strays[userID] = true
		return err
	})
	if err != nil {
		return err
	}
	// A user who is erased and comes back gets a number past these, so is not met again.
	populations, err := p.Populations(ctx)
	if err != nil {
		return err
	}
	for i, part := range p.Parts {
		for first := 0; first < populations[i]; first += layout.IDsPerBlock {
			if err := p.visitBlock(ctx, part, first, min(layout.IDsPerBlock, populations[i]-first), each); err != nil {
				return err
			}
		}
	}
	_, err = p.Current(ctx)
	return err
}

// Current reads the program again. It fails if the generation is another, since
// the keys of this one may have been freed under a reader.
func (p *Program) Current(ctx context.Context) (*Program, error) {
	if !p.Stored() {
		return p, nil
	}
	current, err := p.Store.findProgram(ctx, p.ID)
	if err == nil && (current == nil || current.definition.Generation != p.definition.Generation) {
		return nil, ErrProgramGone
	}
	return current, err
}

// visitBlock visits the users at size numbers, from the first of a block.
func (p *Program) visitBlock(ctx context.Context, part layout.Partition, first, size int, visit func(string, layout.StoredRecord) error) error {
	all := redis.NewMapStringStringCmd(ctx, "hgetall", part.IDsKey(first/layout.IDsPerBlock))
	if err := p.Store.Redis.Do(ctx, all); err != nil && !redis.HasErrorPrefix(err, "WRONGTYPE") {
		return err
	}
	userIDs := make([]string, size)
	for place := range userIDs {
		userIDs[place] = all.Val()[strconv.Itoa(place)]
	}
	records, err := p.ReadRecords(ctx, userIDs)
	if err != nil {
		return err
	}
	for place, record := range records {
		if userID := userIDs[place]; record.Text != "" && record.Number == first+place && p.PartitionOf(userID) == part {
			if err := visit(userID, record); err != nil {
				return err
			}
		}
	}
	return nil
}

// visitStrays visits the records that visitBlock cannot reach. One may come twice.
func (p *Program) visitStrays(ctx context.Context, visit func(string, layout.StoredRecord) error) error {
	return p.ScanKeys(ctx, func(keys []string) error {
		var userIDs []string
		for _, key := range keys {
			_, name := layout.SplitKey(key)
			if userID, ok := strings.CutPrefix(name, layout.RecordMark); ok {
				userIDs = append(userIDs, userID)
			}
		}
		userIDs, before, err := p.unmapped(ctx, userIDs)
		if err != nil {
			return err
		}
		// An erasure between the reads of a record and of its place looks like damage.
		// Then the record is gone by now, or is a new one with another number.
		records, err := p.ReadRecords(ctx, userIDs)
		for i, userID := range userIDs {
			if err == nil && records[i].Text != "" && records[i].Number == before[i].Number {
				err = visit(userID, records[i])
			}
		}
		return err
	})
}

// unmapped returns those of the users who have a record that the id map and the
// next number do not lead to.
func (p *Program) unmapped(ctx context.Context, userIDs []string) (strays []string, theirs []layout.StoredRecord, err error) {
	if len(userIDs) == 0 {
		return nil, nil, nil
	}
	records, err := p.ReadRecords(ctx, userIDs)
	if err != nil {
		return nil, nil, err
	}
	holders := make([]*redis.StringCmd, len(records))
	err = p.Store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, record := range records {
			key := p.PartitionOf(userIDs[i]).IDsKey(record.Number / layout.IDsPerBlock)
			holders[i] = pipe.HGet(ctx, key, strconv.Itoa(record.Number%layout.IDsPerBlock))
		}
	})
	if err != nil && !redis.HasErrorPrefix(err, "WRONGTYPE") {
		return nil, nil, err
	}
	// Read after the records, so that only a damaged count is below a number.
	populations, err := p.Populations(ctx)
	if err != nil {
		return nil, nil, err
	}
	for i, userID := range userIDs {
		mapped := holders[i].Val() == userID && records[i].Number < populations[layout.PartitionIndex(userID, len(populations))]
		if records[i].Text != "" && !mapped {
			strays, theirs = append(strays, userID), append(theirs, records[i])
		}
	}
	return strays, theirs, nil
}

// ScanKeys shows visit the keys of the program's partitions. One may come twice.
func (p *Program) ScanKeys(ctx context.Context, visit func(keys []string) error) error {
	return p.Store.Redis.Scan(ctx, p.Store.Keys.GenerationPrefix(p.definition.Generation)+"{", visit)
}

// ErrProgramGone ends the reading of a program that was deleted or replaced meanwhile.
var ErrProgramGone = errors.New("it was deleted or replaced meanwhile")
