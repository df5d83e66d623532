package store

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

// bitmapsPerRead bounds the bytes that one round trip has Redis count.
const bitmapsPerRead = 32

// checkTails finds bits past the numbers that were given out, and adds the spans
// that the bitmaps reach. It goes before checkSpans, which then covers any number
// given out in between.
func (v *verifier) checkTails(ctx context.Context, s *inventory) error {
	used, err := v.numbersUsed(ctx, s.part)
	if err != nil {
		return err
	}
	chunkBits := v.store.chunkBits
	var suspicions []suspicion
	for chunk := range s.bitmaps {
		first := chunk * chunkBits
		inUse, reach := max(0, min(chunkBits, used-first))/8, 0
		for keys := range slices.Chunk(v.readableBitmaps(s, chunk), bitmapsPerRead) {
			sizes, tails := make([]*redis.IntCmd, len(keys)), make([]*redis.IntCmd, len(keys))
			err := v.store.pipeline(ctx, func(pipe redis.Pipeliner) {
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
				if (size > chunkBits/8 || tails[i].Val() > 0) && v.sound(s.part.nextKey()) {
					suspicions = append(suspicions, suspect(s.part, assertion{"tail", key, first, "", InBitmaps, "the bitmap goes on past the last user"}))
				}
			}
		}
		for number := first; number < first+reach; number += spanSize {
			s.spans[number] = true
		}
	}
	return v.decideAll(ctx, suspicions)
}

func (v *verifier) readableBitmaps(s *inventory, chunk int) (keys []string) {
	for bitmap := range s.bitmaps[chunk] {
		if key := bitmap.key(s.part, chunk); v.readable(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// checkCounts compares each day's count with its bitmap, which has been checked
// against the records.
func (v *verifier) checkCounts(ctx context.Context, s *inventory) error {
	key := s.part.countsKey()
	if !v.readable(key) || !v.sound(s.part.nextKey()) {
		return nil
	}
	all := redis.NewMapStringStringCmd(ctx, "hgetall", key)
	if err := v.store.do(ctx, all); err != nil {
		return err
	}
	counted, unsound, err := v.countBits(ctx, s)
	if err != nil {
		return err
	}
	var suspicions []suspicion
	for field := range all.Val() {
		if day, _ := strconv.ParseInt(field, 10, 32); dayField(checkin.Day(day)) == field {
			counted[checkin.Day(day)] += 0
		} else {
			suspicions = append(suspicions, suspect(s.part, assertion{"field", key, field, "", InCounts, "there is a stray field " + strconv.Quote(field)}))
		}
	}
	for day, count := range counted {
		stored, has := all.Val()[dayField(day)]
		if !unsound[day] && stored != strconv.Itoa(count) && (has || count > 0) {
			suspicions = append(suspicions, v.suspectCount(s.part, day))
		}
	}
	return v.decideAll(ctx, suspicions)
}

func (v *verifier) countBits(ctx context.Context, s *inventory) (counted map[checkin.Day]int, unsound map[checkin.Day]bool, err error) {
	counted, unsound = map[checkin.Day]int{}, map[checkin.Day]bool{}
	for chunk, bitmaps := range s.bitmaps {
		for some := range slices.Chunk(slices.Collect(maps.Keys(bitmaps)), bitmapsPerRead) {
			counts := map[checkin.Day]*redis.IntCmd{}
			err := v.store.pipeline(ctx, func(pipe redis.Pipeliner) {
				for _, bitmap := range some {
					if key := bitmap.key(s.part, chunk); bitmap.family == dayBitmaps && v.sound(key) {
						counts[bitmap.day] = pipe.BitCount(ctx, key, nil)
					} else if bitmap.family == dayBitmaps {
						unsound[bitmap.day] = true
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

func (v *verifier) suspectCount(part partition, day checkin.Day) suspicion {
	return suspicion{part, func(ctx context.Context, _ *Program) (trial, error) {
		used, err := v.numbersUsed(ctx, part)
		t := trial{assertions: []assertion{{"count", part.countsKey(), dayField(day), "", InCounts, "the count of " + day.String() + " is wrong"}}}
		for chunk := 0; chunk*v.store.chunkBits < used; chunk++ {
			t.chunks = append(t.chunks, part.dayKey(day, chunk))
		}
		return t, err
	}}
}
