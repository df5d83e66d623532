package verify

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/layout"
)

// bitmapsPerRead bounds the bytes that one round trip has Redis count.
const bitmapsPerRead = 32

// checkTails finds bits past the last number that was given out, and notes the spans
// that the bitmaps reach. It runs before checkSpans, so that a number which is given
// out between the two is checked by the second.
func (v *verifier) checkTails(ctx context.Context, inv *inventory) error {
	used, err := v.numbersUsed(ctx, inv.part)
	if err != nil {
		return err
	}
	chunkBits := v.store.ChunkBits
	var rechecks []recheck
	for chunk := range inv.bitmaps {
		first := chunk * chunkBits
		inUse, reach := max(0, min(chunkBits, used-first))/8, 0
		for keys := range slices.Chunk(v.readableBitmaps(inv, chunk), bitmapsPerRead) {
			sizes, tails := make([]*redis.IntCmd, len(keys)), make([]*redis.IntCmd, len(keys))
			err := v.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
				for i, key := range keys {
					sizes[i] = pipe.StrLen(ctx, key)
					tails[i] = pipe.BitCount(ctx, key, &redis.BitCount{Start: int64(inUse), End: int64(chunkBits / 8)})
				}
			})
			if err != nil {
				return err
			}
			for i, key := range keys {
				size := int(sizes[i].Val())
				reach = max(reach, min(size, inUse)*8)
				if (size > chunkBits/8 || tails[i].Val() > 0) && v.sound(inv.part.NextKey()) {
					rechecks = append(rechecks, recheckOne(inv.part, assert("tail", key, first, "").orElse(InBitmaps, "the bitmap goes on past the last user")))
				}
			}
		}
		for number := first; number < first+reach; number += spanSize {
			inv.spans[number] = true
		}
	}
	return v.runAll(ctx, rechecks)
}

func (v *verifier) readableBitmaps(inv *inventory, chunk int) (keys []string) {
	for bitmap := range inv.bitmaps[chunk] {
		if key := bitmap.Key(inv.part, chunk); v.readable(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// checkCounts compares each day's count with its bitmap, which has been checked
// against the records.
func (v *verifier) checkCounts(ctx context.Context, inv *inventory) error {
	key := inv.part.CountsKey()
	if !v.readable(key) || !v.sound(inv.part.NextKey()) {
		return nil
	}
	all := redis.NewMapStringStringCmd(ctx, "hgetall", key)
	if err := v.store.Redis.Do(ctx, all); err != nil {
		return err
	}
	counted, unsound, err := v.countBits(ctx, inv)
	if err != nil {
		return err
	}
	var rechecks []recheck
	for field := range all.Val() {
		if day, _ := strconv.ParseInt(field, 10, 32); layout.DayField(days.Day(day)) == field {
			counted[days.Day(day)] += 0
		} else {
			rechecks = append(rechecks, recheckOne(inv.part, assert("field", key, field, "").orElse(InCounts, "there is a stray field "+strconv.Quote(field))))
		}
	}
	for day, count := range counted {
		stored, has := all.Val()[layout.DayField(day)]
		if !unsound[day] && stored != strconv.Itoa(count) && (has || count > 0) {
			rechecks = append(rechecks, v.recheckCount(inv.part, day))
		}
	}
	return v.runAll(ctx, rechecks)
}

func (v *verifier) countBits(ctx context.Context, inv *inventory) (counted map[days.Day]int, unsound map[days.Day]bool, err error) {
	counted, unsound = map[days.Day]int{}, map[days.Day]bool{}
	for chunk, bitmaps := range inv.bitmaps {
		for some := range slices.Chunk(slices.Collect(maps.Keys(bitmaps)), bitmapsPerRead) {
			counts := map[days.Day]*redis.IntCmd{}
			err := v.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
				for _, bitmap := range some {
					if key := bitmap.Key(inv.part, chunk); bitmap.Counted() && v.sound(key) {
						counts[bitmap.Day] = pipe.BitCount(ctx, key, nil)
					} else if bitmap.Counted() {
						unsound[bitmap.Day] = true
					}
				}
			})
			if err != nil {
				return nil, nil, err
			}
			for day, count := range counts {
				counted[day] += int(count.Val())
			}
		}
	}
	return counted, unsound, nil
}

func (v *verifier) recheckCount(part layout.Partition, day days.Day) recheck {
	return recheck{part, func(ctx context.Context, _ *store.Program) (check, error) {
		used, err := v.numbersUsed(ctx, part)
		c := check{assertions: []assertion{assert("count", part.CountsKey(), layout.DayField(day), "").orElse(InCounts, "the count of "+day.String()+" is wrong")}}
		for chunk := 0; chunk*v.store.ChunkBits < used; chunk++ {
			c.chunks = append(c.chunks, layout.Bitmap{Family: layout.DayBitmaps, Day: day}.Key(part, chunk))
		}
		return c, err
	}}
}
