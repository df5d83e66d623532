package store

import (
	"context"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

// spanSize is how many numbers are compared at once. A span lies in one chunk.
const spanSize = 4096

// spanOf returns the first number of a number's span.
func (v *verifier) spanOf(number int) int { return number - number%v.store.chunkBits%spanSize }

// span is the users that the id map has at consecutive numbers.
type span struct {
	part    partition
	first   int
	userIDs []string
	// records holds a zero one for a number that leads to no user.
	records []checkin.Record
	// doubts holds each number that may be wrong, with the bitmaps that differ at it.
	doubts map[int][]bitmapID
}

// checkSpans works out what each span's records put in the bitmaps and on the
// boards, and compares.
func (v *verifier) checkSpans(ctx context.Context, s *inventory) error {
	used, err := v.numbersUsed(ctx, s.part)
	if err != nil {
		return err
	}
	for _, first := range slices.Sorted(maps.Keys(s.spans)) {
		size := min(spanSize, v.store.chunkBits-first%v.store.chunkBits)
		sp := &span{s.part, first, make([]string, size), make([]checkin.Record, size), map[int][]bitmapID{}}
		suspicions, err := v.readSpan(ctx, sp)
		if err != nil {
			return err
		}
		if err := v.compareBits(ctx, s, sp, used); err != nil {
			return err
		}
		for number, bitmaps := range sp.doubts {
			suspicions = append(suspicions, v.suspectNumber(s.part, number, bitmaps)...)
		}
		missing, err := v.compareBoards(ctx, sp)
		if err != nil {
			return err
		}
		if err := v.decideAll(ctx, append(suspicions, missing...)); err != nil {
			return err
		}
	}
	return nil
}

// numbersUsed rounds the next number up to whole bytes of a bitmap. If that
// number is not to be trusted, any may be in use.
func (v *verifier) numbersUsed(ctx context.Context, part partition) (int, error) {
	if !v.sound(part.nextKey()) {
		return math.MaxInt32, nil
	}
	get := redis.NewStringCmd(ctx, "get", part.nextKey())
	if err := v.store.do(ctx, get); err != nil {
		return 0, err
	}
	next, err := parseNext(get.Val())
	return (next + 7) / 8 * 8, err
}

// readSpan returns suspicions of the id map's fields that are no places.
func (v *verifier) readSpan(ctx context.Context, sp *span) (suspicions []suspicion, err error) {
	blocks := map[int]*redis.MapStringStringCmd{}
	err = v.store.pipeline(ctx, func(pipe redis.Pipeliner) {
		for block := sp.first / idsPerBlock; block*idsPerBlock < sp.first+len(sp.userIDs); block++ {
			if v.readable(sp.part.idsKey(block)) {
				blocks[block] = pipe.HGetAll(ctx, sp.part.idsKey(block))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	var places []int
	var userIDs []string
	for block, fields := range blocks {
		for field, userID := range fields.Val() {
			place, _ := strconv.Atoi(field)
			i := block*idsPerBlock + place - sp.first
			if place < 0 || place >= idsPerBlock || strconv.Itoa(place) != field || userID == "" {
				if block*idsPerBlock >= sp.first {
					suspicions = append(suspicions, v.suspectField(sp.part, block, field, userID))
				}
			} else if i >= 0 && i < len(sp.userIDs) {
				places, userIDs = append(places, i), append(userIDs, userID)
			}
		}
	}
	records, err := v.records(ctx, sp.part, userIDs)
	for j, record := range records {
		if i := places[j]; record.text != "" && record.number == sp.first+i {
			sp.userIDs[i], sp.records[i] = userIDs[j], record.Record
			v.users++
		} else if v.sound(sp.part.idsKey((sp.first + i) / idsPerBlock)) {
			sp.doubts[sp.first+i] = nil
		}
	}
	return suspicions, err
}

// suspectField is for a field that no commit writes, or one that holds nothing.
func (v *verifier) suspectField(part partition, block int, field, value string) suspicion {
	a := assertion{"field", part.idsKey(block), field, "", InNumbers, "the id map has a stray field " + strconv.Quote(field)}
	place, err := strconv.Atoi(field)
	if value != "" || err != nil || place < 0 || place >= idsPerBlock || strconv.Itoa(place) != field {
		return suspect(part, a)
	}
	return suspicion{part, func(ctx context.Context, _ *Program) (trial, error) {
		at, err := v.holder(ctx, part, block*idsPerBlock+place)
		if at.userID != "" {
			return trial{}, err
		}
		return trial{holder: at, assertions: []assertion{a}}, err
	}}
}

func (v *verifier) compareBits(ctx context.Context, s *inventory, sp *span, used int) error {
	chunk, size := sp.first/v.store.chunkBits, min(len(sp.records), used-sp.first)/8
	if size <= 0 {
		return nil
	}
	wanted := bitsOf(sp.records)
	for bitmap := range wanted {
		s.addBitmap(chunk, bitmap)
	}
	start := int64(sp.first % v.store.chunkBits / 8)
	gets := map[bitmapID]*redis.StringCmd{}
	err := v.store.pipeline(ctx, func(pipe redis.Pipeliner) {
		for bitmap := range s.bitmaps[chunk] {
			if key := bitmap.key(s.part, chunk); v.readable(key) {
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
				// Where the id map is wrong, a bit without a user may well have one.
				if bits&0x80 != 0 && (sp.userIDs[j] != "" || v.sound(s.part.idsKey((sp.first+j)/idsPerBlock))) {
					sp.doubts[sp.first+j] = append(sp.doubts[sp.first+j], bitmap)
				}
			}
		}
	}
	return nil
}

// suspectNumber doubts a number's place in the id map, and its bit in each bitmap.
func (v *verifier) suspectNumber(part partition, number int, bitmaps []bitmapID) []suspicion {
	suspicions := []suspicion{v.suspectHolder(part, number, func(at *holder, _ *checkin.Record, holds bool) []assertion {
		if holds || at.userID == "" {
			return nil
		}
		return []assertion{{
			"field", part.idsKey(number / idsPerBlock), number % idsPerBlock, "",
			InNumbers, "the id map has the user at a number that is not theirs",
		}}
	})}
	chunk, offset := number/v.store.chunkBits, number%v.store.chunkBits
	for some := range slices.Chunk(bitmaps, assertionsPerScript) {
		suspicions = append(suspicions, v.suspectHolder(part, number, func(_ *holder, record *checkin.Record, _ bool) (assertions []assertion) {
			for _, bitmap := range some {
				a := assertion{"bit", bitmap.key(part, chunk), offset, 0, InBitmaps, "bit " + strconv.Itoa(offset) + " is stray in " + bitmap.String()}
				if bitmap.holds(record) {
					a.second, a.problem = 1, "the user is missing from "+bitmap.String()
				}
				assertions = append(assertions, a)
			}
			return assertions
		}))
	}
	return suspicions
}

// suspectHolder makes assertions from the record of whoever holds a number. If the id
// map has nobody there, or someone whose record does not agree, that is a zero one.
func (v *verifier) suspectHolder(part partition, number int, assertions func(at *holder, record *checkin.Record, holds bool) []assertion) suspicion {
	return suspicion{part, func(ctx context.Context, _ *Program) (trial, error) {
		at, err := v.holder(ctx, part, number)
		if err != nil {
			return trial{}, err
		}
		record, known, err := v.record(ctx, part, at.userID)
		if !known {
			return trial{}, err
		}
		holds := record.text != "" && record.number == number
		if !holds {
			record.Record = checkin.Record{}
		}
		return trial{userID: at.userID, record: record.text, holder: at, assertions: assertions(at, &record.Record, holds)}, nil
	}}
}
