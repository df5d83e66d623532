package store_test

import (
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

func TestARepairOfTwoYearsFitsInACommandThatHostedServicesTake(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		const missed = 730
		ctx, ann := t.Context(), store.Call{Program: "default", UserID: "ann"}
		var most atomic.Int64
		s := engine.OpenHooked(t, func(cmds []redis.Cmder, send func()) {
			for _, cmd := range cmds {
				most.Store(max(most.Load(), int64(len(cmd.Args()))))
			}
			send()
		})
		now := s.Now(ctx)
		earlier := engine.OpenAt(t, now.UTC().AddDate(0, 0, -missed-1).Format(time.RFC3339))
		storetest.SaveProgram(t, earlier, "default", func(p *checkin.Program) {
			p.Cycle, p.HistoryLength = []checkin.Reward{{Points: 2}}, checkin.MaxHistoryLength
			p.MakeUp = checkin.MakeUpRules{WindowDays: 1000, PerMonth: 1000, Price: 3, PaysCycle: true}
		})
		storetest.CheckIn(t, earlier, "ann")
		_, err := s.Adjust(ctx, ann, checkin.Adjustment{Points: 10_000})
		require.NoError(t, err)

		repaired, err := s.RepairStreak(ctx, ann, checkin.MakeUpTerms{})
		require.NoError(t, err)
		require.Equal(t, checkin.StatusMadeUp, repaired.Status)
		assert.LessOrEqual(t, most.Load(), int64(3000))

		today := repaired.User.Today
		history, err := s.History(ctx, repaired.User, 3, nil)
		require.NoError(t, err)
		assert.Equal(t, today-1, *history.Nodes[0].Date)
		assert.Equal(t, today-2, *history.Nodes[2].Date)
		figures, err := analytics.NewReader(s).Analytics(ctx, "default")
		require.NoError(t, err)
		payouts, err := figures.Payouts(ctx, today, today)
		require.NoError(t, err)
		want := analytics.Payout{Date: today, PointsPaid: 2 * missed, PointsSpent: 3 * missed, PointsAdjusted: 10_000, MakeUps: missed}
		assert.Equal(t, []analytics.Payout{want}, payouts)
	})
}
