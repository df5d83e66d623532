package checkin

import (
	"iter"
	"math/bits"
	"slices"
)

// DaySet is a bitmap of days. It is a value: no method changes the set that it
// is called on. Work goes 64 days at a step, so ten years cost little more than
// a week.
type DaySet struct {
	// Bit b of words[i] is the day (base+i)*64 + b. Neither end word is zero.
	base  int
	words []uint64
}

// DaysOf returns the set of the given days.
func DaysOf(days ...Day) DaySet {
	if len(days) == 0 {
		return DaySet{}
	}
	base := wordOf(slices.Min(days))
	words := make([]uint64, wordOf(slices.Max(days))-base+1)
	for _, day := range days {
		words[wordOf(day)-base] |= 1 << (day & 63)
	}
	return DaySet{base, words}
}

func wordOf(day Day) int { return int(day >> 6) }

func (s DaySet) word(index int) uint64 {
	if i := index - s.base; i >= 0 && i < len(s.words) {
		return s.words[i]
	}
	return 0
}

func (s DaySet) trimmed() DaySet {
	for len(s.words) > 0 && s.words[0] == 0 {
		s = DaySet{s.base + 1, s.words[1:]}
	}
	if len(s.words) == 0 {
		return DaySet{}
	}
	for s.words[len(s.words)-1] == 0 {
		s.words = s.words[:len(s.words)-1]
	}
	return s
}

// Empty reports whether the set holds no day.
func (s DaySet) Empty() bool { return len(s.words) == 0 }

// Has reports whether day is in the set.
func (s DaySet) Has(day Day) bool { return s.word(wordOf(day))>>(day&63)&1 == 1 }

// Union returns the days that are in either set.
func (s DaySet) Union(other DaySet) DaySet {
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
	return DaySet{base, words}
}

// Minus returns the days of s that are not in other.
func (s DaySet) Minus(other DaySet) DaySet {
	if other.Empty() {
		return s
	}
	words := slices.Clone(s.words)
	for i := range words {
		words[i] &^= other.word(s.base + i)
	}
	return DaySet{s.base, words}.trimmed()
}

// Len returns the number of days in the set.
func (s DaySet) Len() (count int) {
	for _, word := range s.words {
		count += bits.OnesCount64(word)
	}
	return count
}

// Count returns how many days of the range are in the set.
func (s DaySet) Count(r Range) (count int) {
	first, last := wordOf(r.From), wordOf(r.To)
	for i := max(first, s.base); i <= min(last, s.base+len(s.words)-1); i++ {
		word := s.words[i-s.base]
		if i == first {
			word &= ^uint64(0) << (r.From & 63)
		}
		if i == last {
			word &= ^uint64(0) >> (63 - r.To&63)
		}
		count += bits.OnesCount64(word)
	}
	return count
}

// Span returns the first and last day of a set that is not empty.
func (s DaySet) Span() Range {
	last := len(s.words) - 1
	return Range{
		From: Day(s.base*64 + bits.TrailingZeros64(s.words[0])),
		To:   Day((s.base+last)*64 + bits.Len64(s.words[last]) - 1),
	}
}

// next returns the first day from day on that is in the set. There must be one.
func (s DaySet) next(day Day) Day {
	for s.word(wordOf(day))>>(day&63) == 0 {
		day = day | 63 + 1
	}
	return day + Day(bits.TrailingZeros64(s.word(wordOf(day))>>(day&63)))
}

// runFrom returns the unbroken days that start at day; none if it is absent.
func (s DaySet) runFrom(day Day) Range {
	gap := day
	for ^s.word(wordOf(gap))>>(gap&63) == 0 {
		gap = gap | 63 + 1
	}
	return Range{day, gap + Day(bits.TrailingZeros64(^s.word(wordOf(gap))>>(gap&63))) - 1}
}

// runTo returns the unbroken days that end at day; none if it is absent.
func (s DaySet) runTo(day Day) Range {
	gap := day
	for ^s.word(wordOf(gap))<<(63-gap&63) == 0 {
		gap = gap&^63 - 1
	}
	return Range{gap - Day(bits.LeadingZeros64(^s.word(wordOf(gap))<<(63-gap&63))) + 1, day}
}

// runs yields each stretch of unbroken days, oldest first.
func (s DaySet) runs() iter.Seq[Range] {
	return func(yield func(Range) bool) {
		if s.Empty() {
			return
		}
		for rest := s.Span(); rest.From <= rest.To; {
			run := s.runFrom(s.next(rest.From))
			if !yield(run) {
				return
			}
			rest.From = run.To + 1
		}
	}
}

// All yields the days in order.
func (s DaySet) All() iter.Seq[Day] {
	return func(yield func(Day) bool) {
		for i, word := range s.words {
			for ; word != 0; word &= word - 1 {
				if !yield(Day((s.base+i)*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
