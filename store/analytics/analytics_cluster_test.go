package analytics_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin/clock"
	"daymark/checkin/fault"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
)

func TestAnalyticsOnACluster(t *testing.T) {
	cluster := redistest.NewCluster(t)
	open := func() *store.Store {
		s, err := store.Open(t.Context(), store.Connection{URLs: []string{cluster.Masters[0].URL()}, Mode: store.Cluster},
			store.Options{ChunkBits: 8, Clock: clock.StoppedAt(storetest.Instant(t, audienceNow))})
		require.NoError(t, err)
		t.Cleanup(func() { _ = s.Close() })
		return s
	}
	s := open()
	m := checkAgainstSetArithmetic(t, 1, open(), s, 3)

	from, to := cluster.Masters[0], cluster.Masters[1]
	cluster.MoveSlot(t, slices.Min(from.Keys(t, "*:everyone:0")), from, to, func() {
		// Neither node has all the days, and a part of them must not pass for the whole.
		a := analyticsOf(t, s, "p1")
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		_, err := a.ActiveUsers(ctx, m.earliest, m.today)
		assert.Equal(t, fault.Unavailable, fault.CodeOf(err), err)
	})
	m.checkAnalytics(t, 2, s, "p1")
	for _, node := range cluster.Nodes() {
		assert.Empty(t, node.Keys(t, "*:scratch:*"))
	}
}
