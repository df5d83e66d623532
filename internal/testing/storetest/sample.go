package storetest

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/stock"
)

// SampleStart is where the clock of a store for PlaySample has to stand.
const SampleStart = "2026-02-25T08:00:00Z"

// PlaySample gives the default program two partitions and a week of writes of
// every kind, across the end of a month, by users u0 to u39. It is the same each time.
func PlaySample(t testing.TB, s *store.Store) {
	t.Helper()
	_, err := s.SaveProgram(t.Context(), "default", func(p *checkin.Program) {
		p.Partitions, p.MaxFreezes = 2, 2
		p.Cycle = []checkin.Reward{{Points: 5}, {Points: 10, Freezes: 1}}
		p.MakeUp = checkin.MakeUpRules{WindowDays: 7, PerMonth: 3}
		p.Gifts = []checkin.Gift{{Key: "chest", Every: "HOUR_4", Reward: checkin.Reward{Points: 2}}}
	})
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for range 7 {
		require.NoError(t, s.SetClock(s.Now(t.Context()).Add(24*time.Hour)))
		for range 45 {
			require.NoError(t, WriteAtRandom(t, s, random))
		}
	}
}

// WriteAtRandom makes one write like PlaySample's.
func WriteAtRandom(t testing.TB, s *store.Store, random *rand.Rand) (err error) {
	ctx, call := t.Context(), store.Call{Program: "default", UserID: fmt.Sprint("u", random.IntN(40))}
	now := s.Now(ctx)
	earlier := days.Date(now.Date()) - days.Day(1+random.IntN(5))
	switch random.IntN(16) {
	case 0:
		_, err = s.EraseUser(ctx, call.Program, call.UserID)
	case 1:
		_, err = s.MakeUp(ctx, call, earlier, checkin.MakeUpTerms{Free: true})
	case 2:
		_, err = stock.Claim(ctx, s, call, "chest", nil)
	case 3:
		_, err = s.Adjust(ctx, call, checkin.Adjustment{Points: 7})
	case 4:
		_, err = s.UpdateUser(ctx, call, checkin.Profile{Hidden: new(random.IntN(2) == 0), DisplayName: new("小明 <&>")})
	case 5:
		_, err = s.UpdateUser(ctx, call, checkin.Profile{TimeZone: new([]string{"Pacific/Kiritimati", "Pacific/Pago_Pago"}[random.IntN(2)])})
	default:
		_, err = s.CheckIn(ctx, call, checkin.Visit{})
	}
	return err
}
