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
)

// The expected figures come from the users' balances before and after each call.
func TestTotalsAgreeWithTheBalancesOfRandomCalls(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, r, s := t.Context(), rand.New(rand.NewPCG(1, 1)), engine.OpenAt(t, "2026-06-01T00:00:00Z")
		storetest.SaveProgram(t, s, checkin.DefaultProgram, func(p *checkin.Program) {
			p.Partitions, p.MaxFreezes, p.FreezePrice = 3, 9, new(30)
			p.Cycle = []checkin.Reward{{}, {Points: 990, PointsUpTo: new(1010)}, {Points: 7}}
			p.MakeUp = checkin.MakeUpRules{WindowDays: 7, PerMonth: 9, Price: 11}
		})
		const dates = 5
		first, balances := days.Date(2026, 6, 1), map[string]int{}
		var paid, spent, adjusted [dates]float64
		var hourly [dates][24]int
		for step := range dates * 24 * 2 {
			day, hour := step/48, step%48/2
			require.NoError(t, s.SetClock(time.Date(2026, 6, 1, 0, 30*step, 0, 0, time.UTC)))
			call := store.Call{Program: checkin.DefaultProgram, UserID: fmt.Sprint(r.IntN(12))}
			var result *store.Result
			var err error
			sum, sign := &spent[day], -1
			switch r.IntN(6) {
			case 0:
				result, err = s.BuyFreeze(ctx, call, nil)
			case 1:
				result, err = s.MakeUp(ctx, call, first+days.Day(day-1), checkin.MakeUpTerms{})
			case 2:
				sum, sign = &adjusted[day], 1
				result, err = s.Adjust(ctx, call, checkin.Adjustment{Points: r.IntN(100) - 60})
			default:
				sum, sign = &paid[day], 1
				result, err = s.CheckIn(ctx, call, checkin.Visit{})
			}
			require.NoError(t, err)
			if result.Status == checkin.StatusCheckedIn {
				hourly[day][hour]++
			}
			// A make-up also pays, when it moves later days to other steps of the cycle.
			if result.Status == checkin.StatusMadeUp && result.Reward != nil {
				paid[day] += float64(result.Reward.Points)
				balances[call.UserID] += result.Reward.Points
			}
			*sum += float64(sign * (result.User.Points - balances[call.UserID]))
			balances[call.UserID] = result.User.Points
		}

		a, held := analyticsOf(t, s, checkin.DefaultProgram), 0
		payouts, err := a.Payouts(ctx, first, first+dates-1)
		require.NoError(t, err)
		for day, got := range payouts {
			assert.Equal(t, []float64{paid[day], spent[day], adjusted[day]}, []float64{got.PointsPaid, got.PointsSpent, got.PointsAdjusted}, got.Date)
			hours, err := a.Hourly(ctx, got.Date)
			require.NoError(t, err)
			assert.Equal(t, hourly[day][:], hours, got.Date)
		}
		for _, points := range balances {
			held += points
		}
		assert.Equal(t, held, pointsHeld(t, s))
	})
}

func pointsHeld(t *testing.T, s *store.Store) int {
	points, err := analyticsOf(t, s, checkin.DefaultProgram).PointsHeld(t.Context())
	require.NoError(t, err)
	return int(points)
}

func TestACheckInThatPaysPointsAddsToOneTotal(t *testing.T) {
	engine := storetest.On(redistest.New(t))
	s, raw := engine.OpenAt(t, "2026-06-01T12:00:00Z"), engine.Client(t)
	storetest.SaveProgram(t, s, checkin.DefaultProgram, func(p *checkin.Program) { p.Cycle = []checkin.Reward{{Points: 5}} })
	storetest.CheckIn(t, s, "ann")
	keys := storetest.Keys(t, raw, "*:totals:*")
	require.Len(t, keys, 1)
	assert.Equal(t, map[string]string{"12": "500000001"}, raw.HGetAll(t.Context(), keys[0]).Val())
}
