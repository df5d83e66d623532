package safety_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/upkeep"
)

func TestARefusalNamesItsCauseAndFixBeforeAnyMigration(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ settings, flags, refusal string }{
		{"--save 60 1", "", "no append-only file and no replica.*\n.*CONFIG SET appendonly yes.*--allow-data-loss"},
		{"--appendonly yes --maxmemory-policy allkeys-lru", "--allow-data-loss", "allkeys-lru.*\n.*CONFIG SET maxmemory-policy noeviction"},
		{"--appendonly yes --rename-command time hidden", "--test-clock=2026-06-10T12:00:00Z", `refuses TIME.*\n.*\+time`},
		{"--appendonly yes --user default on nopass ~* +@all -info", "--allow-data-loss", `refuses INFO.*\n.*\+info`},
	} {
		redis := redistest.New(t, strings.Fields(c.settings)...)
		const old = `{"layout":2,"rules":{"id":"gym","timeZone":"UTC","partitions":1},"generation":"abcdefghij"}`
		redis.Do(t, "hset", "daymark:{programs}", "gym", old)

		output := siteOn(redis).Run(t, append([]string{"serve", "--no-auth", "--listen=127.0.0.1:0"}, strings.Fields(c.flags)...)...)

		assert.Equal(t, 1, output.Code)
		assert.Regexp(t, "^daymark: .*"+c.refusal+".*\n$", output.Stderr)
		assert.Equal(t, old, redis.Do(t, "hget", "daymark:{programs}", "gym").Val())
	}
}

func TestWhatCannotLoseAPaymentServesWithoutAWarning(t *testing.T) {
	t.Parallel()
	redis := redistest.New(t, strings.Fields("--appendonly yes --maxmemory 1gb --maxmemory-policy volatile-lru --rename-command config hidden")...)
	assert.NotContains(t, serve(t, siteOn(redis)).Log(), "WARN")
}

func TestDataThatHasPassedOnceOnlyWarns(t *testing.T) {
	t.Parallel()
	master := redistest.New(t)
	site := siteOn(master)
	assert.Contains(t, serve(t, site, "--allow-data-loss").Log(), "Redis may lose data")
	require.Equal(t, 1, site.Run(t, "serve", "--no-auth", "--listen=127.0.0.1:0").Code, "opting out is no pass")

	replica := redistest.New(t, "--replicaof", "127.0.0.1", fmt.Sprint(master.Port))
	redistest.Await(t, "the replica", func() bool { return master.Count(t, "connected_slaves") == 1 })
	assert.NotContains(t, serve(t, site).Log(), "WARN")

	replica.Kill()
	redistest.Await(t, "its end", func() bool { return master.Count(t, "connected_slaves") == 0 })
	server := serve(t, site)
	assert.Contains(t, server.Log(), "Redis may lose data")
	server.Do(t, checkIn, apitest.Vars{"id": 1})
}

func TestWritesStopWhileRedisEvictsAnyKey(t *testing.T) {
	t.Parallel()
	ctx, redis := t.Context(), redistest.New(t)
	s := storetest.On(redis).Open(t, store.Options{})
	storetest.CheckIn(t, s, "ann")
	under := func(policy string) error {
		redis.Do(t, "config", "set", "maxmemory-policy", policy)
		require.NoError(t, upkeep.EvictionWatcher{Store: s}.Run(ctx))
		_, err := s.User(ctx, "default", "ann")
		require.NoError(t, err)
		_, err = s.CheckIn(ctx, store.Call{Program: "default", UserID: policy}, checkin.Visit{})
		return err
	}
	assert.Equal(t, fault.Unavailable, fault.CodeOf(under("allkeys-lfu")))
	assert.NoError(t, under("volatile-ttl"))
}
