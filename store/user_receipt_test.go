package store_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/testing/storetest"
	"daymark/store"
)

func TestAUsersTokenGets500KeysADayOverAllServers(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		servers := []*store.Store{engine.OpenAt(t, "2026-06-01T12:00:00Z"), engine.OpenAt(t, "2026-06-01T12:00:00Z")}
		buy := func(s *store.Store, userID string, key int, fromUser bool) fault.Code {
			_, err := s.BuyFreeze(t.Context(), store.Call{Program: "default", UserID: userID, IdempotencyKey: new(fmt.Sprint(key)), FromUser: fromUser})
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
		assert.Len(t, storetest.Keys(t, engine.Client(t), "*:r:*"), 500)

		assert.Empty(t, buy(servers[0], "ann", -1, true), "a retry needs no new key")
		assert.Empty(t, buy(servers[0], "ann", 1000, false), "the backend has no such limit")
		assert.Empty(t, buy(servers[0], "bob", 1000, true))
		_, err := servers[0].CheckIn(t.Context(), store.Call{Program: "default", UserID: "ann", FromUser: true}, checkin.Visit{})
		require.NoError(t, err, "a call without a key goes on working")
		assert.Empty(t, buy(engine.OpenAt(t, "2026-06-02T00:00:00Z"), "ann", 1001, true))
	})
}
