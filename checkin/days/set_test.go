package days_test

import (
	"encoding/json"
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"daymark/checkin/days"
)

// Every run draws the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

// someDays draws sorted days in stretches, long and short, on both sides of 1970.
var someDays = rapid.Custom(func(t *rapid.T) (dates []days.Day) {
	lengths := rapid.OneOf(rapid.IntRange(1, 5), rapid.IntRange(60, 68), rapid.IntRange(120, 200))
	day := days.Day(rapid.IntRange(-2, 130).Draw(t, "first"))
	for range rapid.IntRange(0, 6).Draw(t, "stretches") {
		for range lengths.Draw(t, "length") {
			dates = append(dates, day)
			day++
		}
		day += days.Day(lengths.Draw(t, "gap"))
	}
	return dates
})

func TestDaySetAgreesWithAList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := someDays.Draw(t, "a"), someDays.Draw(t, "b")
		setA, setB := days.Of(a...), days.Of(b...)
		r := days.Range{From: days.Day(rapid.IntRange(-70, 600).Draw(t, "from"))}
		r.To = r.From + days.Day(rapid.IntRange(-1, 300).Draw(t, "days"))

		var union, minus []days.Day
		var inRange int
		for day := days.Day(-70); day < 2600; day++ {
			_, inA := slices.BinarySearch(a, day)
			_, inB := slices.BinarySearch(b, day)
			if setA.Has(day) != inA {
				t.Fatalf("Has(%d) is not %t", day, inA)
			}
			if inA || inB {
				union = append(union, day)
			}
			if inA && !inB {
				minus = append(minus, day)
			}
			if inA && r.Contains(day) {
				inRange++
			}
		}
		require.Equal(t, days.Of(union...), setA.Union(setB))
		require.Equal(t, days.Of(minus...), setA.Minus(setB))
		require.Equal(t, a, slices.Collect(setA.All()), "the set must be as it was")
		require.Equal(t, inRange, setA.Count(r))
		require.Equal(t, len(a), setA.Len())
		require.Equal(t, len(a) == 0, setA.Empty())
		if len(a) > 0 {
			require.Equal(t, days.Range{From: a[0], To: a[len(a)-1]}, setA.Span())
		}
	})
}

func TestRunsAgreeWithAWalkThroughTheDays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var sets [4]days.Set
		for i := range sets {
			sets[i] = days.Of(someDays.Draw(t, "set")...)
		}
		runs := days.Runs{Counted: [2]*days.Set{&sets[0], &sets[1]}, Bridging: [2]*days.Set{&sets[2], &sets[3]}}
		all := days.Range{From: -70, To: 2600}
		length, longest, start := 0, 0, all.From
		for day := all.From; day <= all.To; day++ {
			switch {
			case sets[0].Has(day) || sets[1].Has(day):
				length++
				longest = max(longest, length)
			case !sets[2].Has(day) && !sets[3].Has(day):
				if run := (days.Range{From: start, To: day - 1}); start < day {
					require.Equal(t, run, runs.To(run.To))
					require.Equal(t, run, runs.From(run.From))
				}
				length, start = 0, day+1
			}
		}
		require.Equal(t, longest, runs.Longest(all))
	})
}

func TestADaySetIsWrittenAsRangesInJSON(t *testing.T) {
	const first, second = `{"from":"2026-06-01","to":"2026-06-02"}`, `{"from":"2026-12-31","to":"2026-12-31"}`
	set := days.Of(date("06-01"), date("06-02"), date("12-31"))
	text, err := json.Marshal(set)
	require.NoError(t, err)
	require.JSONEq(t, "["+first+","+second+"]", string(text))

	var read days.Set
	require.NoError(t, json.Unmarshal(text, &read))
	require.Equal(t, set, read)
	for _, damaged := range []string{second + "," + first, `{"from":"2026-06-01","to":"9999-01-01"}`} {
		require.ErrorContains(t, json.Unmarshal([]byte("["+damaged+"]"), &read), "out of order or out of range")
	}
}
