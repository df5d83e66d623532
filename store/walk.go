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
		if record.text == "" || record.Erasing {
			return nil
		}
		return visit(userID, record.Record)
	}
	populations, err := p.populations(ctx)
	if err != nil {
		return err
	}
	for i, part := range p.partitions {
		for block := 0; block*idsPerBlock < populations[i]; block++ {
			if err := p.walkBlock(ctx, part, block, each); err != nil {
				return err
			}
		}
	}
	return p.walkStrays(ctx, each)
}

// blockIDs returns the user id at each number of a block; "" where there is none.
func (p *Program) blockIDs(ctx context.Context, part partition, block int) (userIDs [idsPerBlock]string, err error) {
	all := redis.NewMapStringStringCmd(ctx, "hgetall", part.idsKey(block))
	if err := p.store.do(ctx, all); err != nil && !redis.HasErrorPrefix(err, "WRONGTYPE") {
		return userIDs, err
	}
	for place := range userIDs {
		userIDs[place] = all.Val()[strconv.Itoa(place)]
	}
	return userIDs, nil
}

func (p *Program) walkBlock(ctx context.Context, part partition, block int, visit func(string, storedRecord) error) error {
	userIDs, err := p.blockIDs(ctx, part, block)
	if err != nil {
		return err
	}
	records, err := p.records(ctx, userIDs[:])
	if err != nil {
		return err
	}
	for place, record := range records {
		if userID := userIDs[place]; record.number == block*idsPerBlock+place && p.partitionOf(userID) == part {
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
	return p.scanRecords(ctx, func(userIDs []string, records []storedRecord) error {
		named := make([]*redis.StringCmd, len(records))
		err := p.store.pipeline(ctx, func(pipe redis.Pipeliner) {
			for i, record := range records {
				key := p.partitionOf(userIDs[i]).idsKey(record.number / idsPerBlock)
				named[i] = pipe.HGet(ctx, key, strconv.Itoa(record.number%idsPerBlock))
			}
		})
		if err != nil && !redis.HasErrorPrefix(err, "WRONGTYPE") {
			return err
		}
		// Read after the records, so that only a damaged count is below a number.
		populations, err := p.populations(ctx)
		if err != nil {
			return err
		}
		for i, userID := range userIDs {
			walked := populations[partitionIndex(userID, len(populations))] + idsPerBlock - 1
			mapped := named[i].Val() == userID && records[i].number/idsPerBlock < walked/idsPerBlock
			if mapped || seen[userID] {
				continue
			}
			seen[userID] = true
			if err := visit(userID, records[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// scanRecords finds records by their keys alone. One may come twice.
func (p *Program) scanRecords(ctx context.Context, visit func(userIDs []string, records []storedRecord) error) error {
	prefix := p.store.generationPrefix(p.definition.Generation)
	return p.store.scan(ctx, prefix+"{", func(keys []string) error {
		var userIDs []string
		for _, key := range keys {
			_, name, _ := strings.Cut(key[len(prefix):], "}:")
			if userID, ok := strings.CutPrefix(name, recordMark); ok {
				userIDs = append(userIDs, userID)
			}
		}
		records, err := p.records(ctx, userIDs)
		if err != nil {
			return err
		}
		return visit(userIDs, records)
	})
}
