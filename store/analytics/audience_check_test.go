package analytics_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/analytics"
)

func (m *audience) checkSeries(t *testing.T, a *analytics.Analytics, dates days.Range, window int) {
	var want []analytics.DateCount
	for day := dates.From; day <= dates.To; day++ {
		want = append(want, analytics.DateCount{Date: day, Count: m.activeUsers(days.Range{From: day - days.Day(window-1), To: day})})
	}
	got, err := a.ActiveSeries(t.Context(), dates.From, dates.To, window)
	require.NoError(t, err)
	require.Equal(t, want, got, "%v, window %d", dates, window)
}

var everyStage = analytics.Stages{Active: true, New: true, Returning: true, Resurrected: true, Dormant: true}

func (m *audience) checkLifecycle(t *testing.T, a *analytics.Analytics, days days.Range, unit days.Unit) {
	var want []analytics.LifecyclePeriod
	for period := m.period(unit, days.From); period.From <= days.To; period = m.period(unit, period.To+1) {
		row := analytics.LifecyclePeriod{Range: period, Complete: period.To < m.today, Active: m.activeUsers(period)}
		previous := m.period(unit, period.From-1)
		for id := range m.days {
			switch now, before := m.active(id, period), m.active(id, previous); {
			case m.joined(id, period):
				row.New++
			case now && before:
				row.Returning++
			case now:
				row.Resurrected++
			case before:
				row.Dormant++
			}
		}
		want = append(want, row)
	}
	for stages, pick := range map[analytics.Stages]func(analytics.LifecyclePeriod) any{
		{Active: true}:      func(row analytics.LifecyclePeriod) any { return row.Active },
		{New: true}:         func(row analytics.LifecyclePeriod) any { return row.New },
		{Returning: true}:   func(row analytics.LifecyclePeriod) any { return row.Returning },
		{Resurrected: true}: func(row analytics.LifecyclePeriod) any { return row.Resurrected },
		{Dormant: true}:     func(row analytics.LifecyclePeriod) any { return row.Dormant },
		everyStage:          func(row analytics.LifecyclePeriod) any { return row },
	} {
		got, err := a.Lifecycle(t.Context(), days, unit, stages)
		require.NoError(t, err)
		require.Len(t, got, len(want))
		for i := range want {
			require.Equal(t, pick(want[i]), pick(got[i]), "%v, %+v", want[i].Range, stages)
		}
	}
}

func (m *audience) checkRetention(t *testing.T, a *analytics.Analytics, dates days.Range, unit days.Unit, periods int, mode analytics.RetentionMode) {
	want := &analytics.Retention{Average: make([]*float64, periods+1)}
	retained, of := map[int]int{}, map[int]int{}
	for start := m.period(unit, dates.From); start.From <= dates.To; start = m.period(unit, start.To+1) {
		cohort := analytics.Cohort{From: start.From, Cells: []analytics.RetentionCell{}}
		cohort.Size = m.count(func(id string) bool { return m.joined(id, start) })
		for offset, period := 0, start; offset <= periods && period.From <= m.today; offset, period = offset+1, m.period(unit, period.To+1) {
			counted := period
			if mode == "ON_OR_AFTER" {
				counted.To = days.Max
			}
			users := m.count(func(id string) bool { return m.joined(id, start) && m.active(id, counted) })
			cohort.Cells = append(cohort.Cells, analytics.RetentionCell{Offset: offset, Users: users, Complete: period.To < m.today})
			if period.To < m.today && cohort.Size > 0 {
				retained[offset], of[offset] = retained[offset]+users, of[offset]+cohort.Size
				want.Average[offset] = new(float64(retained[offset]) / float64(of[offset]))
			}
		}
		want.Cohorts = append(want.Cohorts, cohort)
	}
	got, err := a.Retention(t.Context(), dates, unit, periods, mode)
	require.NoError(t, err)
	require.Equal(t, want, got, "%v by %s, %s", dates, unit, mode)
}

func (m *audience) checkStickiness(t *testing.T, a *analytics.Analytics, days days.Range) {
	users := map[int]int{}
	for id := range m.days {
		users[m.daysIn(id, days)]++
	}
	got, err := a.Stickiness(t.Context(), days.From, days.To)
	require.NoError(t, err)
	require.Len(t, got, days.Days())
	for i, bucket := range got {
		require.Equal(t, analytics.DaysBucket{MinDays: i + 1, MaxDays: new(i + 1), Users: users[i+1]}, bucket, days)
	}
}

func (m *audience) checkSegment(t *testing.T, a *analytics.Analytics, in analytics.SegmentInput, pageSize int, lookUp ...string) {
	want := m.who(func(id string) bool { return m.matches(id, in) })
	segment, err := a.Segment(in)
	require.NoError(t, err)
	count, err := segment.Count(t.Context())
	require.NoError(t, err)
	require.Equal(t, len(want), count)
	checkUserIDPages(t, want, pageSize, func(after *string) (*analytics.UserIDPage, error) {
		return segment.UserIDs(t.Context(), pageSize, after)
	})
	for _, id := range lookUp {
		contained, err := segment.Contains(t.Context(), id)
		require.NoError(t, err)
		require.Equal(t, m.matches(id, in), contained, id)
	}
}

// checkUserIDPages wants each user once, on pages that are full but for the last.
func checkUserIDPages(t *testing.T, want []string, size int, read func(after *string) (*analytics.UserIDPage, error)) {
	var got []string
	var after *string
	for more := true; more; {
		page, err := read(after)
		require.NoError(t, err)
		require.Len(t, page.Nodes, min(size, len(want)-len(got)))
		require.Equal(t, after != nil, page.PageInfo.HasPreviousPage)
		got, after, more = append(got, page.Nodes...), page.PageInfo.EndCursor, page.PageInfo.HasNextPage
		require.Equal(t, len(got) < len(want), more)
	}
	require.Equal(t, slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)))
}

// checkLiveStreaks compares with each user's own streak, read from their record.
func (m *audience) checkLiveStreaks(t *testing.T, r *rand.Rand, s *store.Store, program string) {
	streaks := map[string]checkin.Streak{}
	for id := range m.days {
		user, err := s.User(t.Context(), program, id)
		require.NoError(t, err)
		streaks[id] = user.Streak(days.UnitDay)
	}
	a, low := analyticsOf(t, s, program), 1+r.IntN(2)
	high := low + 1 + r.IntN(8)
	buckets, err := a.StreakLengths(t.Context(), []int{low, high})
	require.NoError(t, err)
	require.Equal(t, []analytics.DaysBucket{
		{MinDays: low, MaxDays: new(high - 1), Users: m.count(func(id string) bool { return streaks[id].Current >= low && streaks[id].Current < high })},
		{MinDays: high, Users: m.count(func(id string) bool { return streaks[id].Current >= high })},
	}, buckets)

	// Days end on the hour, so these fall on an expiry and just short of one.
	for _, ahead := range []time.Duration{-time.Hour, 19*time.Hour - time.Millisecond, 19 * time.Hour, time.Duration(r.IntN(100)) * time.Hour} {
		at, size := s.Now(t.Context()).Add(ahead), 1+r.IntN(12)
		want := m.who(func(id string) bool { return streaks[id].Current >= low && !streaks[id].ExpiresAt.After(at) })
		count, err := a.ExpiringStreakCount(t.Context(), at, low)
		require.NoError(t, err)
		require.Equal(t, len(want), count, at)
		checkUserIDPages(t, want, size, func(after *string) (*analytics.UserIDPage, error) {
			return a.ExpiringStreaks(t.Context(), at, low, size, after)
		})
	}
}

func (m *audience) checkCounts(t *testing.T, a *analytics.Analytics, days days.Range) {
	total, err := a.TotalUsers(t.Context())
	require.NoError(t, err)
	require.Equal(t, len(m.days), total)
	active, err := a.ActiveUsers(t.Context(), days.From, days.To)
	require.NoError(t, err)
	require.Equal(t, m.activeUsers(days), active, days)
}

// checkAnalytics asks each question with arguments that the seed decides: of all
// users, under a tag, and under any segment.
func (m *audience) checkAnalytics(t *testing.T, seed uint64, s *store.Store, program string) {
	r, all := rand.New(rand.NewPCG(seed, 1)), analyticsOf(t, s, program)
	units := []days.Unit{days.UnitDay, days.UnitWeek, days.UnitMonth}
	m.checkFigures(t, r, all, units[seed%3])
	for i, where := range []analytics.SegmentInput{{Tag: &audienceTags[0]}, m.drawSegment(r, 1)} {
		narrowed, err := all.Where(where)
		require.NoError(t, err)
		m.only(where).checkFigures(t, r, narrowed, units[(int(seed)+1+i)%3])
	}
	m.checkActiveSpan(t, all)
	m.checkLiveStreaks(t, r, s, program)
}

func (m *audience) checkFigures(t *testing.T, r *rand.Rand, a *analytics.Analytics, unit days.Unit) {
	m.checkCounts(t, a, m.drawRange(r))
	m.checkSeries(t, a, m.drawRange(r), []int{1, 2, 7, 30, 45}[r.IntN(5)])
	m.checkLifecycle(t, a, m.drawRange(r), unit)
	m.checkRetention(t, a, m.drawRange(r), unit, r.IntN(5), analytics.RetainedExactly)
	m.checkRetention(t, a, m.drawRange(r), unit, r.IntN(5), analytics.RetainedOnOrAfter)
	m.checkStickiness(t, a, m.drawRange(r))
	m.checkSurvival(t, a, m.drawRange(r), 1+r.IntN(25))
	for range 2 {
		m.checkSegment(t, a, m.drawSegment(r, 3), 4+r.IntN(30), "nobody", fmt.Sprint(r.IntN(50)), fmt.Sprint(r.IntN(50)))
	}
}
