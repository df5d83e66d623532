//go:build long

package failures

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/livetest"
	"daymark/internal/testing/redistest"
)

const (
	checkInAnn = `mutation { checkIn(input: {userId: "ann"}) { status } }`
	readFirst  = `{ user(userId: "user-0") { points } }`
)

func TestRedisIsKilledAndRestarted(t *testing.T) {
	begin(t)
	redis := redistest.New(t, "--appendonly", "yes", "--appendfsync", "always")
	site := at(redis.URL())
	server := site.Serve(t)
	load := livetest.StartLoad(t, server)

	for range 3 {
		redis.Kill()
		load.Fails()
		assert.False(t, server.Ready(t))
		quickest := time.Hour
		for range 5 {
			began := time.Now()
			code, _ := server.Refused(t, checkInAnn, nil)
			assert.Equal(t, "UNAVAILABLE", code)
			quickest = min(quickest, time.Since(began))
		}
		assert.Less(t, quickest, 2*time.Second, "a call must not wait for a timeout")

		require.NoError(t, redis.Restart())
		load.GoesOn()
		redistest.Await(t, "the server is ready again", func() bool { return server.Ready(t) })
	}
	load.Audit(site)
}

func TestScriptsAreFlushed(t *testing.T) {
	begin(t)
	redis := redistest.New(t)
	site := at(redis.URL())
	load := livetest.StartLoad(t, site.Serve(t))

	for range 5 {
		redis.Do(t, "script", "flush")
		load.GoesOn()
	}
	load.Audit(site)
	assert.Zero(t, load.Failures())
}

func TestRedisFillsUp(t *testing.T) {
	begin(t)
	redis := redistest.New(t)
	site := at(redis.URL())
	site.Must(t, "import", "--program", "old", logFile(t, history(1, 1)))
	server := site.Serve(t)
	load := livetest.StartLoad(t, server)

	// The limit is reached in the middle of some commit.
	redis.Do(t, "config", "set", "maxmemory", redis.Count(t, "used_memory")+500_000)
	load.Fails()
	// Memory that Redis frees would let a few more writes through.
	redis.Do(t, "config", "set", "maxmemory", 1)

	code, _ := server.Refused(t, checkInAnn, nil)
	assert.Equal(t, "UNAVAILABLE", code)
	assert.JSONEq(t, `{"user": {"points": 1111}}`, server.Do(t, readFirst, nil))
	assert.JSONEq(t, `{"checkIn": {"status": "ALREADY_CHECKED_IN"}}`, server.Do(t, `mutation { checkIn(input: {userId: "user-0"}) { status } }`, nil))
	assert.JSONEq(t, `{"leaderboard": {"entry": {"rank": 1}}}`, server.Do(t, `{ leaderboard { entry(userId: "user-0") { rank } } }`, nil))
	assert.True(t, server.Ready(t), "a server that can read must stay in its load balancer")
	site.Must(t, "verify")
	server.Do(t, `mutation { deleteProgram(input: {id: "old"}) { deleted } }`, nil)
	redistest.Await(t, "a deletion frees memory", func() bool { return len(redis.Keys(t, "*:u:old-0")) == 0 })

	redis.Do(t, "config", "set", "maxmemory", 0)
	load.Audit(site)
}
