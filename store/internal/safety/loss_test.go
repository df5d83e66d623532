package safety_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
)

const checkIn = `mutation($id: ID, $program: ID! = "default") { checkIn(input: {userId: $id, program: $program}) { status } }`

func siteOn(redis *redistest.Server, flags ...string) apitest.Site {
	return apitest.Site{Flags: append([]string{"--redis", redis.URL()}, flags...)}
}

// serve starts a server with the real clock.
func serve(t *testing.T, site apitest.Site, flags ...string) *apitest.Server {
	return apitest.Start(t, slices.Concat([]string{"serve", "--no-auth"}, site.Flags, flags)...)
}

func mustRun(t *testing.T, site apitest.Site, args ...string) string {
	t.Helper()
	output := site.Run(t, args...)
	require.Zero(t, output.Code, output.Stderr)
	return output.Stdout + output.Stderr
}

// backedUp checks 40 users in, and returns the path of their backup.
func backedUp(t *testing.T, site apitest.Site, server *apitest.Server) string {
	for id := range 40 {
		server.Do(t, checkIn, apitest.Vars{"id": id})
	}
	path := filepath.Join(t.TempDir(), "backup")
	mustRun(t, site, "backup", path)
	return path
}

func requireStopped(t *testing.T, site apitest.Site, server *apitest.Server) {
	t.Helper()
	for _, program := range []string{"default", "gym"} {
		code, message := server.Refused(t, checkIn, apitest.Vars{"id": "newcomer", "program": program})
		assert.Equal(t, "UNAVAILABLE", code)
		assert.Contains(t, message, "daymark accept-loss")
	}
	for _, args := range [][]string{{"backup", "-"}, {"backup", filepath.Join(t.TempDir(), "new"), "--force"}, {"import", "-"}} {
		output := site.Pipe(t, "user_id,date\nann,2026-01-01\n", args...)
		assert.Equal(t, 1, output.Code, args)
		assert.Contains(t, output.Stderr, "data has vanished", args)
	}
}

func TestVanishedDataStopsWritesUntilItIsRestored(t *testing.T) {
	t.Parallel()
	redis := redistest.New(t, "--appendonly", "yes")
	site := siteOn(redis)
	server := serve(t, site)
	path := backedUp(t, site, server)

	for round := range 2 {
		redis.Do(t, "flushall")
		for _, read := range []string{`{ user(userId: 1) { points } }`, `{ leaderboard { size } }`, `{ programs { id } }`} {
			code, _ := server.Refused(t, read, nil)
			assert.Equal(t, "UNAVAILABLE", code, "%s would be a wrong answer", read)
		}
		requireStopped(t, site, server)
		later := serve(t, site)
		requireStopped(t, site, later)

		assert.Equal(t, "Restored 40 users in 1 program\n", mustRun(t, site, "restore", path))
		for _, server := range []*apitest.Server{server, later} {
			assert.Contains(t, server.Do(t, checkIn, apitest.Vars{"id": 1}), "ALREADY_CHECKED_IN")
			server.Do(t, `mutation { adjustBalance(input: {userId: 1, points: 1, idempotencyKey: "order"}) { status } }`, nil)
		}
		later.Stop()
		mustRun(t, site, "backup", path)
		assert.Equal(t, round+1, strings.Count(server.Log(), "level=ERROR msg=\"data has vanished"))
	}
}

func TestAnIdleServerMarksALossAndAnOperatorCanAcceptIt(t *testing.T) {
	t.Parallel()
	redis := redistest.New(t, "--appendonly", "yes")
	site := siteOn(redis)
	server := serve(t, site)
	path := backedUp(t, site, server)
	server.Do(t, `mutation { deleteProgram(input: {id: "default", force: true}) { __typename } }`, nil)
	assert.Contains(t, mustRun(t, site, "accept-loss"), "nothing was changed", "a deletion is no accident")

	redis.Do(t, "flushall")
	redistest.Await(t, "the mark", func() bool { return len(redis.Keys(t, "*:lost")) > 0 })
	assert.Contains(t, mustRun(t, site, "accept-loss"), "The loss is accepted")
	assert.Contains(t, server.Do(t, checkIn, apitest.Vars{"id": 1}), `"CHECKED_IN"`)
	assert.Contains(t, mustRun(t, site, "backup", "-"), "Backed up 1 user")
	assert.Contains(t, site.Run(t, "backup", path).Stderr, "came from other data", "the last good backup is still kept")
}

func TestARestoreReplacesWhatAServerWroteWithoutSeeingTheLoss(t *testing.T) {
	t.Parallel()
	redis := redistest.New(t, "--appendonly", "yes")
	site := siteOn(redis)
	server := serve(t, site)
	path := backedUp(t, site, server)

	// This is what a server that starts just after the loss leaves, before another marks it.
	origin := redis.Do(t, "get", "daymark:{programs}:origin").Val()
	server.Stop()
	redis.Do(t, "flushall")
	serve(t, site).Do(t, checkIn, apitest.Vars{"id": "newcomer"})
	redis.Do(t, "set", "daymark:{programs}:lost", origin)

	assert.Contains(t, mustRun(t, site, "restore", path), `Program "default" had lost data`)
	assert.Contains(t, mustRun(t, site, "backup", path), "Backed up 40 users")
}

func TestANamedKeyIsToldOfALossUntilThatIsAccepted(t *testing.T) {
	t.Parallel()
	redis := redistest.New(t, "--appendonly", "yes")
	site := siteOn(redis)
	server := serve(t, site)
	var created struct{ CreateKey struct{ Key string } }
	server.Into(t, &created, `mutation { createKey(input: {name: "backend", role: SERVER}) { key } }`, nil)
	server.Do(t, checkIn, apitest.Vars{"id": 1})
	answer := func() string {
		code, _ := server.As(created.CreateKey.Key).Refused(t, `{ now }`, nil)
		return code
	}

	redis.Do(t, "flushall")
	assert.Equal(t, "UNAVAILABLE", answer())
	mustRun(t, site, "accept-loss")
	assert.Equal(t, "UNAUTHENTICATED", answer())
}

func TestATestClockMarksNothing(t *testing.T) {
	t.Parallel()
	redis := redistest.New(t)
	server := siteOn(redis).ServeAt(t, "2026-06-10T12:00:00Z")
	for range 2 {
		assert.Contains(t, server.Do(t, checkIn, apitest.Vars{"id": 1}), `"CHECKED_IN"`)
		assert.Empty(t, redis.Keys(t, "*:lost"))
		redis.Do(t, "flushall")
	}
}

func TestOneShardThatVanishesIsALoss(t *testing.T) {
	t.Parallel()
	cluster := redistest.NewCluster(t)
	site := siteOn(cluster.Masters[0], "--redis-mode", "cluster")
	server := serve(t, site)
	// One partition lies in the first shard.
	server.Do(t, `mutation { saveProgram(input: {id: "gym", partitions: 1}) { __typename } }`, nil)
	server.Do(t, checkIn, apitest.Vars{"id": "ann", "program": "gym"})
	path := backedUp(t, site, server)
	server.Do(t, checkIn, apitest.Vars{"id": "bob", "program": "gym"})
	shard := cluster.Masters[1]
	if len(shard.Keys(t, "daymark:{programs}")) > 0 {
		shard = cluster.Masters[2]
	}
	lose := func() {
		_, userID, _ := strings.Cut(shard.Keys(t, "*:u:*")[0], "}:u:")
		shard.Do(t, "flushall")
		assert.Contains(t, site.Run(t, "backup", "-").Stderr, "data has vanished", "before any server has seen it")
		code, _ := server.Refused(t, checkIn, apitest.Vars{"id": userID})
		assert.Equal(t, "UNAVAILABLE", code)
		requireStopped(t, site, server)
	}

	lose()
	assert.Regexp(t, `"default" had lost data.*\n.*"gym" is left as it is`, mustRun(t, site, "restore", path))
	assert.Contains(t, mustRun(t, site, "backup", "-"), "Backed up 42 users")

	lose()
	mustRun(t, site, "accept-loss")
	for id := range 40 {
		server.Do(t, checkIn, apitest.Vars{"id": id})
	}
	assert.Contains(t, mustRun(t, site, "backup", "-"), "Backed up 42 users")
	mustRun(t, site, "verify")
}
