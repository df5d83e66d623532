//go:build long

package failures

import (
	"testing"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/livetest"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
)

// prize is paid for a streak of 2. It leaves alone the digits that a load audits.
const prize = 10_000

// afterAnOutage returns a user who checked in on 6 and 9 March, and had one freeze for the days between.
func afterAnOutage(t *testing.T) *checkin.User {
	rules := checkin.NewProgram(checkin.DefaultProgram)
	rules.MaxFreezes = 5
	rules.Milestones = []checkin.Milestone{{Measure: checkin.MeasureStreak, Days: 2, Reward: checkin.Reward{Points: prize}}}
	user := &checkin.User{Record: checkin.Record{Freezes: 1}}
	for _, instant := range []string{"2026-03-06T12:00:00Z", "2026-03-09T12:00:00Z"} {
		var err error
		user, err = checkin.NewUser("model", user.Record, &rules, storetest.Instant(t, instant))
		require.NoError(t, err)
		user.CheckIn()
	}
	require.Zero(t, user.Freezes)
	return user
}

// caughtUp returns how many users have caught up, and false once all have.
func caughtUp(t *testing.T, server *livetest.Server) (done int, underWay bool) {
	var data struct {
		Program struct{ CatchUp *struct{ Done int } }
	}
	server.Into(t, &data, `{ program { catchUp { done } } }`, nil)
	if data.Program.CatchUp == nil {
		return 0, false
	}
	return data.Program.CatchUp.Done, true
}

func TestDaymarkIsKilledWhileItExcusesEveryone(t *testing.T) {
	begin(t)
	const users = 10_000
	redis := redistest.New(t)
	fillWith(t, redis, users, afterAnOutage(t))
	site, proxy := at(redis.URL()), newProxy(t, redis)
	const excuse = `mutation { excuseEveryone(input: {from: "2026-03-07", to: "2026-03-08"}) { program { id } } }`

	// The admin cannot tell whether a server that died took the excuse, and sends it again.
	for range 2 {
		victim := proxy.site().Serve(t)
		proxy.spoil(t, slow)
		victim.Do(t, excuse, nil)
		redistest.Await(t, "catching up is under way", func() bool {
			done, underWay := caughtUp(t, victim)
			require.True(t, underWay, "it must last long enough to be cut off")
			return done > 0
		})
		victim.Kill()
		proxy.Toxics.ResetToxics(t.Context())
		site.Must(t, "verify")
	}

	// These clients are among the excused, so they race the job.
	heir := site.Serve(t)
	load := livetest.StartLoad(t, heir, site.Serve(t))
	load.Stop()
	redistest.Await(t, "catching up is finished unasked", func() bool {
		_, underWay := caughtUp(t, heir)
		return !underWay
	})

	excuses := map[string][]livetest.Event{}
	for _, e := range heir.Events(t) {
		if e.Type == "EXCUSED" {
			excuses[e.UserID] = append(excuses[e.UserID], e)
		}
	}
	for n, user := range heir.Users(t, users) {
		id := livetest.UserID(n)
		require.Len(t, excuses[id], 1, id)
		require.Equal(t, []int{prize, 1}, []int{excuses[id][0].Reward.Points, excuses[id][0].Reward.Freezes}, id)
		require.Equal(t, []int{1, 1, user.TotalDays}, []int{user.Points / prize, user.Freezes, user.Streak.Current}, id)
	}
	load.Audit(site)
}
