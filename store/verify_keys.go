package store

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

// inventory is what a pass has learned of one partition's keys.
type inventory struct {
	part partition
	// bitmaps holds those of each chunk.
	bitmaps map[int]map[bitmapID]bool
	// spans holds the first number of each span that anything was seen in.
	spans map[int]bool
	// least is the lowest that the next number can be.
	least int
}

func (s *inventory) addBitmap(chunk int, bitmap bitmapID) {
	if s.bitmaps[chunk] == nil {
		s.bitmaps[chunk] = map[bitmapID]bool{}
	}
	s.bitmaps[chunk][bitmap] = true
}

// checkKeys lists the derived keys, and finds those of the wrong type and those
// that no record could call for.
func (v *verifier) checkKeys(ctx context.Context) (map[partition]*inventory, error) {
	p := v.program.Load()
	inventories := map[partition]*inventory{}
	for _, part := range p.partitions {
		inventories[part] = &inventory{part: part, bitmaps: map[int]map[bitmapID]bool{}, spans: map[int]bool{}}
	}
	return inventories, p.scanKeys(ctx, func(keys []string) error {
		var assertions []assertion
		for _, key := range keys {
			part, name := splitKey(key)
			wanted := v.noteKey(inventories[part], name)
			if wanted == "none" {
				assertions = append(assertions, assertion{"type", key, wanted, "", InKeys, "no record can call for this key"})
			} else if wanted != "" {
				assertions = append(assertions, assertion{"type", key, wanted, "", InKeys, "the key is not a " + wanted})
			}
		}
		types := make([]*redis.StatusCmd, len(assertions))
		err := v.store.pipeline(ctx, func(pipe redis.Pipeliner) {
			for i, a := range assertions {
				types[i] = pipe.Type(ctx, a.key)
			}
		})
		if err != nil {
			return err
		}
		var suspicions []suspicion
		for i, a := range assertions {
			if part, _ := splitKey(a.key); types[i].Val() != a.first {
				suspicions = append(suspicions, suspect(part, a))
			}
		}
		return v.decideAll(ctx, suspicions)
	})
}

// noteKey notes a key, and returns the type that it must have: "none" for a
// stray, and "" for one that is not the index's. s is nil outside the partitions.
func (v *verifier) noteKey(s *inventory, name string) string {
	const bare partition = ""
	start, rest, _ := strings.Cut(name, ":")
	first, second, _ := strings.Cut(rest, ":")
	// A name is read loosely, and must then be the one that its parts would give.
	a, _ := strconv.ParseInt(first, 10, 32)
	b, _ := strconv.ParseInt(second, 10, 32)
	bitmap := func(id bitmapID, chunk int) string {
		if s == nil || chunk < 0 || name != id.key(bare, chunk) {
			return "none"
		}
		s.addBitmap(chunk, id)
		return "string"
	}
	switch start {
	case "day":
		return bitmap(bitmapID{dayBitmaps, checkin.Day(a)}, int(b))
	case "first":
		return bitmap(bitmapID{firstBitmaps, checkin.Day(a)}, int(b))
	case "everyone":
		return bitmap(bitmapID{family: everyoneBitmap}, int(a))
	case "ids":
		if s == nil || a < 0 || name != bare.idsKey(int(a)) {
			return "none"
		}
		for number := int(a) * idsPerBlock; number < int(a+1)*idsPerBlock; number += 8 {
			s.spans[v.spanOf(number)] = true
		}
		return "hash"
	case "board":
		board := checkin.Board{By: checkin.Ranking(first), Day: checkin.Day(b)}
		if s == nil || !slices.Contains(checkin.Rankings, board.By) || name != bare.boardKey(board) {
			return "none"
		}
		return "zset"
	}
	switch name {
	case bare.fenceKey(), bare.nextKey(), bare.memoKey():
		return "string"
	case bare.countsKey():
		return "hash"
	case bare.liveKey():
		return "zset"
	case bare.eventsKey():
		return "stream"
	default:
		return ""
	}
}
