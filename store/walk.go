package store

import (
	"context"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

// Users shows visit each of a program's users once, settled to now.
func (s *Store) Users(ctx context.Context, programID string, visit func(*checkin.User) error) error {
	p, err := s.Program(ctx, programID)
	if err != nil {
		return err
	}
	return p.Records(ctx, func(userID string, record checkin.Record) error {
		user, err := p.settled(ctx, userID, storedRecord{Record: record})
		if err != nil {
			return err
		}
		return visit(user)
	})
}

// Records shows visit each user's record once, as it is stored, while writes go
// on. It follows the id map, which names each user once and takes no memory to
// walk. But that map is only derived, so it then looks for records not in it.
func (p *Program) Records(ctx context.Context, visit func(userID string, record checkin.Record) error) error {
	each := func(userID string, record storedRecord) error {
		if record.Erasing {
			return nil
		}
		return visit(userID, record.Record)
	}
	// A user who is erased and comes back gets a number past these, so is not met again.
	populations, err := p.populations(ctx)
	if err != nil {
		return err
	}
	for i, part := range p.partitions {
		for first := 0; first < populations[i]; first += idsPerBlock {
			if err := p.walkBlock(ctx, part, first, min(idsPerBlock, populations[i]-first), each); err != nil {
				return err
			}
		}
	}
	if err := p.walkStrays(ctx, each); err != nil {
		return err
	}
	_, err = p.current(ctx)
	return err
}

// current reads the program again. It fails if the generation is another, since
// the keys of this one may have been freed under a walk.
func (p *Program) current(ctx context.Context) (*Program, error) {
	current, err := p.store.findProgram(ctx, p.ID)
	if err == nil && (current == nil || current.definition.Generation != p.definition.Generation) {
		return nil, ErrProgramGone
	}
	return current, err
}

// walkBlock visits the users at size numbers, from the first of a block.
func (p *Program) walkBlock(ctx context.Context, part partition, first, size int, visit func(string, storedRecord) error) error {
	all := redis.NewMapStringStringCmd(ctx, "hgetall", part.idsKey(first/idsPerBlock))
	if err := p.store.do(ctx, all); err != nil && !redis.HasErrorPrefix(err, "WRONGTYPE") {
		return err
	}
	userIDs := make([]string, size)
	for place := range userIDs {
		userIDs[place] = all.Val()[strconv.Itoa(place)]
	}
	records, err := p.records(ctx, userIDs)
	if err != nil {
		return err
	}
	for place, record := range records {
		if userID := userIDs[place]; record.text != "" && record.number == first+place && p.partitionOf(userID) == part {
			if err := visit(userID, record); err != nil {
				return err
			}
		}
	}
	return nil
}

// walkStrays visits the records that walkBlock cannot reach.
func (p *Program) walkStrays(ctx context.Context, visit func(string, storedRecord) error) error {
	seen := map[string]bool{}
	return p.scanKeys(ctx, func(keys []string) error {
		var userIDs []string
		for _, key := range keys {
			_, name := splitKey(key)
			if userID, ok := strings.CutPrefix(name, recordMark); ok {
				userIDs = append(userIDs, userID)
			}
		}
		// An erasure between the reads of a record and of its place would pass for
		// damage once, but not twice.
		userIDs, _, err := p.unmapped(ctx, userIDs)
		if err != nil {
			return err
		}
		userIDs, records, err := p.unmapped(ctx, userIDs)
		for i, userID := range userIDs {
			if err == nil && !seen[userID] {
				seen[userID], err = true, visit(userID, records[i])
			}
		}
		return err
	})
}

// unmapped returns those of the users who have a record that the id map and the
// next number do not lead to.
func (p *Program) unmapped(ctx context.Context, userIDs []string) (strays []string, theirs []storedRecord, err error) {
	if len(userIDs) == 0 {
		return nil, nil, nil
	}
	records, err := p.records(ctx, userIDs)
	if err != nil {
		return nil, nil, err
	}
	holders := make([]*redis.StringCmd, len(records))
	err = p.store.pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, record := range records {
			key := p.partitionOf(userIDs[i]).idsKey(record.number / idsPerBlock)
			holders[i] = pipe.HGet(ctx, key, strconv.Itoa(record.number%idsPerBlock))
		}
	})
	if err != nil && !redis.HasErrorPrefix(err, "WRONGTYPE") {
		return nil, nil, err
	}
	// Read after the records, so that only a damaged count is below a number.
	populations, err := p.populations(ctx)
	if err != nil {
		return nil, nil, err
	}
	for i, userID := range userIDs {
		mapped := holders[i].Val() == userID && records[i].number < populations[partitionIndex(userID, len(populations))]
		if records[i].text != "" && !mapped {
			strays, theirs = append(strays, userID), append(theirs, records[i])
		}
	}
	return strays, theirs, nil
}

// scanKeys shows visit the keys of the program's partitions. One may come twice.
func (p *Program) scanKeys(ctx context.Context, visit func(keys []string) error) error {
	return p.store.scan(ctx, p.store.generationPrefix(p.definition.Generation)+"{", visit)
}
