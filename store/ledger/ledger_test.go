package ledger_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/ledger"
	"daymark/store/verify"
)

// paying returns a program in which each of 20 users has been paid 5 points.
func paying(t *testing.T, engine storetest.Engine) *store.Program {
	s := engine.OpenAt(t, "2026-06-01T12:00:00Z")
	p, err := s.SaveProgram(t.Context(), "default", func(p *checkin.Program) { p.Partitions, p.Cycle = 2, []checkin.Reward{{Points: 5}} })
	require.NoError(t, err)
	for user := range 20 {
		storetest.CheckIn(t, s, fmt.Sprint(user))
	}
	return p
}

func read(t *testing.T, p *store.Program) *ledger.Ledger {
	books, err := ledger.Read(t.Context(), p, days.Range{From: days.Min, To: p.Today(t.Context())})
	require.NoError(t, err)
	return books
}

func TestACorrectionThatManyServersMakeIsMadeOnce(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		p := paying(t, engine)
		require.NoError(t, engine.Client(t).Del(t.Context(), p.Parts[0].LedgerKey(), p.Parts[1].LedgerKey()).Err())
		var servers sync.WaitGroup
		for range 8 {
			servers.Go(func() {
				_, err := ledger.Correct(t.Context(), p, ledger.Turnover{}, 100)
				assert.NoError(t, err)
			})
		}
		servers.Wait()
		assert.Equal(t, &ledger.Ledger{Closing: 100, Lines: []ledger.Line{{Kind: "CARRIED_OVER", Credited: 100}}}, read(t, p))
	})
}

func TestVerifyHoldsTheLedgerAgainstTheRecords(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		p := paying(t, engine)
		problems := func(repair bool) (found []string) {
			_, err := verify.Run(t.Context(), p, repair, func(m verify.Mismatch) { found = append(found, fmt.Sprint(m.Repaired, " ", m.Problem)) })
			require.NoError(t, err)
			return found
		}
		set := func(field string) {
			require.NoError(t, engine.Client(t).HSet(t.Context(), p.Parts[1].LedgerKey(), field, 7).Err())
		}

		set("20000 + ADJUSTMENT orders")
		assert.Equal(t, []string{"false users' points differ from the ledger's closing by -7"}, problems(false))
		assert.Equal(t, []string{"true users' points differ from the ledger's closing by -7"}, problems(true))
		assert.Empty(t, problems(false))
		assert.Contains(t, read(t, p).Lines, ledger.Line{Kind: "CARRIED_OVER", Debited: 7})

		set("stray")
		assert.Equal(t, []string{"false the ledger is damaged in " + p.Parts[1].LedgerKey() + `: "stray" names no line`}, problems(true))
	})
}

func TestVerifyRaisesNoAlarmWhilePointsMove(t *testing.T) {
	t.Parallel()
	p := paying(t, storetest.On(redistest.New(t)))
	moving, stop := context.WithCancel(t.Context())
	var mover sync.WaitGroup
	mover.Go(func() {
		for i := 0; moving.Err() == nil; i++ {
			_, err := p.Store.Adjust(t.Context(), store.Call{Program: "default", UserID: fmt.Sprint(i % 23)}, checkin.Adjustment{Points: i%7 - 3})
			assert.NoError(t, err)
		}
	})
	defer mover.Wait()
	defer stop()
	for range 10 {
		storetest.RequireNoMismatch(t, p.Store)
	}
}
