package store

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store/internal/layout"
)

// ReadRecords reads users' records in one round trip.
func (p *Program) ReadRecords(ctx context.Context, userIDs []string) ([]layout.StoredRecord, error) {
	gets := make([]*redis.StringCmd, len(userIDs))
	err := p.Store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, userID := range userIDs {
			gets[i] = pipe.Get(ctx, p.PartitionOf(userID).RecordKey(userID))
		}
	})
	if err != nil {
		return nil, err
	}
	records := make([]layout.StoredRecord, len(userIDs))
	for i, get := range gets {
		if records[i], err = layout.DecodeRecord(userIDs[i], get.Val()); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// Populations returns how many numbers each partition has given out.
func (p *Program) Populations(ctx context.Context) ([]int, error) {
	texts, err := p.getEach(ctx, layout.Partition.NextKey)
	if err != nil {
		return nil, err
	}
	populations := make([]int, len(texts))
	for i, text := range texts {
		if populations[i], err = layout.ParseNext(text); err != nil {
			return nil, err
		}
	}
	return populations, nil
}

// reading is what a write starts from, and what its commit expects to find.
type reading struct {
	program   *Program
	partition layout.Partition
	userID    string
	// For a user with no record, record.Number is the one that they would get now.
	record   layout.StoredRecord
	receipts storedReceipts
}

// read returns a user's record, with what is stored for the key if there is one,
// under rules that the fence shows to be current.
func (s *Store) read(ctx context.Context, programID, userID string, key *idempotencyKey) (*reading, error) {
	if err := checkin.CheckID("userId", userID); err != nil {
		return nil, err
	}
	p, err := s.cachedProgram(ctx, programID)
	for err == nil {
		r, readErr := p.readBehindFence(ctx, userID, key)
		if !errors.Is(readErr, ErrConflict) {
			return r, readErr
		}
		p, err = s.Program(ctx, programID)
		if err == nil {
			err = p.AlignFences(ctx)
		}
	}
	return nil, err
}

// readBehindFence returns ErrConflict if the fence holds another revision.
func (p *Program) readBehindFence(ctx context.Context, userID string, key *idempotencyKey) (*reading, error) {
	part := p.PartitionOf(userID)
	r := &reading{program: p, partition: part, userID: userID}
	if !p.Stored() {
		return r, nil
	}
	args := append(make([]any, 0, 5), "mget", part.FenceKey(), part.RecordKey(userID), part.NextKey())
	var cmds []redis.Cmder
	var receipts *redis.StringSliceCmd
	if key != nil {
		// The receipt is read first, so the record is never from before the call that it reports.
		receipts = redis.NewStringSliceCmd(ctx, "hmget", part.ReceiptsKey(), key.field, layout.ErasureField(userID))
		cmds, args = append(cmds, receipts), append(args, part.OldReceiptKey(key.digest))
	}
	get := redis.NewStringSliceCmd(ctx, args...)
	err := p.Store.Redis.Do(ctx, append(cmds, get)...)
	if err != nil {
		return nil, err
	}
	values := get.Val()
	if values[0] != p.Revision() {
		return nil, ErrConflict
	}
	if key != nil {
		r.receipts = storedReceipts{own: receipts.Val()[0], erasure: receipts.Val()[1], old: values[3]}
	}
	r.record, err = layout.DecodeRecord(userID, values[1])
	if err == nil && r.record.Text == "" {
		r.record.Number, err = layout.ParseNext(values[2])
	}
	return r, err
}

// readAhead reads users with one command for each partition. It leaves nil for a user
// who has no sound record under these rules, and who is then read in the usual way.
func (p *Program) readAhead(ctx context.Context, userIDs []string) []*reading {
	places := map[layout.Partition][]int{}
	for i, userID := range userIDs {
		places[p.PartitionOf(userID)] = append(places[p.PartitionOf(userID)], i)
	}
	gets := map[layout.Partition]*redis.StringSliceCmd{}
	// A command that fails has no values.
	_ = p.Store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for part, some := range places {
			args := append(make([]any, 0, 2+len(some)), "mget", part.FenceKey())
			for _, i := range some {
				args = append(args, part.RecordKey(userIDs[i]))
			}
			gets[part] = redis.NewStringSliceCmd(ctx, args...)
			_ = pipe.Process(ctx, gets[part])
		}
	})
	readings := make([]*reading, len(userIDs))
	for part, some := range places {
		values := gets[part].Val()
		if len(values) == 0 || values[0] != p.Revision() {
			continue
		}
		for at, i := range some {
			if record, err := layout.DecodeRecord(userIDs[i], values[1+at]); err == nil && record.Text != "" {
				readings[i] = &reading{program: p, partition: part, userID: userIDs[i], record: record}
			}
		}
	}
	return readings
}
