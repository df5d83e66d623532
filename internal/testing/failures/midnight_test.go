//go:build long

package failures

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/internal/testing/apitest"
	"daymark/internal/testing/livetest"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/transfer"
)

// The streaks of fill end at this midnight.
const (
	tomorrow       = "2026-03-11"
	beforeMidnight = today + "T23:59:57Z"
	afterMidnight  = tomorrow + "T00:00:02Z"
)

// fill gives the default program users who checked in yesterday, and have no points.
func fill(t *testing.T, redis *redistest.Server, users int) {
	yesterday := storetest.Instant(t, noon).AddDate(0, 0, -1)
	rules := checkin.NewProgram(checkin.DefaultProgram)
	model, err := checkin.NewUser("model", checkin.Record{}, &rules, yesterday)
	require.NoError(t, err)
	model.CheckIn()
	fillWith(t, redis, users, model)
}

// fillWith stores a model user's program, and gives it users with the model's record.
func fillWith(t *testing.T, redis *redistest.Server, users int, model *checkin.User) {
	s := storetest.On(redis).Open(t, store.Options{Clock: clock.StoppedAt(model.Now), Log: slog.New(slog.DiscardHandler)})
	loader, err := transfer.Load(t.Context(), s, *model.Program)
	require.NoError(t, err)
	for n := range users {
		require.NoError(t, loader.Add(t.Context(), livetest.UserID(n), model.Record))
	}
	require.NoError(t, loader.Publish(t.Context()))
}

func awaitSweeper(t *testing.T, redis *redistest.Server, server *livetest.Server) {
	sets := redis.Keys(t, "*:expiry")
	held := func() (held int) {
		for _, key := range sets {
			held += int(redis.Do(t, "zcard", key).Val().(int64))
		}
		return held
	}
	// The limit is on each step, since the whole takes as long as the machine needs.
	for live, left := liveStreaks(t, server), held(); left > live; left = held() {
		redistest.Await(t, "the sweeper goes on", func() bool {
			time.Sleep(200 * time.Millisecond)
			return held() < left
		})
	}
}

func liveStreaks(t *testing.T, s *livetest.Server) int {
	var data struct{ Leaderboard struct{ Size int } }
	s.Into(t, &data, `{ leaderboard { size } }`, nil)
	return data.Leaderboard.Size
}

func TestTwoServersDisagreeAboutMidnight(t *testing.T) {
	begin(t)
	const users = 1500
	redis := redistest.New(t)
	fill(t, redis, users)
	site := at(redis.URL()).With("DAYMARK_TEST_CLOCK=" + beforeMidnight)
	behind, ahead := site.Serve(t), site.Serve(t)
	behind.Do(t, livetest.SaveRules, nil)

	// Each user checks in on both servers at once, while the one that is ahead
	// passes midnight and its sweeper joins the race.
	var mu sync.Mutex
	told := map[string][]string{}
	var calls errgroup.Group
	calls.SetLimit(8)
	for n := range users {
		if n == users/10 {
			ahead.SetClock(t, afterMidnight)
		}
		for _, server := range []*livetest.Server{behind, ahead} {
			calls.Go(func() error {
				reply, err := server.Post(`mutation($user: ID) { checkIn(input: {userId: $user}) { status date } }`, apitest.Vars{"user": livetest.UserID(n)})
				if err != nil || reply.Code() != "" {
					return fmt.Errorf("%v: %w", reply.Errors, err)
				}
				mu.Lock()
				defer mu.Unlock()
				for _, date := range []string{today, tomorrow} {
					if strings.Contains(string(reply.Data), `"CHECKED_IN","date":"`+date) {
						told[livetest.UserID(n)] = append(told[livetest.UserID(n)], date)
					}
				}
				return nil
			})
		}
	}
	require.NoError(t, calls.Wait())
	awaitSweeper(t, redis, ahead)

	paid, losses := map[string][]string{}, map[string]int{}
	for _, e := range ahead.Events(t) {
		if e.Type == "STREAK_LOST" {
			losses[e.UserID]++
		} else {
			paid[e.UserID] = append(paid[e.UserID], e.Date)
		}
	}
	for n, user := range ahead.Users(t, users) {
		id := livetest.UserID(n)
		require.ElementsMatch(t, told[id], paid[id], id)
		require.Equal(t, len(paid[id]), user.Points, id)
		require.Equal(t, len(paid[id])+1, user.TotalDays, id)
		if slices.Contains(paid[id], today) {
			require.Equal(t, []int{0, user.TotalDays}, []int{losses[id], user.Streak.Current}, "%s was in time", id)
		} else {
			require.Equal(t, []int{1, 1}, []int{losses[id], user.Streak.Current}, "%s was late", id)
		}
	}
	assert.NotEmpty(t, losses)
	assert.Less(t, len(losses), users)
	site.Must(t, "verify")
}

func TestManyStreaksLapseAtOnce(t *testing.T) {
	begin(t)
	const users = 200_000
	redis := redistest.New(t)
	fill(t, redis, users)
	site := at(redis.URL())
	server := site.Serve(t)
	require.Equal(t, users, liveStreaks(t, server))

	server.SetClock(t, afterMidnight)
	began := time.Now()
	assert.JSONEq(t, `{"leaderboard": {"size": 0, "entries": {"nodes": []}}}`, server.Do(t, `{ leaderboard { size entries { nodes { userId } } } }`, nil))
	// These clients are among those who lapsed, so they race the sweeper.
	load := livetest.StartLoad(t, server)
	load.GoesOn()
	_, metrics := server.Get(t, "/metrics")
	assert.Contains(t, metrics, "daymark_sweeper_lag_seconds 2\n", "the check-ins were answered during the sweep")
	load.Stop()
	assert.Zero(t, load.Failures())
	assert.Equal(t, load.Users(), liveStreaks(t, server))

	awaitSweeper(t, redis, server)
	t.Logf("swept in %v", time.Since(began))
	losses := map[string]int{}
	for _, e := range server.Events(t) {
		if e.Type == "STREAK_LOST" {
			losses[e.UserID]++
		}
	}
	for n := range users {
		require.Equal(t, 1, losses[livetest.UserID(n)], livetest.UserID(n))
	}
	load.Audit(site.With("DAYMARK_TEST_CLOCK=" + afterMidnight))
}
