package store_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/internal/layout"
)

var annsCall = store.Call{Program: "default", UserID: "ann"}

func TestReferencesInAndBesideTheRecordApplyOnceUntilTheirUserIsErased(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s := t.Context(), engine.OpenAt(t, storetest.HookedInstant)
		for range 2 {
			for n := 1; n <= layout.ReferencesInRecord+2; n++ {
				order := checkin.Adjustment{Points: 10, Reference: new(fmt.Sprint("order ", n))}
				var retries sync.WaitGroup
				for range 4 {
					retries.Go(func() {
						if paid, err := s.Adjust(ctx, annsCall, order); assert.NoError(t, err) {
							assert.Equal(t, 10*n, paid.User.Points)
						}
					})
				}
				retries.Wait()
				order.Points++
				_, err := s.Adjust(ctx, annsCall, order)
				assert.Equal(t, fault.IdempotencyConflict, fault.CodeOf(err))
				assert.Len(t, storetest.Keys(t, engine.Client(t), "*:refs:*"), min(1, max(0, n-layout.ReferencesInRecord)))
			}
			_, err := s.EraseUser(ctx, "default", "ann")
			require.NoError(t, err)
		}
	})
}
