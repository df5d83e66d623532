package contests_test

import (
	"bytes"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/internal/backup"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/contests"
)

var midnight = june(8).Midnight()

// playWeek fills two cohorts, and has the first's winner and a hidden user score again after midnight.
func (s site) playWeek() {
	for i, userID := range []string{"cy", "bob", "ann", "eve", "dee"} {
		s.add(userID, 1+i)
	}
	s.update("eve", checkin.Profile{Hidden: new(true)})
	s.at(june(8), 0)
	s.add("ann", 7)
	s.add("eve", 6)
}

func (s site) requireWeekClosed() {
	s.Helper()
	require.Equal(s, []string{"final bronze: 1 ann 3, 2 bob 2, 3 cy 1", "final bronze: 1 dee 5"}, s.describe("league", june(1)))
	require.Equal(s, []string{"open bronze: ", "open silver: 1 ann 7"}, s.describe("league", june(8)))
	for userID, want := range map[string]int{"ann": 100, "bob": 0, "cy": 0, "dee": 100, "eve": 0} {
		require.Equal(s, want, s.user(userID).Points, userID)
	}
}

// hooked returns another server's store, whose round trips pass through hook with their numbers from 1.
func hooked(t *testing.T, engine storetest.Engine, options store.Options, hook func(n int, cmds []redis.Cmder, send func())) *store.Store {
	var trips atomic.Int64
	client := engine.Client(t)
	client.AddHook(storetest.RoundTripHook(func(cmds []redis.Cmder, send func()) {
		if t.Context().Err() != nil {
			send() // The store is closing, which is no part of the work.
			return
		}
		hook(int(trips.Add(1)), cmds, send)
	}))
	s, err := store.New(client, options)
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// atEachTrip stages a fault at round trip 1, 2, 3 and so on, each time on new data, until
// stage reports that the work ended before it.
func atEachTrip(t *testing.T, fewest int, stage func(s site, engine storetest.Engine, options store.Options, trip int) (reached bool)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		trip := 1
		for reached := true; reached && !t.Failed(); trip++ {
			t.Run(fmt.Sprint(trip), func(t *testing.T) {
				require.NoError(t, engine.Client(t).FlushAll(t.Context()).Err())
				options := store.Options{Clock: clock.StoppedAt(storetest.Instant(t, monday))}
				s := newSite(t, engine.Open(t, options), league())
				s.playWeek()
				reached = stage(s, engine, options, trip)
			})
		}
		assert.Greater(t, trip, fewest)
	})
}

func TestAKillAtEachStepPaysOnce(t *testing.T) {
	atEachTrip(t, 30, func(s site, engine storetest.Engine, options store.Options, trip int) bool {
		// The last round trip reaches Redis, and its reply is lost.
		dying := hooked(s.T, engine, options, func(n int, cmds []redis.Cmder, send func()) {
			if n <= trip {
				send()
			}
			for i := 0; n >= trip && i < len(cmds); i++ {
				cmds[i].SetErr(context.Canceled)
			}
		})
		err := inOrder(dying).Finish(s.Context(), "default")
		s.close()
		s.requireWeekClosed()
		require.Len(s, s.placings()["ann"], 1)
		return err != nil
	})
}

func TestASecondServerMayOvertakeAtEachStep(t *testing.T) {
	atEachTrip(t, 30, func(s site, engine storetest.Engine, options store.Options, trip int) bool {
		var overtaken atomic.Bool
		slow := hooked(s.T, engine, options, func(n int, _ []redis.Cmder, send func()) {
			if n == trip {
				overtaken.Store(assert.NoError(s, inOrder(s.store).Finish(s.Context(), "default")))
			}
			send()
		})
		require.NoError(s, inOrder(slow).Finish(s.Context(), "default"))
		s.requireWeekClosed()
		require.Empty(s, storetest.Keys(s, engine.Client(s), "*}:paid:*"))
		return overtaken.Load()
	})
}

func (s site) restoredFrom(from *store.Store, engine storetest.Engine) site {
	var file bytes.Buffer
	_, err := backup.Write(s.Context(), from, &file)
	require.NoError(s, err)
	opened, err := backup.OpenStream(s.Context(), &file)
	require.NoError(s, err)
	defer opened.Close()
	to := engine.Open(s, store.Options{Prefix: "restored", Clock: clock.StoppedAt(s.store.Now(s.Context()))})
	_, err = opened.Restore(s.Context(), to, backup.Choices{Partitions: 2})
	require.NoError(s, err)
	return site{s.T, to}
}

func TestAPeriodMayCloseAtEachStepOfABackup(t *testing.T) {
	atEachTrip(t, 5, func(s site, engine storetest.Engine, options store.Options, trip int) bool {
		var closed atomic.Bool
		restored := s.restoredFrom(hooked(s.T, engine, options, func(n int, _ []redis.Cmder, send func()) {
			if n == trip {
				closed.Store(assert.NoError(s, inOrder(s.store).Finish(s.Context(), "default")))
			}
			send()
		}), engine)
		restored.close()
		restored.requireWeekClosed()
		return closed.Load()
	})
}

func TestResultsSeatsAndTiersSurviveARestoreInTheMiddleOfAPeriod(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := newSite(t, engine.OpenAt(t, monday), league())
		s.playWeek()
		s.close()
		restored := s.restoredFrom(s.store, engine)
		restored.requireWeekClosed()
		for i, userID := range []string{"dee", "bob", "cy", "new"} {
			restored.add(userID, 1+i)
		}
		assert.Equal(t, []string{"open bronze: 1 cy 3, 2 bob 2", "open bronze: 1 new 4", "open silver: 1 ann 7, 2 dee 1"}, restored.describe("league", june(8)))
		storetest.RequireNoMismatch(t, restored.store)
	})
}

func TestTwoServersCloseWhileCheckInsGoOn(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		closeUnderLoad(t, func(options store.Options) *store.Store { return engine.Open(t, options) })
	})
	t.Run("cluster", func(t *testing.T) {
		t.Parallel()
		connection := store.Connection{URLs: []string{redistest.NewCluster(t).Masters[0].URL()}, Mode: store.Cluster}
		closeUnderLoad(t, func(options store.Options) *store.Store {
			s, err := store.Open(t.Context(), connection, options)
			require.NoError(t, err)
			t.Cleanup(func() { _ = s.Close() })
			return s
		})
	})
}

// closeUnderLoad sends the check-ins to a third server, whose clock stays just short of midnight.
func closeUnderLoad(t *testing.T, open func(store.Options) *store.Store) {
	const users = 12
	behind := newSite(t, open(store.Options{Clock: clock.StoppedAt(midnight.Add(-time.Millisecond))}), league())
	var closers, load sync.WaitGroup
	var closed atomic.Bool
	acknowledged := make([]int, users)
	for i := range users {
		acknowledged[i] = 1
		behind.add(fmt.Sprint("u", i), 1)
	}
	for i := range users {
		load.Go(func() {
			for last := false; !last; acknowledged[i]++ {
				last = closed.Load()
				behind.add(fmt.Sprint("u", i), 1)
				time.Sleep(20 * time.Millisecond)
			}
		})
	}
	var s site
	for range 2 {
		s = site{t, open(store.Options{Clock: clock.StoppedAt(midnight)})}
		closer := contests.NewCloser(s.store)
		closers.Go(func() { assert.NoError(t, closer.Finish(t.Context(), "default")) })
	}
	closers.Wait()
	closed.Store(true)
	load.Wait()

	scored, winners := map[string]int{}, map[string]bool{}
	for _, table := range append(s.tables("league", june(1)), s.tables("league", june(8))...) {
		entries := s.entries(&table, 100)
		assert.LessOrEqual(t, len(entries), 3)
		for _, entry := range entries {
			scored[entry.UserID] += entry.Score
			if table.Final {
				winners[entry.UserID] = entry.Rank == 1
			} else {
				assert.Equal(t, winners[entry.UserID], *table.Tier == "silver", entry.UserID)
			}
		}
	}
	for i, count := range acknowledged {
		userID := fmt.Sprint("u", i)
		assert.Equal(t, count, scored[userID], userID)
		assert.Equal(t, map[bool]int{true: 100}[winners[userID]], s.user(userID).Points, userID)
	}
	assert.Len(t, s.placings(), users/3)
	storetest.RequireNoMismatch(t, s.store)
}
