package transfer_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/transfer"
	"daymark/store/upkeep"
)

func reload(t *testing.T, s *store.Store, programID, generation string) (*transfer.Loader, error) {
	return transfer.LoadArchived(t.Context(), s, transfer.Program{Rules: checkin.NewProgram(programID), Generation: generation})
}

func TestAPublishedGenerationIsNeverFreed(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		const trash, generation = "daymark:{programs}:trash", "abcdefghij"
		ctx, s, raw := t.Context(), engine.OpenAt(t, "2026-05-01T10:00:00Z"), engine.Client(t)
		loader, err := reload(t, s, "default", generation)
		require.NoError(t, err)
		require.Contains(t, raw.ZRange(ctx, trash, 0, -1).Val(), generation)
		require.NoError(t, loader.Publish(ctx))
		storetest.CheckIn(t, s, "ann")

		require.NoError(t, loader.Renew(ctx))
		assert.NotContains(t, raw.ZRange(ctx, trash, 0, -1).Val(), generation, "after a late renewal")

		require.NoError(t, raw.ZAdd(ctx, trash, redis.Z{Member: generation}).Err())
		require.NoError(t, upkeep.Trash{Store: s}.Run(ctx))
		assert.NotContains(t, raw.ZRange(ctx, trash, 0, -1).Val(), generation)

		published, err := loader.Abandon(ctx)
		require.NoError(t, err)
		assert.True(t, published)
		assert.Len(t, raw.Keys(ctx, "*:u:ann").Val(), 1)
	})
}

// loadEvents loads a program that has two events and nothing else.
func loadEvents(t *testing.T, s *store.Store) error {
	t.Helper()
	loader, err := reload(t, s, "gym", "abcdefghij")
	require.NoError(t, err)
	for i := range 2 {
		entry := transfer.Key{Name: "events", EntryID: fmt.Sprint("1-", i), Fields: []string{"e", "x"}}
		require.NoError(t, loader.AddKey(t.Context(), entry))
	}
	return loader.Finish(t.Context())
}

func TestLoadedEventsCanBeSentTwice(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		require.NoError(t, loadEvents(t, engine.OpenHooked(t, func(cmds []redis.Cmder, send func()) {
			if send(); slices.ContainsFunc(cmds, func(cmd redis.Cmder) bool { return cmd.Name() == "xadd" }) {
				send()
			}
		})))
		ctx, raw := t.Context(), engine.Client(t)
		assert.EqualValues(t, 2, raw.XLen(ctx, raw.Keys(ctx, "*:events").Val()[0]).Val())
	})
}

func TestLoadedEventsWaitForReplicas(t *testing.T) {
	t.Parallel()
	server := redistest.New(t)
	// With no replica, the default program has to be there already.
	storetest.CheckIn(t, storetest.On(server).Open(t, store.Options{}), "ann")
	s, err := store.Open(t.Context(), store.Connection{URLs: []string{server.URL()}, Mode: store.Standalone, WaitReplicas: 1}, store.Options{})
	require.NoError(t, err)
	defer s.Close()
	assert.ErrorContains(t, loadEvents(t, s), "and 1 must")
}
