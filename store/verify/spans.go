package verify

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/layout"
)

// spanSize is how many numbers are compared at once. A span lies in one chunk.
const spanSize = 4096

// spanOf returns the first number of a number's span.
func (v *verifier) spanOf(number int) int { return number - number%v.store.ChunkBits%spanSize }

// span is the users that the id map has at consecutive numbers.
type span struct {
	part    layout.Partition
	first   int
	userIDs []string
	// indexes holds an empty one for a number that leads to no user.
	indexes []layout.Index
	// mismatches holds each number that may be wrong, with the bitmaps that differ at it.
	mismatches map[int][]layout.Bitmap
}

// checkSpans works out what each span's records put in the bitmaps and the
// boards, and compares.
func (v *verifier) checkSpans(ctx context.Context, inv *inventory) error {
	used, err := v.numbersUsed(ctx, inv.part)
	if err != nil {
		return err
	}
	for _, first := range slices.Sorted(maps.Keys(inv.spans)) {
		size := min(spanSize, v.store.ChunkBits-first%v.store.ChunkBits)
		sp := &span{
			part: inv.part, first: first, userIDs: make([]string, size), indexes: make([]layout.Index, size),
			mismatches: map[int][]layout.Bitmap{},
		}
		rechecks, err := v.readSpan(ctx, sp)
		if err != nil {
			return err
		}
		if err := v.compareBits(ctx, inv, sp, used); err != nil {
			return err
		}
		for number, bitmaps := range sp.mismatches {
			rechecks = append(rechecks, v.recheckNumber(inv.part, number, bitmaps)...)
		}
		missing, err := v.compareBoards(ctx, sp)
		if err != nil {
			return err
		}
		if err := v.runAll(ctx, slices.Concat(rechecks, missing)); err != nil {
			return err
		}
	}
	return nil
}

// numbersUsed rounds the next number up to whole bytes of a bitmap. If that
// number is not to be trusted, any may be in use.
func (v *verifier) numbersUsed(ctx context.Context, part layout.Partition) (int, error) {
	if !v.sound(part.NextKey()) {
		return math.MaxInt32, nil
	}
	get := redis.NewStringCmd(ctx, "get", part.NextKey())
	if err := v.store.Redis.Do(ctx, get); err != nil {
		return 0, err
	}
	next, err := layout.ParseNext(get.Val())
	return (next + 7) / 8 * 8, err
}

// readSpan fills a span from the id map and the records. It returns rechecks of
// the id map's stray fields.
func (v *verifier) readSpan(ctx context.Context, sp *span) ([]recheck, error) {
	holders, rechecks, err := v.readIDs(ctx, sp)
	if err != nil {
		return nil, err
	}
	var places []int
	var userIDs []string
	for i, userID := range holders {
		if userID != "" {
			places, userIDs = append(places, i), append(userIDs, userID)
		}
	}
	records, err := v.records(ctx, sp.part, userIDs)
	boards := checkedBoards(ctx, v.program.Load())
	for j, record := range records {
		if i := places[j]; record.Text != "" && record.Number == sp.first+i {
			sp.userIDs[i], sp.indexes[i] = userIDs[j], layout.IndexOf(userIDs[j], &record.Record, boards)
			v.users, v.points = v.users+1, v.points+int64(record.Points)
		} else if v.knowsHolder(sp, i) {
			sp.mismatches[sp.first+i] = nil
		}
	}
	return rechecks, err
}

// knowsHolder reports whether it is known who has a place of a span, or that nobody
// does. Where the id map is wrong, a place that seems empty may have a user.
func (v *verifier) knowsHolder(sp *span, i int) bool {
	return sp.userIDs[i] != "" || v.sound(sp.part.IDsKey((sp.first+i)/layout.IDsPerBlock))
}

func (v *verifier) compareBits(ctx context.Context, inv *inventory, sp *span, used int) error {
	chunk, size := sp.first/v.store.ChunkBits, min(len(sp.indexes), used-sp.first)/8
	if size <= 0 {
		return nil
	}
	wanted := layout.BitsOf(sp.indexes)
	for bitmap := range wanted {
		inv.addBitmap(chunk, bitmap)
	}
	start := int64(sp.first % v.store.ChunkBits / 8)
	gets := map[layout.Bitmap]*redis.StringCmd{}
	err := v.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for bitmap := range inv.bitmaps[chunk] {
			if key := bitmap.Key(inv.part, chunk); v.readable(key) {
				gets[bitmap] = pipe.GetRange(ctx, key, start, start+int64(size)-1)
			}
		}
	})
	if err != nil {
		return err
	}
	difference := make([]byte, size)
	for bitmap, get := range gets {
		clear(difference)
		copy(difference, wanted[bitmap])
		for i, bits := range []byte(get.Val()) {
			difference[i] ^= bits
		}
		for i, bits := range difference {
			for j := i * 8; bits != 0; j, bits = j+1, bits<<1 {
				if bits&0x80 != 0 && v.knowsHolder(sp, j) {
					sp.mismatches[sp.first+j] = append(sp.mismatches[sp.first+j], bitmap)
				}
			}
		}
	}
	return nil
}

// recheckNumber checks a number's place in the id map, and its bit in each bitmap.
func (v *verifier) recheckNumber(part layout.Partition, number int, bitmaps []layout.Bitmap) []recheck {
	rechecks := []recheck{v.recheckHolder(part, number, func(at *holder, _ layout.Index, holds bool) []assertion {
		if holds || at.userID == "" {
			return nil
		}
		return []assertion{
			assert("field", part.IDsKey(number/layout.IDsPerBlock), number%layout.IDsPerBlock, "").
				orElse(InNumbers, "the id map has the user at a number that is not theirs"),
		}
	})}
	chunk, offset := number/v.store.ChunkBits, number%v.store.ChunkBits
	for some := range slices.Chunk(bitmaps, assertionsPerScript) {
		rechecks = append(rechecks, v.recheckHolder(part, number, func(_ *holder, index layout.Index, _ bool) (assertions []assertion) {
			for _, bitmap := range some {
				a := assert("bit", bitmap.Key(part, chunk), offset, 0).orElse(InBitmaps, "bit "+strconv.Itoa(offset)+" is stray in "+bitmap.String())
				if index.Has(bitmap) {
					a.second, a.problem = 1, "the user is missing from "+bitmap.String()
				}
				assertions = append(assertions, a)
			}
			return assertions
		}))
	}
	return rechecks
}

// recheckHolder makes assertions from the index entries of whoever has a number. The
// index is empty, and holds is false, if the id map has nobody at that number or has a
// user whose record names another.
func (v *verifier) recheckHolder(part layout.Partition, number int, assertions func(at *holder, index layout.Index, holds bool) []assertion) recheck {
	return recheck{part, func(ctx context.Context, _ *store.Program) (check, error) {
		at, err := v.holder(ctx, part, number)
		if err != nil {
			return check{}, err
		}
		record, known, err := v.record(ctx, part, at.userID)
		if !known {
			return check{}, err
		}
		holds := record.Text != "" && record.Number == number
		if !holds {
			record.Record = checkin.Record{}
		}
		return check{userID: at.userID, record: record.Text, holder: at, assertions: assertions(at, layout.IndexOf(at.userID, &record.Record, nil), holds)}, nil
	}}
}
