package days_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin/days"
)

func TestParseDay(t *testing.T) {
	for text, want := range map[string]days.Day{
		"1970-01-01": days.Min, "2000-02-29": 11016, "2026-05-01": 20574, "2199-12-31": days.Max,
	} {
		day, err := days.Parse(text)
		require.NoError(t, err)
		assert.Equal(t, want, day)
	}
	for _, text := range []string{
		"", "1969-12-31", "2200-01-01", "2026-02-29", "2100-02-29", "2026-13-01", "2026-5-1", "20260501",
		" 2026-05-01", "2026-05-01T00:00:00Z", "+026-05-01", "２０２６-05-01",
	} {
		_, err := days.Parse(text)
		assert.ErrorContains(t, err, "YYYY-MM-DD", "%q", text)
	}
}

func TestAStoredDayIsReadBackEvenOutsideTheAcceptedYears(t *testing.T) {
	for _, day := range []days.Day{days.Min - 1, date("05-01"), days.Max + 1} {
		text, err := day.MarshalText()
		require.NoError(t, err)
		var read days.Day
		require.NoError(t, read.UnmarshalText(text))
		assert.Equal(t, day, read)
	}
}

func FuzzParseDay(f *testing.F) {
	for _, seed := range []string{"1970-01-01", "2199-12-31", "2024-02-29", "2026-02-30", "0000-00-00", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		day, err := days.Parse(text)
		if err != nil {
			require.Less(t, len(err.Error()), 500, "the message must not echo a long input")
			return
		}
		require.Equal(t, text, day.String(), "a date has one spelling")
		require.True(t, days.Min <= day && day <= days.Max)
	})
}

func TestPeriodsFollowTheCalendarOnEveryDate(t *testing.T) {
	periods := map[days.Unit]func(time.Time) [2]int{
		days.UnitDay:   func(at time.Time) [2]int { return [2]int{at.Year(), at.YearDay()} },
		days.UnitMonth: func(at time.Time) [2]int { return [2]int{at.Year(), int(at.Month())} },
		days.UnitWeek: func(at time.Time) [2]int {
			year, week := at.ISOWeek()
			return [2]int{year, week}
		},
	}
	for unit, periodOf := range periods {
		of := func(day days.Day) [2]int { return periodOf(time.Date(1970, 1, 1+int(day), 0, 0, 0, 0, time.UTC)) }
		for day := days.Min; day <= days.Max; day++ {
			r, want := days.Periods{Unit: unit}.Period(day), of(day)
			if of(r.From) != want || of(r.To) != want || of(r.From-1) == want || of(r.To+1) == want {
				t.Fatalf("the %s of %s is not %v", unit, day, r)
			}
		}
	}
}

func TestAWeekStartsOnTheProgramsWeekday(t *testing.T) {
	for start := days.Monday; start <= days.Sunday; start++ {
		for day := days.Day(-10); day < 10; day++ {
			week := days.Periods{Unit: days.UnitWeek, WeekStart: start}.Period(day)
			first := time.Date(1970, 1, 1+int(week.From), 0, 0, 0, 0, time.UTC).Weekday()
			assert.True(t, week.Days() == 7 && week.Contains(day) && strings.EqualFold(first.String(), start.String()), "%s from %s", day, start)
		}
	}
}

func TestRangeCheck(t *testing.T) {
	assert.NoError(t, days.Range{From: 5, To: 5}.Check())
	assert.NoError(t, days.Range{From: 1, To: 3660}.Check())
	assert.ErrorContains(t, days.Range{From: 0, To: 3660}.Check(), "to: from and to span 3661 days")
	assert.ErrorContains(t, days.Range{From: 5, To: 4}.Check(), "from: 1970-01-06 is after to")
}

func TestCheckInstant(t *testing.T) {
	first, last := instant("1970-01-01"), instant("2200-01-01").Add(-1)
	assert.NoError(t, days.CheckInstant("to", first))
	assert.NoError(t, days.CheckInstant("to", last))
	assert.ErrorContains(t, days.CheckInstant("to", first.Add(-1)), "to: 1969-12-31")
	assert.ErrorContains(t, days.CheckInstant("to", last.Add(1)), "to: 2200-01-01")
}
