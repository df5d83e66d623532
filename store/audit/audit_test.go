package audit_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/audit"
)

func grant(t *testing.T, s *store.Store, actor, userID string) {
	ctx := store.WithAct(t.Context(), store.Act{Actor: actor, Action: "adjustBalance", Detail: `{"points":1}`, Audited: true})
	_, err := s.Adjust(ctx, store.Call{Program: "default", UserID: userID, IdempotencyKey: new(fmt.Sprint(time.Now().UnixNano()))}, checkin.Adjustment{Points: 1})
	require.NoError(t, err)
}

// users returns the user of each entry that passes, over all pages.
func users(t *testing.T, s *store.Store, filter audit.Filter, first int) (ids []string) {
	for after := (*string)(nil); ; {
		page, err := audit.Read(t.Context(), s, filter, first, after)
		require.NoError(t, err)
		for _, entry := range page.Nodes {
			if entry.UserID == nil {
				entry.UserID = new("erased")
			}
			ids = append(ids, *entry.UserID)
		}
		if after = page.PageInfo.EndCursor; !page.PageInfo.HasNextPage {
			return ids
		}
	}
}

func TestEntriesAreKeptFor400Days(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s, client := engine.OpenAt(t, "2026-01-01T00:00:00Z"), engine.Client(t)
		start := s.Now(t.Context())
		grant(t, s, "boss", "ann")
		require.NoError(t, s.SetClock(start.AddDate(0, 0, 1)))
		grant(t, s, "boss", "bob")

		for age, want := range [][]string{{"bob", "ann"}, {"bob"}, nil} {
			require.NoError(t, s.SetClock(start.AddDate(0, 0, 400+age)))
			assert.Equal(t, want, users(t, s, audit.Filter{}, 10))
			require.NoError(t, audit.Trimmer{Store: s}.Run(t.Context()))
			assert.Equal(t, want, users(t, s, audit.Filter{}, 10))
		}
		assert.Empty(t, storetest.Keys(t, client, "*:audit:*"))
	})
}

func TestPagesHoldEachEntryOnceOnACluster(t *testing.T) {
	cluster := redistest.NewCluster(t)
	s, err := store.Open(t.Context(), store.Connection{URLs: []string{cluster.Masters[0].URL()}, Mode: store.Cluster}, store.Options{})
	require.NoError(t, err)
	defer s.Close()
	var want []string
	grant(t, s, "rare", "ann")
	for i := range 120 {
		grant(t, s, "boss", fmt.Sprint(i))
		grant(t, s, "boss", "ann")
		want = append([]string{"erased", fmt.Sprint(i)}, want...)
	}

	assert.Equal(t, []string{"ann"}, users(t, s, audit.Filter{UserID: new("ann"), Actor: new("rare")}, 1), "it lies beyond one page's search")
	_, err = audit.EraseUser(t.Context(), s, "default", "ann")
	require.NoError(t, err)

	for _, first := range []int{7, 100} {
		assert.Equal(t, append(want, "erased"), users(t, s, audit.Filter{}, first))
	}
}

func TestACursorSaysNothingOfOtherProgramsEntries(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, "2026-01-01T00:00:00Z")
		grant(t, s, "boss", "ann")
		read := func(userID string) *audit.Page {
			page, err := audit.Read(t.Context(), s, audit.Filter{Programs: []string{"gym"}, UserID: &userID}, 10, nil)
			require.NoError(t, err)
			return page
		}
		assert.Equal(t, read("nobody"), read("ann"))
	})
}

func TestErasingReachesEntriesFromOtherPartitionings(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, "2026-01-01T00:00:00Z")
		for _, partitions := range []int{1, 5, 64} {
			_, err := s.DeleteProgram(t.Context(), "default")
			require.NoError(t, err)
			_, err = s.SaveProgram(t.Context(), "default", func(p *checkin.Program) { p.Partitions = partitions })
			require.NoError(t, err)
			grant(t, s, "boss", "ann")
		}
		_, err := audit.EraseUser(t.Context(), s, "default", "ann")
		require.NoError(t, err)
		assert.Equal(t, []string{"erased", "erased", "erased"}, users(t, s, audit.Filter{}, 10))
	})
}

func TestErasingWaitsForNoOtherUsersMaster(t *testing.T) {
	cluster := redistest.NewCluster(t)
	s, err := store.Open(t.Context(), store.Connection{URLs: []string{cluster.Masters[0].URL()}, Mode: store.Cluster}, store.Options{})
	require.NoError(t, err)
	defer s.Close()
	grant(t, s, "boss", "ann")
	other := cluster.Masters[slices.IndexFunc(cluster.Masters, func(master *redistest.Server) bool {
		return len(master.Keys(t, "*{programs}"))+len(master.Keys(t, "*:u:ann")) == 0
	})]
	other.Do(t, "client", "pause", time.Hour.Milliseconds())

	erased, err := audit.EraseUser(t.Context(), s, "default", "ann")
	require.NoError(t, err)
	assert.True(t, erased)
}

// Nobody repeats an erasure once the user is seen to be gone, so a kill then must leave nothing.
func TestAUserWhoIsGoneHasLeftTheAudit(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, storetest.HookedInstant)
		grant(t, s, "boss", "ann")
		timesGone := 0
		eraser := engine.OpenHooked(t, func(_ []redis.Cmder, send func()) {
			send()
			if ann, err := s.User(t.Context(), "default", "ann"); err == nil && ann.WrittenAt.IsZero() {
				timesGone++
				assert.Equal(t, []string{"erased"}, users(t, s, audit.Filter{}, 10))
			}
		})
		_, err := audit.EraseUser(t.Context(), eraser, "default", "ann")
		require.NoError(t, err)
		assert.Positive(t, timesGone)
	})
}
