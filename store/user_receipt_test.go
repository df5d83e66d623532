package store_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/internal/layout"
	"daymark/store/upkeep"
)

func TestAUsersTokenGets500KeysADayOverAllServers(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		servers := []*store.Store{engine.OpenAt(t, "2026-06-01T12:00:00Z"), engine.OpenAt(t, "2026-06-01T12:00:00Z")}
		buy := func(s *store.Store, userID string, key int, fromUser bool) fault.Code {
			_, err := s.BuyFreeze(t.Context(), store.Call{Program: "default", UserID: userID, IdempotencyKey: new(fmt.Sprint(key)), FromUser: fromUser}, nil)
			return fault.CodeOf(err)
		}
		require.Empty(t, buy(servers[0], "ann", -1, true))
		var limited atomic.Int64
		var callers sync.WaitGroup
		for caller := range 10 {
			callers.Go(func() {
				for key := caller; key < 519; key += 10 {
					if buy(servers[caller%2], "ann", key, true) == fault.RateLimited {
						limited.Add(1)
					}
				}
			})
		}
		callers.Wait()
		assert.EqualValues(t, 20, limited.Load())
		assert.Equal(t, 500, countReceipts(t, engine))

		assert.Empty(t, buy(servers[0], "ann", -1, true), "a retry needs no new key")
		assert.Empty(t, buy(servers[0], "ann", 1000, false), "the backend has no such limit")
		assert.Empty(t, buy(servers[0], "bob", 1000, true))
		_, err := servers[0].CheckIn(t.Context(), store.Call{Program: "default", UserID: "ann", FromUser: true}, checkin.Visit{})
		require.NoError(t, err, "a call without a key goes on working")
		assert.Empty(t, buy(engine.OpenAt(t, "2026-06-02T00:00:00Z"), "ann", 1001, true))
	})
}

func countReceipts(t *testing.T, engine storetest.Engine) (count int) {
	raw := engine.Client(t)
	for _, key := range storetest.Keys(t, raw, "*}:receipts") {
		count += int(raw.HLen(t.Context(), key).Val())
	}
	return count
}

// grant gives ann points under a key, and returns her balance.
func grant(t *testing.T, s *store.Store, key string, points int) int {
	t.Helper()
	result, err := s.Adjust(t.Context(), store.Call{Program: "default", UserID: "ann", IdempotencyKey: &key}, checkin.Adjustment{Points: points})
	require.NoError(t, err)
	return result.User.Points
}

func TestNothingThatGuardsAPaymentHasATTLAndAllOfItIsFreed(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		ctx, s, raw := t.Context(), engine.OpenAt(t, "2026-06-01T12:00:00Z"), engine.Client(t)
		for key := range 300 {
			grant(t, s, fmt.Sprint(key), 1)
		}
		require.NoError(t, s.SetClock(storetest.Instant(t, "2026-06-02T00:00:00Z")))
		_, err := s.CheckIn(ctx, store.Call{Program: "default", UserID: "ann", IdempotencyKey: new("later"), FromUser: true}, checkin.Visit{})
		require.NoError(t, err)
		for _, key := range storetest.Keys(t, raw, "*") {
			assert.Negative(t, raw.TTL(ctx, key).Val(), key)
		}
		guards := func() []string {
			return append(storetest.Keys(t, raw, "*}:sent:*"), storetest.Keys(t, raw, "*}:quota:*")...)
		}
		expireAt := func(instant string) {
			require.NoError(t, s.SetClock(storetest.Instant(t, instant)))
			require.NoError(t, upkeep.Expirer{Store: s}.Run(ctx))
		}
		expireAt("2026-06-02T11:59:00Z")
		assert.Equal(t, 301, countReceipts(t, engine))
		assert.Len(t, guards(), 2)

		// Deadlines go by the real clock, so they are moved instead.
		deadlines := storetest.Keys(t, raw, "*}:deadlines")[0]
		for _, name := range raw.ZRange(ctx, deadlines, 0, -1).Val() {
			require.NoError(t, raw.ZIncrBy(ctx, deadlines, -49*60*60, name).Err())
		}
		expireAt("2026-06-02T12:01:00Z")
		assert.Equal(t, 1, countReceipts(t, engine))
		assert.Empty(t, guards())
		assert.Zero(t, raw.Exists(ctx, deadlines).Val())
	})
}

func TestErasingAUserVoidsTheirKeysAtOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, "2026-06-01T12:00:00Z")
		for _, points := range []int{5, 5, 7} {
			assert.Equal(t, points, grant(t, s, "welcome", points))
			assert.Equal(t, points, grant(t, s, "welcome", points), "a key that is used again guards again")
			_, err := s.EraseUser(t.Context(), "default", "ann")
			require.NoError(t, err)
		}
		ids := map[string]bool{}
		feed, _ := storetest.ReadFeed(t, s, nil, 10)
		for _, event := range feed {
			ids[event.ID] = true
		}
		assert.Len(t, ids, 6)
	})
}

func TestAKeyOutlastsAnyLateDaysThatAreSetAfterIt(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s := t.Context(), engine.OpenAt(t, "2026-06-01T12:00:00Z")
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.DailyGoal = new(10) })
		call, visit := store.Call{Program: "default", UserID: "ann", IdempotencyKey: new("run")}, checkin.Visit{At: new(s.Now(ctx)), Amount: new(6)}
		_, err := s.CheckIn(ctx, call, visit)
		require.NoError(t, err)

		require.NoError(t, s.SetClock(storetest.Instant(t, "2026-06-08T23:59:00Z")))
		require.NoError(t, upkeep.Expirer{Store: s}.Run(ctx))
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.LateDays = 7 })
		retry, err := s.CheckIn(ctx, call, visit)
		require.NoError(t, err)
		assert.Equal(t, checkin.StatusProgressed, retry.Status)
	})
}

func TestAnEarlierReleasesReceiptHoldsUntilItsUserIsErased(t *testing.T) {
	for name, text := range map[string]string{
		"layout 1": `{"fingerprint":"` + layout.Digest("5 0") + `","at":"2026-06-01T11:00:00Z","outcome":{"status":"ADJUSTED"}}`,
		"layout 2": fmt.Sprintf("%.8s %x ADJUSTED 0 0", layout.Digest("5 0"), storetest.Instant(t, "2026-06-02T11:00:00Z").UnixMilli()),
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
				ctx, s := t.Context(), engine.OpenAt(t, "2026-06-01T12:00:00Z")
				grant(t, s, "new", 1)
				p, err := s.Program(ctx, "default")
				require.NoError(t, err)
				key := string(p.PartitionOf("ann")) + "r:" + layout.Digest("adjustBalance", "ann", "old")
				require.NoError(t, engine.Client(t).Set(ctx, key, text, time.Hour).Err())

				assert.Equal(t, 1, grant(t, s, "old", 5))
				_, err = s.Adjust(ctx, store.Call{Program: "default", UserID: "ann", IdempotencyKey: new("old")}, checkin.Adjustment{Points: 6})
				assert.Equal(t, fault.IdempotencyConflict, fault.CodeOf(err))
				_, err = s.EraseUser(ctx, "default", "ann")
				require.NoError(t, err)
				assert.Equal(t, 5, grant(t, s, "old", 5))
			})
		})
	}
}

func TestACommitThatArrivesAgainLateDoesNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx := t.Context()
		var last atomic.Pointer[[]any]
		s := engine.OpenHooked(t, func(cmds []redis.Cmder, send func()) {
			send()
			last.Store(new(cmds[len(cmds)-1].Args()))
		})
		storetest.CheckIn(t, s, "ann")
		commit := *last.Load()
		require.Contains(t, commit, "ann")
		// The record is then again as that commit read it.
		_, err := s.EraseUser(ctx, "default", "ann")
		require.NoError(t, err)

		require.NoError(t, engine.Client(t).Do(ctx, commit...).Err())
		user, err := s.User(ctx, "default", "ann")
		require.NoError(t, err)
		assert.Zero(t, user.TotalDays())
	})
}
