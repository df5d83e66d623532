package analytics_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin/days"
	"daymark/store/analytics"
)

// period finds the day, week or month of a day by stepping through the calendar.
func (m *audience) period(unit days.Unit, day days.Day) days.Range {
	startsOne := func(day days.Day) bool {
		date := time.Unix(0, 0).UTC().AddDate(0, 0, int(day))
		return unit == "DAY" || unit == "WEEK" && date.Weekday() == m.weekStart || unit == "MONTH" && date.Day() == 1
	}
	period := days.Range{From: day, To: day}
	for !startsOne(period.From) {
		period.From--
	}
	for !startsOne(period.To + 1) {
		period.To++
	}
	return period
}

// only returns the part of the audience that is in a segment.
func (m *audience) only(where analytics.SegmentInput) *audience {
	part := *m
	part.days = maps.Clone(m.days)
	maps.DeleteFunc(part.days, func(id string, _ []days.Day) bool { return !m.matches(id, where) })
	return &part
}

func (m *audience) checkSurvival(t *testing.T, a *analytics.Analytics, starts days.Range, dayCount int) {
	want := make([]analytics.SurvivalStep, dayCount)
	for i := range want {
		want[i].Length = i + 1
	}
	for _, came := range m.days {
		for start := starts.From; start <= starts.To; start++ {
			if !slices.Contains(came, start) || slices.Contains(came, start-1) {
				continue
			}
			going := true
			for i := 0; i < dayCount && start+days.Day(i) < m.today; i++ {
				if going && !slices.Contains(came, start+days.Day(i)) {
					going = false
					want[i].Broke++
				}
				want[i].Runs++
				if going {
					want[i].Reached++
				}
			}
		}
	}
	got, err := a.Survival(t.Context(), starts.From, starts.To, dayCount)
	require.NoError(t, err)
	last := 1.0
	for i, step := range got {
		if step.Share != nil {
			require.LessOrEqual(t, *step.Share, last, "the curve rises at %d", step.Length)
			last, got[i].Share = *step.Share, nil
		}
	}
	require.Equal(t, want, got, "%v by %d days", starts, dayCount)
}

func (m *audience) checkActiveSpan(t *testing.T, a *analytics.Analytics) {
	var want *days.Range
	if all := slices.Concat(slices.Collect(maps.Values(m.days))...); len(all) > 0 {
		want = &days.Range{From: slices.Min(all), To: slices.Max(all)}
	}
	got, err := a.ActiveSpan(t.Context())
	require.NoError(t, err)
	require.Equal(t, want, got)
}
