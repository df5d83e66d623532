package upkeep_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/upkeep"
)

func catchUpOf(t *testing.T, s *store.Store) *store.CatchUp {
	t.Helper()
	p, err := s.Program(t.Context(), "default")
	require.NoError(t, err)
	progress, err := p.CatchUp(t.Context())
	require.NoError(t, err)
	return progress
}

func setBoards(t *testing.T, s *store.Store, rankings ...checkin.Ranking) {
	t.Helper()
	storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Partitions, p.Leaderboards = 1, rankings })
}

func TestABoardThatIsTurnedOnFillsByItself(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, storetest.HookedInstant)
		setBoards(t, s)
		setBoards(t, s, checkin.ByLongestStreak)
		assert.Nil(t, catchUpOf(t, s), "there is nobody to catch up")
		for i := range 140 {
			storetest.CheckIn(t, s, fmt.Sprint(i))
		}

		setBoards(t, s, checkin.ByTotalDays)
		assert.Equal(t, &store.CatchUp{Done: 0, Total: 140}, catchUpOf(t, s))
		storetest.RequireNoMismatch(t, s)

		// A server dies once it has stored its first progress.
		ctx, die := context.WithCancel(t.Context())
		var dead atomic.Bool
		dying := engine.OpenHooked(t, func(cmds []redis.Cmder, send func()) {
			send()
			if args := cmds[0].Args(); len(args) == 7 && cmds[0].Err() == nil && !dead.Swap(true) {
				die()
			}
		})
		require.Error(t, upkeep.CatchUp{Store: dying}.Run(ctx))
		assert.Equal(t, &store.CatchUp{Done: 128, Total: 140}, catchUpOf(t, s))

		// A save that touches nobody leaves catching up where it is, and a newer change starts it again.
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Name = "Renamed" })
		assert.Equal(t, 128, catchUpOf(t, s).Done)
		setBoards(t, s, checkin.ByTotalDays, checkin.ByMonthDays)
		assert.Equal(t, 0, catchUpOf(t, s).Done)

		require.NoError(t, upkeep.CatchUp{Store: s}.Run(t.Context()))
		assert.Nil(t, catchUpOf(t, s))
		assert.Equal(t, 140, storetest.BoardSize(t, s, checkin.ByTotalDays))
		assert.Equal(t, 140, storetest.BoardSize(t, s, checkin.ByMonthDays))
		storetest.RequireNoMismatch(t, s)
	})
}

func TestTheLogIsKeptUntilEveryoneHasAppliedIt(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s := t.Context(), engine.OpenAt(t, "2026-06-01T12:00:00Z")
		storetest.CheckIn(t, s, "ann")
		require.NoError(t, s.SetClock(storetest.Instant(t, "2026-06-03T12:00:00Z")))
		require.NoError(t, storetest.Sweep(ctx, s))
		outage := days.Date(2026, 6, 2)
		_, err := s.ExcuseEveryone(ctx, "default", days.Range{From: outage, To: outage}, true, nil)
		require.NoError(t, err)
		logAfterASave := func() []checkin.LogEntry {
			p, err := s.SaveProgram(ctx, "default", func(*checkin.Program) {})
			require.NoError(t, err)
			return p.Log
		}
		assert.Len(t, logAfterASave(), 1)
		assert.Zero(t, storetest.BoardSize(t, s, checkin.ByCurrentStreak))

		require.NoError(t, upkeep.CatchUp{Store: s}.Run(ctx))
		assert.Empty(t, logAfterASave())
		assert.Equal(t, 1, storetest.BoardSize(t, s, checkin.ByCurrentStreak))
		storetest.RequireNoMismatch(t, s)
	})
}
