package store_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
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
		require.NoError(t, s.WatchOrigin(ctx))
		assert.Empty(t, storetest.Keys(t, engine.Client(t), "*"))

		storetest.CheckIn(t, s, "ann")
		after, err := s.Program(ctx, "default")
		require.NoError(t, err)
		assert.Equal(t, before.Revision(), after.Revision(), "the rules have not changed")
		feed, _ := storetest.ReadFeed(t, s, cursor, 10)
		assert.Len(t, feed, 1)
	})
}

func TestAServerReportsDataThatVanishes(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		var log strings.Builder
		ctx, metrics := t.Context(), prometheus.NewRegistry()
		s := engine.Open(t, store.Options{Metrics: metrics, Log: slog.New(slog.NewTextHandler(&log, nil))})
		losses := func() (count float64) {
			require.NoError(t, s.WatchOrigin(ctx))
			families, err := metrics.Gather()
			require.NoError(t, err)
			for _, family := range families {
				if family.GetName() == "daymark_data_losses_total" {
					count = family.GetMetric()[0].GetCounter().GetValue()
				}
			}
			return count
		}
		storetest.CheckIn(t, s, "ann")
		_, err := s.DeleteProgram(ctx, "default")
		require.NoError(t, err)
		assert.Zero(t, losses(), "a deletion is no accident")

		require.NoError(t, engine.Client(t).FlushAll(ctx).Err())
		assert.EqualValues(t, 1, losses())
		assert.Regexp(t, "ERROR.*vanished", log.String())
		storetest.CheckIn(t, s, "bob")
		assert.EqualValues(t, 1, losses())

		require.NoError(t, engine.Client(t).FlushAll(ctx).Err())
		storetest.CheckIn(t, s, "cat")
		assert.EqualValues(t, 2, losses(), "also if new users come before anyone looks")
	})
}

func TestASettingOfALaterReleaseIsNeverDropped(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s, raw := t.Context(), engine.Open(t, store.Options{}), engine.Client(t)
		storetest.SaveProgram(t, s, "default", func(*checkin.Program) {})
		// The empty name is past today's limits too.
		later := strings.Replace(raw.HGet(ctx, "daymark:{programs}", "default").Val(), `"name":"default"`, `"name":"","mascot":"owl"`, 1)
		require.NoError(t, raw.HSet(ctx, "daymark:{programs}", "default", later).Err())

		storetest.CheckIn(t, engine.Open(t, store.Options{}), "ann")
		_, err := s.SaveProgram(ctx, "default", func(p *checkin.Program) { p.Name = "Renamed" })
		require.ErrorContains(t, err, "mascot")
		assert.Equal(t, later, raw.HGet(ctx, "daymark:{programs}", "default").Val())
	})
}
