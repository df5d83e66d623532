package store

import (
	"context"
	"fmt"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

// storedRecord is a user's record as Redis holds it.
type storedRecord struct {
	checkin.Record
	// text is the key's whole value, and empty for a user with no record.
	text string
	// number is the user's offset in the partition's bitmaps.
	number int
}

func decodeRecord(userID, text string) (storedRecord, error) {
	if text == "" {
		return storedRecord{}, nil
	}
	record, rest, err := checkin.DecodeRecord([]byte(text))
	if err != nil {
		return storedRecord{}, fmt.Errorf("user %q: %w", userID, err)
	}
	number, err := strconv.ParseUint(string(rest), 10, 31)
	if err != nil {
		return storedRecord{}, fmt.Errorf("user %q: the record's number is damaged", userID)
	}
	return storedRecord{record, text, int(number)}, nil
}

// visible returns what a reader may see: nothing of a user who is being erased.
func (r storedRecord) visible() checkin.Record {
	if r.Erasing {
		return checkin.Record{}
	}
	return r.Record
}

// records reads users' records in one round trip.
func (p *Program) records(ctx context.Context, userIDs []string) ([]storedRecord, error) {
	gets := make([]*redis.StringCmd, len(userIDs))
	err := p.store.pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, userID := range userIDs {
			gets[i] = pipe.Get(ctx, p.partitionOf(userID).recordKey(userID))
		}
	})
	if err != nil {
		return nil, err
	}
	records := make([]storedRecord, len(userIDs))
	for i, get := range gets {
		if records[i], err = decodeRecord(userIDs[i], get.Val()); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// populations returns how many numbers each partition has given out.
func (p *Program) populations(ctx context.Context) ([]int, error) {
	texts, err := p.getEach(ctx, partition.nextKey)
	if err != nil {
		return nil, err
	}
	populations := make([]int, len(texts))
	for i, text := range texts {
		if populations[i], err = parseNext(text); err != nil {
			return nil, err
		}
	}
	return populations, nil
}

func parseNext(text string) (int, error) {
	if text == "" {
		return 0, nil
	}
	next, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("a partition's next number is damaged; run daymark verify --repair: %w", err)
	}
	return int(next), nil
}

// reading is what a write starts from, and what its commit expects to find.
type reading struct {
	program   *Program
	partition partition
	userID    string
	// For a user with no record, record.number is the one that they would get now.
	record  storedRecord
	receipt string
}

// read returns a user's record, with a receipt if one is named, under rules
// that the fence shows to be current.
func (s *Store) read(ctx context.Context, programID, userID, receiptName string) (*reading, error) {
	if err := checkin.CheckID("userId", userID); err != nil {
		return nil, err
	}
	p, err := s.cachedProgram(ctx, programID)
	for err == nil {
		var r *reading
		if r, err = p.readBehindFence(ctx, userID, receiptName); r != nil || err != nil {
			return r, err
		}
		if p, err = s.Program(ctx, programID); err == nil {
			err = p.alignFences(ctx)
		}
	}
	return nil, err
}

// readBehindFence returns nil if the fence holds another revision.
func (p *Program) readBehindFence(ctx context.Context, userID, receiptName string) (*reading, error) {
	part := p.partitionOf(userID)
	args := append(make([]any, 0, 5), "mget", part.fenceKey(), part.recordKey(userID), part.nextKey())
	if receiptName != "" {
		args = append(args, part.receiptKey(receiptName))
	}
	get := redis.NewStringSliceCmd(ctx, args...)
	if err := p.store.do(ctx, get); err != nil || get.Val()[0] != p.definition.Revision {
		return nil, err
	}
	values := get.Val()
	record, err := decodeRecord(userID, values[1])
	if err == nil && record.text == "" {
		record.number, err = parseNext(values[2])
	}
	if err != nil {
		return nil, err
	}
	r := &reading{program: p, partition: part, userID: userID, record: record}
	if receiptName != "" {
		r.receipt = values[3]
	}
	return r, nil
}
