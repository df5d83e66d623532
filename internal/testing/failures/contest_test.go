//go:build long

package failures

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/livetest"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
)

func TestOneOfTwoServersIsKilledWhileTheyCloseALeague(t *testing.T) {
	begin(t)
	const users, cohortSize, tomorrow = 1500, 10, "2026-03-11T00:00:00Z"
	redis := redistest.New(t)
	s := storetest.On(redis).OpenAt(t, noon)
	storetest.SaveProgram(t, s, checkin.DefaultProgram, func(p *checkin.Program) {
		p.Contests = []checkin.Contest{{Key: "league", Score: "DAYS", Every: "DAY", Among: "LEAGUE", Terms: checkin.Terms{
			League: &checkin.League{Tiers: []string{"bronze", "silver"}, Size: cohortSize, Promote: 1},
			Prizes: []checkin.ContestPrize{{ToRank: 1, Reward: checkin.Reward{Points: prize}}, {ToRank: cohortSize, Reward: checkin.Reward{Points: 1}}},
		}}}
	})
	for n := range users {
		storetest.CheckIn(t, s, livetest.UserID(n))
	}

	proxy := newProxy(t, redis)
	victim, heir := proxy.site().Serve(t), proxy.site().Serve(t)
	proxy.spoil(t, `{"type": "latency", "attributes": {"latency": 20}}`)
	paidTables := func() int64 {
		for _, key := range redis.Keys(t, "*}:paid:*") {
			return redis.Do(t, "scard", key).Val().(int64)
		}
		return 0
	}
	for _, server := range []*livetest.Server{victim, heir} {
		enough := paidTables() + 10
		server.SetClock(t, tomorrow)
		redistest.Await(t, "tables are being paid", func() bool { return paidTables() >= enough })
	}
	victim.Kill()
	paid := paidTables()
	require.True(t, 0 < paid && paid < users/cohortSize, "closing must last long enough to be cut off")
	proxy.Toxics.ResetToxics(t.Context())
	redistest.Await(t, "the other server finishes", func() bool {
		time.Sleep(50 * time.Millisecond)
		return len(redis.Keys(t, "*}:table:*")) == 0
	})

	won := map[string][]int{}
	for _, e := range heir.Events(t) {
		if e.Type == "PLACED" {
			won[e.UserID] = append(won[e.UserID], e.Reward.Points)
		}
	}
	winners := make([]int, users/cohortSize)
	for n, user := range heir.Users(t, users) {
		require.Equal(t, []int{user.Points}, won[livetest.UserID(n)], "user %d", n)
		winners[n/cohortSize] += user.Points / prize
	}
	for cohort, count := range winners {
		assert.Equal(t, 1, count, "cohort %d", cohort+1)
	}
	at(redis.URL()).With("DAYMARK_TEST_CLOCK="+tomorrow).Must(t, "verify")
}
