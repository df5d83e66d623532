package upkeep_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/storetest"
	"daymark/store"
)

func TestUpkeepFreesWeeklyAndGroupBoards(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s, raw := engine.OpenAt(t, "2026-05-03T10:00:00Z"), engine.Client(t)
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) {
			p.WeekStart, p.DailyGoal = days.Sunday, new(10)
			p.Leaderboards = []checkin.Ranking{checkin.ByWeekAmount}
			p.GroupLeaderboards = []checkin.Ranking{checkin.ByWeekAmount, checkin.ByCurrentStreak}
		})
		ann := store.Call{Program: "default", UserID: "ann"}
		_, err := s.UpdateUser(t.Context(), ann, checkin.Profile{Group: new("red")})
		require.NoError(t, err)
		// Only the last amount reaches the goal, so no check-in tells of the first weeks.
		for week, amount := range []int{1, 1, 1, 10} {
			require.NoError(t, s.SetClock(time.Date(2026, time.May, 3+7*week, 10, 0, 0, 0, time.UTC)))
			ann.IdempotencyKey = new(fmt.Sprint(week))
			_, err := s.CheckIn(t.Context(), ann, checkin.Visit{Amount: &amount})
			require.NoError(t, err)
		}

		ctx, stop := context.WithCancel(t.Context())
		var upkeep sync.WaitGroup
		defer upkeep.Wait()
		defer stop()
		upkeep.Go(func() { storetest.Upkeep(ctx, s, time.Hour) })
		awaitSets := func(want ...string) {
			require.EventuallyWithT(t, func(c *assert.CollectT) {
				var names []string
				for _, key := range append(storetest.Keys(c, raw, "*}:rank:*"), storetest.Keys(c, raw, "*}:expiry:*")...) {
					_, name, _ := strings.Cut(key, "}:")
					names = append(names, name)
				}
				assert.ElementsMatch(c, want, names)
			}, time.Minute, 50*time.Millisecond)
		}
		lastWeek := fmt.Sprint("rank:WEEK_AMOUNT:", int(days.Date(2026, time.May, 17)))
		thisWeek := fmt.Sprint("rank:WEEK_AMOUNT:", int(days.Date(2026, time.May, 24)))
		awaitSets(lastWeek, thisWeek, lastWeek+":red", thisWeek+":red", "rank:CURRENT_STREAK:0:red", "expiry:red")

		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.GroupLeaderboards = nil })
		awaitSets(lastWeek, thisWeek)
	})
}

func TestUpkeepFreesGroupBoardsThoughTheFencesLagBehindTheSave(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s, raw := engine.OpenAt(t, "2026-05-03T10:00:00Z"), engine.Client(t)
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.GroupLeaderboards = []checkin.Ranking{checkin.ByTotalDays} })
		_, err := s.UpdateUser(t.Context(), store.Call{Program: "default", UserID: "ann"}, checkin.Profile{Group: new("red")})
		require.NoError(t, err)
		storetest.CheckIn(t, s, "ann")
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.GroupLeaderboards = nil })
		for _, fence := range storetest.Keys(t, raw, "*}:fence") {
			require.NoError(t, raw.Set(t.Context(), fence, "earlier", 0).Err())
		}
		require.Len(t, storetest.Keys(t, raw, "*:red"), 1)

		ctx, stop := context.WithCancel(t.Context())
		var upkeep sync.WaitGroup
		defer upkeep.Wait()
		defer stop()
		upkeep.Go(func() { storetest.Upkeep(ctx, s, time.Hour) })
		require.EventuallyWithT(t, func(c *assert.CollectT) { assert.Empty(c, storetest.Keys(c, raw, "*:red")) }, time.Minute, 50*time.Millisecond)
	})
}
