package store

import (
	"context"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

// loadBatch is the users of one partition who are yet to be written. They lie in
// one chunk, and the first one's number is a multiple of 8.
type loadBatch struct {
	first   int
	userIDs []string
	records []checkin.Record
	// counts runs on from batch to batch and is written whole, because a pipeline
	// that is resent must not add twice.
	counts map[checkin.Day]int
}

func (b loadBatch) writeRecords(ctx context.Context, pipe redis.Pipeliner, part partition) {
	var records []any
	blocks := map[int][]any{}
	for i, userID := range b.userIDs {
		number := b.first + i
		records = append(records, part.recordKey(userID), strconv.AppendInt(b.records[i].Encode(), int64(number), 10))
		blocks[number/idsPerBlock] = append(blocks[number/idsPerBlock], number%idsPerBlock, userID)
	}
	pipe.MSet(ctx, records...)
	for block, fields := range blocks {
		pipe.HSet(ctx, part.idsKey(block), fields...)
	}
	pipe.Set(ctx, part.nextKey(), b.first+len(b.userIDs), 0)
}

func (b loadBatch) writeBitmaps(ctx context.Context, pipe redis.Pipeliner, part partition, chunkBits int) {
	chunk := b.first / chunkBits
	var counts []any
	for bitmap, bits := range bitsOf(b.records) {
		if chunk > 0 {
			pipe.SetBit(ctx, bitmap.key(part, chunk), int64(chunkBits-1), 0)
		}
		pipe.SetRange(ctx, bitmap.key(part, chunk), int64(b.first%chunkBits/8), string(bits))
		if bitmap.family == dayBitmaps {
			counts = append(counts, dayField(bitmap.day), b.counts[bitmap.day])
		}
	}
	if len(counts) > 0 {
		pipe.HSet(ctx, part.countsKey(), counts...)
	}
}

func (b loadBatch) writeBoards(ctx context.Context, pipe redis.Pipeliner, part partition, boards []checkin.Board) {
	for _, board := range boards {
		var members []redis.Z
		for i, userID := range b.userIDs {
			if member := memberOf(board, userID, &b.records[i]); member != "" {
				members = append(members, redis.Z{Member: member})
			}
		}
		if len(members) > 0 {
			pipe.ZAdd(ctx, part.boardKey(board), members...)
		}
	}
}
