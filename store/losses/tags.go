package losses

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

func carriedTags(ctx context.Context, old *store.Program, next *checkin.Program) (lost []fault.Loss, err error) {
	removed := slices.DeleteFunc(slices.Clone(old.Tags), func(tag string) bool { return slices.Contains(next.Tags, tag) })
	if len(removed) == 0 {
		return nil, nil
	}
	search := tagSearch{program: old}
	for _, tag := range removed {
		search.unseen = append(search.unseen, old.TagIDs[tag])
	}
	if err := search.run(ctx); err != nil {
		return nil, err
	}
	for _, tag := range removed {
		if !slices.Contains(search.unseen, old.TagIDs[tag]) {
			lost = append(lost, fault.Loss{Kind: "TAG", Name: tag, Text: fmt.Sprintf("the tag %q from the users who carry it", tag)})
		}
	}
	return lost, nil
}

// tagSearch looks for a carrier of each of some tags. A tag's bitmap holds only the
// users who have checked in, so it reads the records of the others.
type tagSearch struct {
	program *store.Program
	unseen  []checkin.TagID
}

func (t *tagSearch) run(ctx context.Context) error {
	populations, err := t.program.Populations(ctx)
	if err != nil {
		return err
	}
	chunkBits := t.program.Store.ChunkBits
	for i, part := range t.program.Parts {
		for first := 0; first < populations[i] && len(t.unseen) > 0; first += chunkBits {
			everyone, err := t.searchBitmaps(ctx, part, first/chunkBits)
			if err != nil {
				return err
			}
			var others []int
			for offset := range min(chunkBits, populations[i]-first) {
				if offset/8 >= len(everyone) || everyone[offset/8]&(0x80>>(offset%8)) == 0 {
					others = append(others, first+offset)
				}
			}
			if err := t.searchRecords(ctx, part, others); err != nil {
				return err
			}
		}
	}
	return nil
}

// searchBitmaps also returns the chunk's bitmap of everyone who has checked in.
func (t *tagSearch) searchBitmaps(ctx context.Context, part layout.Partition, chunk int) (string, error) {
	everyone := redis.NewStringCmd(ctx, "get", layout.Bitmap{Family: layout.EveryoneBitmap}.Key(part, chunk))
	cmds, counts := []redis.Cmder{everyone}, map[checkin.TagID]*redis.IntCmd{}
	for _, tag := range t.unseen {
		counts[tag] = redis.NewIntCmd(ctx, "bitcount", layout.Bitmap{Family: layout.TagBitmaps, Tag: tag}.Key(part, chunk))
		cmds = append(cmds, counts[tag])
	}
	err := t.program.Store.Redis.Do(ctx, cmds...)
	t.unseen = slices.DeleteFunc(t.unseen, func(tag checkin.TagID) bool { return counts[tag].Val() > 0 })
	return everyone.Val(), err
}

func (t *tagSearch) searchRecords(ctx context.Context, part layout.Partition, numbers []int) error {
	const usersPerRead = 1000
	for some := range slices.Chunk(numbers, usersPerRead) {
		if len(t.unseen) == 0 {
			break
		}
		gets := make([]redis.Cmder, len(some))
		for i, number := range some {
			gets[i] = redis.NewStringCmd(ctx, "hget", part.IDsKey(number/layout.IDsPerBlock), strconv.Itoa(number%layout.IDsPerBlock))
		}
		if err := t.program.Store.Redis.Do(ctx, gets...); err != nil {
			return err
		}
		userIDs := make([]string, len(gets))
		for i, get := range gets {
			userIDs[i] = get.(*redis.StringCmd).Val()
		}
		records, err := t.program.ReadRecords(ctx, userIDs)
		if err != nil {
			return err
		}
		for _, record := range records {
			t.unseen = slices.DeleteFunc(t.unseen, func(tag checkin.TagID) bool { return slices.Contains(record.TagIDs, tag) })
		}
	}
	return nil
}
