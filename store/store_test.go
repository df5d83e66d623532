package store_test

import (
	"testing"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/storetest"
	"daymark/store"
)

func TestReadingStoresNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s := t.Context(), engine.OpenAt(t, storetest.HookedInstant)
		before, err := s.Program(ctx, "default")
		require.NoError(t, err)
		_, err = s.User(ctx, "default", "ann")
		require.NoError(t, err)
		_, err = s.EraseUser(ctx, "default", "ann")
		require.NoError(t, err)
		_, cursor := storetest.ReadFeed(t, s, nil, 10)
		assert.Zero(t, storetest.BoardSize(t, s, checkin.ByCurrentStreak))
		storetest.RequireNoMismatch(t, s)
		require.NoError(t, storetest.Sweep(ctx, s))
		require.NoError(t, s.Safety.CheckData(ctx))
		assert.Empty(t, storetest.Keys(t, engine.Client(t), "*"))

		storetest.CheckIn(t, s, "ann")
		after, err := s.Program(ctx, "default")
		require.NoError(t, err)
		assert.Equal(t, before.Revision(), after.Revision(), "the rules have not changed")
		feed, _ := storetest.ReadFeed(t, s, cursor, 10)
		assert.Len(t, feed, 1)
	})
}

func TestALossIsCountedOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s := t.Context(), engine.Open(t, store.Options{})
		storetest.CheckIn(t, s, "ann")
		require.NoError(t, engine.Client(t).FlushAll(ctx).Err())
		for range 2 {
			assert.ErrorContains(t, s.Safety.CheckData(ctx), "vanished")
		}
		assert.EqualValues(t, 1, testutil.ToFloat64(s.Safety.Losses))
	})
}
