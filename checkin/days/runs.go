package days

import "math/bits"

// Runs finds stretches of days that are each in one of four sets. Every write does
// so several times, so it reads the sets a word at a time and builds no union of them.
type Runs struct {
	// Counted days add to a run's length. Bridging days only keep it going.
	Counted, Bridging [2]*Set
}

func (r Runs) counted(word int) uint64 { return r.Counted[0].word(word) | r.Counted[1].word(word) }

// gaps returns the days of a word that are in no set.
func (r Runs) gaps(word int) uint64 {
	return ^(r.counted(word) | r.Bridging[0].word(word) | r.Bridging[1].word(word))
}

// To returns the run that ends at day. It is empty if day is in no set.
func (r Runs) To(day Day) Range {
	word := wordOf(day)
	gaps := r.gaps(word) & lowBits(bitOf(day)+1)
	for gaps == 0 {
		word--
		gaps = r.gaps(word)
	}
	lastGap := dayOf(word, bits.Len64(gaps)-1)
	return Range{lastGap + 1, day}
}

// From returns the run that starts at day. It is empty if day is in no set.
func (r Runs) From(day Day) Range {
	word := wordOf(day)
	gaps := r.gaps(word) &^ lowBits(bitOf(day))
	for gaps == 0 {
		word++
		gaps = r.gaps(word)
	}
	firstGap := dayOf(word, bits.TrailingZeros64(gaps))
	return Range{day, firstGap - 1}
}

// Longest returns the length of the longest run. All counted days must lie in span.
func (r Runs) Longest(span Range) (longest int) {
	length := 0
	for word := wordOf(span.From); word <= wordOf(span.To); word++ {
		counted, gaps := r.counted(word), r.gaps(word)
		// Only the first of several gaps in a row ends a run.
		for ends := gaps &^ (gaps << 1); ends != 0; ends &= ends - 1 {
			beforeEnd := (ends - 1) &^ ends
			longest = max(longest, length+bits.OnesCount64(counted&beforeEnd))
			length, counted = 0, counted&^beforeEnd
		}
		length += bits.OnesCount64(counted)
	}
	return max(longest, length)
}
