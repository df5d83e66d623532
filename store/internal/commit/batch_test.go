package commit_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/analytics"
)

const users = 200

// crowded returns a store whose scripts are slow, so that writes queue, and a count of them.
func crowded(t *testing.T, engine storetest.Engine, resend bool) (*store.Store, *atomic.Int64) {
	scripts := &atomic.Int64{}
	s := engine.OpenHooked(t, func(cmds []redis.Cmder, send func()) {
		if cmds[0].Name() == "evalsha" {
			scripts.Add(int64(len(cmds)))
			time.Sleep(10 * time.Millisecond)
			if resend {
				send()
			}
		}
		send()
	})
	storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Partitions = 2 })
	storetest.CheckIn(t, s, "first")
	scripts.Store(0)
	return s, scripts
}

// grantAtOnce gives a point to each of the users, some times over, and returns who got an error.
func grantAtOnce(t *testing.T, s *store.Store, times int) map[string]error {
	var mu sync.Mutex
	var callers sync.WaitGroup
	failed := map[string]error{}
	for i := range users * times {
		callers.Go(func() {
			userID := fmt.Sprint(i / times)
			call := store.Call{Program: "default", UserID: userID}
			if _, err := s.Adjust(t.Context(), call, checkin.Adjustment{Points: 1}); err != nil {
				mu.Lock()
				defer mu.Unlock()
				failed[userID] = err
			}
		})
	}
	callers.Wait()
	return failed
}

func pointsOf(t *testing.T, s *store.Store, user int) int {
	state, err := s.User(t.Context(), "default", fmt.Sprint(user))
	require.NoError(t, err)
	return state.Points
}

func TestWritesShareScriptsAndEachIsMadeOnceEvenIfItsScriptIsSentTwice(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s, scripts := crowded(t, engine, true)
		require.Empty(t, grantAtOnce(t, s, 1))
		assert.Less(t, scripts.Load(), int64(users))
		require.Empty(t, grantAtOnce(t, s, 2), "writes to one user meet in the queue")

		for user := range users {
			require.Equal(t, 3, pointsOf(t, s, user), user)
		}
		events, _ := storetest.ReadFeed(t, s, nil, 1000)
		assert.Len(t, events, 1+3*users)
		storetest.RequireNoMismatch(t, s)
	})
}

func TestADamagedStreamFailsOnlyItsOwnPartitionsWrites(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s, _ := crowded(t, engine, false)
		p, err := s.Program(t.Context(), "default")
		require.NoError(t, err)
		raw, sound, damaged := engine.Client(t), p.Parts[0], p.Parts[1]
		require.NoError(t, raw.Del(t.Context(), sound.EventsKey()).Err())
		require.NoError(t, raw.Set(t.Context(), damaged.EventsKey(), "x", 0).Err())

		failed := grantAtOnce(t, s, 1)
		for user := range users {
			if p.PartitionOf(fmt.Sprint(user)) == damaged {
				require.ErrorContains(t, failed[fmt.Sprint(user)], "WRONGTYPE")
				require.Zero(t, pointsOf(t, s, user))
			} else {
				require.Equal(t, 1, pointsOf(t, s, user))
			}
		}
		assert.EqualValues(t, users-len(failed), raw.XLen(t.Context(), sound.EventsKey()).Val(), "a batch that is refused leaves no event")
	})
}

func TestProgramsThatShareAScriptKeepTheirOwnSums(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s, _ := crowded(t, engine, false)
		storetest.SaveProgram(t, s, "other", func(p *checkin.Program) { p.Partitions = 2 })
		grants := map[string]int{"default": 1, "other": 1000}
		var callers sync.WaitGroup
		for user := range users {
			for program, points := range grants {
				callers.Go(func() {
					_, err := s.Adjust(t.Context(), store.Call{Program: program, UserID: fmt.Sprint(user)}, checkin.Adjustment{Points: points})
					assert.NoError(t, err)
				})
			}
		}
		callers.Wait()

		for program, points := range grants {
			figures, err := analytics.NewReader(s).Analytics(t.Context(), program)
			require.NoError(t, err)
			today := storetest.CheckIn(t, s, "first").User.Today
			books, err := figures.Ledger(t.Context(), today, today)
			require.NoError(t, err)
			assert.EqualValues(t, users*points, books.Closing)
			payouts, err := figures.Payouts(t.Context(), today, today)
			require.NoError(t, err)
			assert.EqualValues(t, users*points, payouts[0].PointsAdjusted)
		}
	})
}
