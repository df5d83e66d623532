package ledger_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/backup"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/internal/layout"
	"daymark/store/ledger"
)

// book writes a credit and a debit of the same points, so the ledger still agrees with the users.
func book(t *testing.T, p *store.Program, credited, debited days.Day, points int64) {
	part := p.Parts[points%2]
	require.NoError(t, p.Store.Redis.Pipeline(t.Context(), func(pipe redis.Pipeliner) {
		pipe.HIncrBy(t.Context(), part.LedgerKey(), layout.LedgerField{Day: credited, Kind: checkin.LedgerAdjustment, Category: fmt.Sprint(points % 3)}.String(), points)
		pipe.HIncrBy(t.Context(), part.LedgerKey(), layout.LedgerField{Day: debited, Kind: checkin.LedgerExpiry, Debit: true}.String(), points)
	}))
}

func TestFilingChangesNoAnswer(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, p, random := t.Context(), paying(t, engine), rand.New(rand.NewPCG(1, 1))
		someDay := func() days.Day { return p.Today(ctx) - days.Day(random.IntN(120)) }
		march := days.MonthOf(days.Date(2026, 3, 1))
		ranges := []days.Range{march, {From: march.From, To: march.From}, {From: march.To, To: march.To}, {From: march.From + 1, To: march.To - 1}}
		for range 10 {
			from := someDay()
			ranges = append(ranges, days.Range{From: from, To: from + days.Day(random.IntN(70))})
		}
		answers := func(p *store.Program) (all []*ledger.Ledger) {
			for _, dates := range ranges {
				answer, err := ledger.Read(ctx, p, dates)
				require.NoError(t, err)
				all = append(all, answer)
			}
			return all
		}

		// The second round books late, into months that are filed.
		for range 2 {
			for range 150 {
				book(t, p, someDay(), someDay(), 1+random.Int64N(100))
			}
			want := answers(p)
			size, err := ledger.Size(ctx, p)
			require.NoError(t, err)
			var servers sync.WaitGroup
			for range 2 {
				servers.Go(func() { assert.NoError(t, ledger.Filer{Store: p.Store}.Run(ctx)) })
			}
			servers.Wait()
			assert.Equal(t, want, answers(p))
			filedSize, err := ledger.Size(ctx, p)
			require.NoError(t, err)
			assert.Less(t, filedSize, size*2/3)
		}
		storetest.RequireNoMismatch(t, p.Store)

		saved, err := backup.OpenStore(ctx, p.Store)
		require.NoError(t, err)
		defer saved.Close()
		other := engine.Open(t, store.Options{Prefix: "restored"})
		_, err = saved.Restore(ctx, other, backup.Choices{Partitions: 3})
		require.NoError(t, err)
		restored, err := other.Program(ctx, "default")
		require.NoError(t, err)
		assert.Equal(t, answers(p), answers(restored))
	})
}

func TestAReadThatAFilingInterruptsStartsAgain(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, p, day := t.Context(), paying(t, engine), days.Date(2026, 3, 10)
		book(t, p, day, day+1, 8)
		file := sync.OnceFunc(func() { assert.NoError(t, ledger.Filer{Store: p.Store}.Run(ctx)) })
		interrupted, err := engine.OpenHooked(t, func(cmds []redis.Cmder, send func()) {
			if send(); cmds[0].Name() == "hscan" {
				file()
			}
		}).Program(ctx, "default")
		require.NoError(t, err)
		answer, err := ledger.Read(ctx, interrupted, days.Range{From: day, To: day})
		require.NoError(t, err)
		assert.Equal(t, &ledger.Ledger{Closing: 8, Lines: []ledger.Line{{Kind: "ADJUSTMENT", Category: new("2"), Credited: 8}}}, answer)
	})
}
