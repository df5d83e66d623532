package analytics_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/analytics"
	"daymark/store/transfer"
)

// Each round asks the same questions again after more writes, which come through
// another store. So an answer that is remembered for too long shows as well.
func checkAgainstSetArithmetic(t *testing.T, seed uint64, writer, reader *store.Store, partitions int) *audience {
	r, m, program := rand.New(rand.NewPCG(seed, 0)), newAudience(80), fmt.Sprint("p", seed)
	_, err := writer.SaveProgram(t.Context(), program, func(p *checkin.Program) {
		p.Partitions, p.TimeZone, p.MaxFreezes = partitions, audienceZone, 3
		p.Tags, p.LateDays, p.WeekStart = audienceTags, 7, days.Weekday(seed*3%7)
	})
	m.weekStart = time.Weekday((seed*3 + 1) % 7)
	require.NoError(t, err)
	for _, changes := range []int{0, 150, 1, 15} {
		for range changes {
			m.change(t, r, writer, store.Call{Program: program, UserID: fmt.Sprint(r.IntN(50))})
		}
		m.checkAnalytics(t, seed, reader, program)
	}
	return m
}

func TestAnalyticsAgreeWithSetArithmetic(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		for seed := range uint64(4) {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				chunkBits := 8 << (seed % 3)
				writer, reader := openForAudience(t, engine, chunkBits), openForAudience(t, engine, chunkBits)
				m := checkAgainstSetArithmetic(t, seed, writer, reader, 1+int(seed%4))

				// Nothing sweeps, so the streaks that lapse here are still in the live set.
				require.NoError(t, reader.SetClock(reader.Now(t.Context()).Add(24*time.Hour)))
				m.checkLiveStreaks(t, rand.New(rand.NewPCG(seed, 2)), reader, fmt.Sprint("p", seed))
			})
		}
	})
}

func TestAnalyticsOverBitmapsOfVeryDifferentLengths(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s, m := openForAudience(t, engine, 36_000), newAudience(20)
		m.load(t, s, 40_000, 1)
		a, all := analyticsOf(t, s, checkin.DefaultProgram), days.Range{From: m.earliest, To: m.today - 1}
		m.checkSeries(t, a, days.Range{From: all.To - 2, To: all.To}, 19)
		m.checkStickiness(t, a, all)
		m.checkSurvival(t, a, all, 4)
		m.checkRetention(t, a, all, days.UnitWeek, 2, analytics.RetainedOnOrAfter)

		first, last := analytics.SegmentInput{AnyDay: &days.Range{From: all.From, To: all.From}}, analytics.SegmentInput{AnyDay: &days.Range{From: all.To, To: all.To}}
		for _, in := range []analytics.SegmentInput{{AnyDay: &all}, {And: []analytics.SegmentInput{last, first}}, {Not: &first}} {
			m.checkSegment(t, a, in, 10_000)
		}
	})
}

func TestAnalyticsTooLargeForOneScript(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s, m := openForAudience(t, engine, 72), newAudience(500)
		m.load(t, s, 100, 1)
		a := analyticsOf(t, s, checkin.DefaultProgram)
		m.checkSeries(t, a, days.Range{From: m.today - 500, To: m.today}, 3)
		m.checkSeries(t, a, days.Range{From: m.today - 80, To: m.today}, days.MaxRangeDays)
		m.checkStickiness(t, a, days.Range{From: m.today - 600, To: m.today})

		decadeTo := func(daysAgo days.Day) *days.Range {
			return &days.Range{From: m.today - daysAgo - days.MaxRangeDays + 1, To: m.today - daysAgo}
		}
		both := []analytics.SegmentInput{{AnyDay: decadeTo(100)}, {FirstCheckIn: decadeTo(300)}}
		for _, in := range []analytics.SegmentInput{{And: both}, {Or: both}, {Not: &analytics.SegmentInput{Xor: both}}} {
			m.checkSegment(t, a, in, 100, "0", "50", "99")
		}
		where, week := analytics.SegmentInput{And: both}, days.Range{From: m.today - 7, To: m.today - 1}
		narrowed, err := a.Where(where)
		require.NoError(t, err)
		m.only(where).checkCounts(t, narrowed, week)
		m.only(where).checkSurvival(t, narrowed, week, 3)
	})
}

func TestLiveStreaksWithMoreExpiriesThanOneScriptReads(t *testing.T) {
	engine := storetest.On(redistest.New(t))
	s := openForAudience(t, engine, 0)
	rules := checkin.NewProgram(checkin.DefaultProgram)
	rules.Partitions = 1
	loader, err := transfer.Load(t.Context(), s, rules)
	require.NoError(t, err)
	now := s.Now(t.Context())
	var userIDs []string
	// The last 1,200 share one expiry, which takes more than one read.
	for n := range 1900 {
		record := checkin.Record{WrittenAt: now, ExpiresAt: now.Add(time.Duration(1+min(n, 700)) * time.Minute)}
		record.CheckedIn = days.Of(audienceToday - 2)
		userIDs = append(userIDs, fmt.Sprint(n))
		require.NoError(t, loader.Add(t.Context(), userIDs[n], record))
	}
	require.NoError(t, loader.Publish(t.Context()))

	a := analyticsOf(t, s, checkin.DefaultProgram)
	count, err := a.ExpiringStreakCount(t.Context(), now.Add(650*time.Minute), 1)
	require.NoError(t, err)
	assert.Equal(t, 650, count)
	checkUserIDPages(t, userIDs, 1800, func(after *string) (*analytics.UserIDPage, error) {
		return a.ExpiringStreaks(t.Context(), now.Add(24*time.Hour), 1, 1800, after)
	})
	long, err := a.ExpiringStreaks(t.Context(), now.Add(24*time.Hour), 2, 10, nil)
	require.NoError(t, err)
	assert.Empty(t, long.Nodes)
}
