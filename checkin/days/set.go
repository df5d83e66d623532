package days

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// wordDays is how many days one word of a Set holds.
const wordDays = 64

// Set is a bitmap of days. It is a value: no method changes the set that it
// is called on. Work goes a word at a step, so ten years cost little more than
// a week.
type Set struct {
	// Bit b of words[i] is the day (base+i)*64 + b. Neither end word is zero.
	base  int
	words []uint64
}

// Of returns the set of the given days.
func Of(days ...Day) Set {
	if len(days) == 0 {
		return Set{}
	}
	base := wordOf(slices.Min(days))
	words := make([]uint64, wordOf(slices.Max(days))-base+1)
	for _, day := range days {
		words[wordOf(day)-base] |= 1 << bitOf(day)
	}
	return Set{base, words}
}

// In returns the set of the days in the given ranges.
func In(ranges ...Range) Set {
	var days []Day
	for _, r := range ranges {
		for day := r.From; day <= r.To; day++ {
			days = append(days, day)
		}
	}
	return Of(days...)
}

// wordOf and bitOf divide by wordDays, rounding down also before 1970.
func wordOf(day Day) int { return int(day >> 6) }
func bitOf(day Day) uint { return uint(day & (wordDays - 1)) }

func dayOf(word, bit int) Day { return Day(word*wordDays + bit) }

// word returns the word of that number, which is zero outside the set.
func (s Set) word(number int) uint64 {
	if i := number - s.base; i >= 0 && i < len(s.words) {
		return s.words[i]
	}
	return 0
}

// window returns the 64 days that start at day, which is the lowest bit.
func (s Set) window(day Day) uint64 {
	word, bit := wordOf(day), bitOf(day)
	return s.word(word)>>bit | s.word(word+1)<<(wordDays-bit)
}

func (s Set) trimmed() Set {
	for len(s.words) > 0 && s.words[0] == 0 {
		s = Set{s.base + 1, s.words[1:]}
	}
	if len(s.words) == 0 {
		return Set{}
	}
	for s.words[len(s.words)-1] == 0 {
		s.words = s.words[:len(s.words)-1]
	}
	return s
}

// Empty reports whether the set holds no day.
func (s Set) Empty() bool { return len(s.words) == 0 }

// Size returns about how many bytes the set takes.
func (s Set) Size() int { return 8 * len(s.words) }

// Has reports whether day is in the set.
func (s Set) Has(day Day) bool { return s.word(wordOf(day))&(1<<bitOf(day)) != 0 }

// Union returns the days that are in either set.
func (s Set) Union(other Set) Set {
	if s.Empty() {
		return other
	}
	if other.Empty() {
		return s
	}
	base := min(s.base, other.base)
	words := make([]uint64, max(s.base+len(s.words), other.base+len(other.words))-base)
	copy(words[s.base-base:], s.words)
	for i, word := range other.words {
		words[other.base-base+i] |= word
	}
	return Set{base, words}
}

// Minus returns the days of s that are not in other.
func (s Set) Minus(other Set) Set {
	if other.Empty() {
		return s
	}
	words := slices.Clone(s.words)
	for i := range words {
		words[i] &^= other.word(s.base + i)
	}
	return Set{s.base, words}.trimmed()
}

// Intersect returns the days that are in both sets.
func (s Set) Intersect(other Set) Set { return s.Minus(s.Minus(other)) }

// Meets reports whether the sets share a day.
func (s Set) Meets(other Set) bool {
	for i, word := range other.words {
		if word&s.word(other.base+i) != 0 {
			return true
		}
	}
	return false
}

// Toggle returns the days that are in just one of the sets.
func (s Set) Toggle(other Set) Set { return s.Minus(other).Union(other.Minus(s)) }

// Before returns the days of the set that come before day.
func (s Set) Before(day Day) Set {
	last := wordOf(day) - s.base
	if last >= len(s.words) {
		return s
	}
	if last < 0 {
		return Set{}
	}
	words := slices.Clone(s.words[:last+1])
	words[last] &= lowBits(bitOf(day))
	return Set{s.base, words}.trimmed()
}

// From returns the days of the set from day on.
func (s Set) From(day Day) Set { return s.Minus(s.Before(day)) }

// Len returns the number of days in the set.
func (s Set) Len() (count int) {
	for _, word := range s.words {
		count += bits.OnesCount64(word)
	}
	return count
}

// Count returns how many days of the range are in the set.
func (s Set) Count(r Range) (count int) {
	first, last := wordOf(r.From), wordOf(r.To)
	for number := max(first, s.base); number <= min(last, s.base+len(s.words)-1); number++ {
		word := s.words[number-s.base]
		if number == first {
			word &^= lowBits(bitOf(r.From))
		}
		if number == last {
			word &= lowBits(bitOf(r.To) + 1)
		}
		count += bits.OnesCount64(word)
	}
	return count
}

// lowBits returns a word whose lowest n bits are set.
func lowBits(n uint) uint64 { return 1<<n - 1 }

// Span returns the first and last day of a set that is not empty.
func (s Set) Span() Range {
	last := len(s.words) - 1
	return Range{
		From: dayOf(s.base, bits.TrailingZeros64(s.words[0])),
		To:   dayOf(s.base+last, bits.Len64(s.words[last])-1),
	}
}

// Next returns the first day from day on that is in the set. There must be one.
func (s Set) Next(day Day) Day {
	for s.window(day) == 0 {
		day += wordDays
	}
	return day + Day(bits.TrailingZeros64(s.window(day)))
}

// All yields the days in order.
func (s Set) All() iter.Seq[Day] {
	return func(yield func(Day) bool) {
		for i, word := range s.words {
			for ; word != 0; word &= word - 1 {
				if !yield(dayOf(s.base+i, bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Ranges returns the set as its stretches of days in a row, in order.
func (s Set) Ranges() []Range {
	ranges := []Range{}
	for day := range s.All() {
		if last := len(ranges) - 1; last >= 0 && ranges[last].To == day-1 {
			ranges[last].To = day
		} else {
			ranges = append(ranges, Range{day, day})
		}
	}
	return ranges
}

// MarshalJSON writes the set as its ranges.
func (s Set) MarshalJSON() ([]byte, error) { return json.Marshal(s.Ranges()) }

// UnmarshalJSON reads back what MarshalJSON wrote.
func (s *Set) UnmarshalJSON(data []byte) error {
	var ranges []Range
	if err := json.Unmarshal(data, &ranges); err != nil {
		return err
	}
	// Ranges in order hold each day once, which bounds the work.
	next := MinStored
	for _, r := range ranges {
		if r.From < next || r.To < r.From || r.To > MaxStored {
			return fmt.Errorf("the dates %s to %s are out of order or out of range", r.From, r.To)
		}
		next = r.To + 1
	}
	*s = In(ranges...)
	return nil
}

// AppendBitmap appends size bytes of the set, starting at the day first.
func (s Set) AppendBitmap(data []byte, first Day, size int) []byte {
	end := len(data) + size
	for day := first; len(data) < end; day += wordDays {
		data = binary.LittleEndian.AppendUint64(data, s.window(day))
	}
	return data[:end]
}

// FromBitmap is the reverse of AppendBitmap.
func FromBitmap(bitmap []byte, first Day) Set {
	words, bit := make([]uint64, len(bitmap)/8+2), bitOf(first)
	for i := 0; i*8 < len(bitmap); i++ {
		var padded [8]byte
		copy(padded[:], bitmap[i*8:])
		window := binary.LittleEndian.Uint64(padded[:])
		words[i] |= window << bit
		words[i+1] = window >> (wordDays - bit)
	}
	return Set{wordOf(first), words}.trimmed()
}
