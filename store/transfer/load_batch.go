package transfer

import (
	"context"
	"math/bits"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/layout"
)

// loadBatch is the users of one partition who are yet to be written. They lie in
// one chunk, and the first one's number is a multiple of 8.
type loadBatch struct {
	first   int
	userIDs []string
	records []checkin.Record
	// counts runs on from batch to batch and is written whole, because a pipeline
	// that is resent must not add twice.
	counts map[days.Day]int
}

// write queues the records and all their index entries.
func (b loadBatch) write(ctx context.Context, pipe redis.Pipeliner, p *store.Program, part layout.Partition, boards layout.KeptBoards) {
	var records []any
	indexes := make([]layout.Index, len(b.userIDs))
	ids, members := map[string][]any{}, map[layout.Set][]redis.Z{}
	for i, userID := range b.userIDs {
		number := b.first + i
		records = append(records, part.RecordKey(userID), strconv.AppendInt(b.records[i].Encode(), int64(number), 10))
		indexes[i] = layout.IndexOf(userID, &b.records[i], boards)
		block := part.IDsKey(number / layout.IDsPerBlock)
		ids[block] = append(ids[block], number%layout.IDsPerBlock, userID)
		for _, member := range indexes[i].Members {
			members[member.Set] = append(members[member.Set], redis.Z{Score: member.Score, Member: member.Text})
		}
	}
	pipe.MSet(ctx, records...)
	pipe.Set(ctx, part.NextKey(), b.first+len(b.userIDs), 0)
	for key, fields := range ids {
		pipe.HSet(ctx, key, fields...)
	}
	for set, some := range members {
		pipe.ZAdd(ctx, set.Key(part), some...)
	}
	b.writeBitmaps(ctx, pipe, part, indexes, p.Store.ChunkBits)
}

func (b loadBatch) writeBitmaps(ctx context.Context, pipe redis.Pipeliner, part layout.Partition, indexes []layout.Index, chunkBits int) {
	chunk := b.first / chunkBits
	var counts []any
	for bitmap, users := range layout.BitsOf(indexes) {
		if chunk > 0 {
			pipe.SetBit(ctx, bitmap.Key(part, chunk), int64(chunkBits-1), 0)
		}
		pipe.SetRange(ctx, bitmap.Key(part, chunk), int64(b.first%chunkBits/8), string(users))
		if bitmap.Counted() {
			for _, eight := range users {
				b.counts[bitmap.Day] += bits.OnesCount8(eight)
			}
			counts = append(counts, layout.DayField(bitmap.Day), b.counts[bitmap.Day])
		}
	}
	setFields(ctx, pipe, part.CountsKey(), counts)
}

// setFields takes names and values in turn. Some hosted services refuse a command
// with more than a few thousand arguments, so it sends as many commands as it needs.
func setFields[T any](ctx context.Context, pipe redis.Pipeliner, key string, fields []T) {
	for some := range slices.Chunk(fields, 2*loadBatchSize) {
		pipe.HSet(ctx, key, some)
	}
}
