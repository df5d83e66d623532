//go:build long

package released

import (
	"context"
	"log/slog"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"daymark/checkin/clock"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/migrate"
)

// migrateUntilKilled lets so many round trips that write get through, and nothing
// after them. It reports whether the migration ended first.
func migrateUntilKilled(t *testing.T, client *redis.Client, writes int64) (ended bool) {
	ctx, kill := context.WithCancel(t.Context())
	defer kill()
	var made atomic.Int64
	client.AddHook(storetest.RoundTripHook(func(cmds []redis.Cmder, send func()) {
		if ctx.Err() != nil {
			for _, cmd := range cmds {
				cmd.SetErr(ctx.Err())
			}
			return
		}
		send()
		wrote := slices.ContainsFunc(cmds, func(cmd redis.Cmder) bool {
			return cmd.Err() == nil && !slices.Contains([]string{"get", "mget", "hget", "hgetall", "hvals", "scan", "exists"}, cmd.Name())
		})
		if wrote && made.Add(1) == writes {
			kill()
		}
	}))
	s, err := store.New(client, store.Options{Clock: clock.StoppedAt(storetest.Instant(t, storyEnd)), Log: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	if err := migrate.Run(ctx, s); ctx.Err() == nil {
		require.NoError(t, err)
	}
	return ctx.Err() == nil
}

func TestAMigrationSurvivesAKillAfterEachWrite(t *testing.T) {
	each(t, inRedis, func(t *testing.T, f *fixture) {
		site, server := f.onRedis(t)
		writes := int64(1)
		for ; !migrateUntilKilled(t, storetest.On(server).Client(t), writes) && !t.Failed(); writes++ {
			next := serve(t, site)
			f.check(t, next)
			next.Stop()
			must(t, site, "verify")

			server.Do(t, "flushall")
			f.load(t, storetest.On(server).Client(t))
		}
		require.Greater(t, writes, int64(5))
	})
}
