package verify

import (
	"context"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/layout"
)

// inventory is what a pass has learned of one partition's keys.
type inventory struct {
	part layout.Partition
	// bitmaps holds those of each chunk.
	bitmaps map[int]map[layout.Bitmap]bool
	sets    map[layout.Set]bool
	// spans holds the first number of each span that anything was seen in.
	spans map[int]bool
	// least is the lowest that the next number can be.
	least int
}

func (inv *inventory) addBitmap(chunk int, bitmap layout.Bitmap) {
	if inv.bitmaps[chunk] == nil {
		inv.bitmaps[chunk] = map[layout.Bitmap]bool{}
	}
	inv.bitmaps[chunk][bitmap] = true
}

// checkKeys lists the keys, and finds those of the wrong type and those
// that no record could call for.
func (v *verifier) checkKeys(ctx context.Context) (map[layout.Partition]*inventory, error) {
	p := v.program.Load()
	inventories := map[layout.Partition]*inventory{}
	for _, part := range p.Parts {
		inventories[part] = &inventory{part: part, bitmaps: map[int]map[layout.Bitmap]bool{}, sets: map[layout.Set]bool{}, spans: map[int]bool{}}
	}
	return inventories, p.ScanKeys(ctx, func(keys []string) error {
		var assertions []assertion
		for _, key := range keys {
			part, name := layout.SplitKey(key)
			wanted := v.noteKey(inventories[part], name)
			if wanted == "none" {
				assertions = append(assertions, assert("type", key, wanted, "").orElse(InKeys, "no record can call for this key"))
			} else if wanted != "" {
				assertions = append(assertions, assert("type", key, wanted, "").orElse(InKeys, "the key is not a "+wanted))
			}
		}
		types := make([]*redis.StatusCmd, len(assertions))
		err := v.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for i, a := range assertions {
				types[i] = pipe.Type(ctx, a.key)
			}
		})
		if err != nil {
			return err
		}
		var rechecks []recheck
		for i, a := range assertions {
			if part, _ := layout.SplitKey(a.key); types[i].Val() != a.first {
				rechecks = append(rechecks, recheckOne(part, a))
			}
		}
		return v.runAll(ctx, rechecks)
	})
}

// noteKey notes a key, and returns the type that it must have: "none" for a
// stray, and "" for one that is not checked. inv is nil outside the partitions.
func (v *verifier) noteKey(inv *inventory, name string) string {
	key := layout.ParseKey(name)
	switch {
	case strings.HasPrefix(name, layout.RecordMark):
		return "" // A repair never removes a record.
	case inv == nil && key.Numbered:
		return "none"
	case key.Bitmap != nil:
		inv.addBitmap(key.Piece, *key.Bitmap)
	case key.Set != nil:
		inv.sets[*key.Set] = true
	case key.IDs:
		for number := key.Piece * layout.IDsPerBlock; number < (key.Piece+1)*layout.IDsPerBlock; number += 8 {
			inv.spans[v.spanOf(number)] = true
		}
	}
	return key.Type
}
