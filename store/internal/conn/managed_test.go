package conn_test

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
)

const now = "2026-06-10T12:00:00Z"

func readiness(t *testing.T, server *apitest.Server) string {
	response, err := http.Get(server.URL + "/readyz")
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return strings.TrimSpace(string(body))
}

func newPair(t *testing.T, args ...string) (master, replica *redistest.Server) {
	args = append(args, "--repl-diskless-sync", "no")
	master, replica = redistest.New(t, args...), redistest.New(t, args...)
	replica.Do(t, "replicaof", "127.0.0.1", master.Port)
	redistest.Await(t, "the replica is in step", func() bool { return replica.Info(t, "master_link_status") == "up" })
	return master, replica
}

func TestAFailoverBehindOneAddressFailsNoCall(t *testing.T) {
	master, replica := newPair(t)
	endpoint := newEndpoint(t, master)
	server := siteAt(endpoint.url).ServeAt(t, now)
	checkInCrowd := func(first int) {
		var calls sync.WaitGroup
		for i := range 40 {
			calls.Go(func() {
				reply, err := server.Post(checkIn, apitest.Vars{"id": first + i})
				assert.NoError(t, err)
				assert.Empty(t, reply.Errors)
			})
		}
		calls.Wait()
	}
	checkInCrowd(0)

	master.Do(t, "failover")
	redistest.Await(t, "the two have changed places", func() bool {
		return replica.Info(t, "role") == "master" && master.Info(t, "master_failover_state") == "no-failover"
	})
	endpoint.behind.Store(replica)

	checkInCrowd(40)
	assert.JSONEq(t, `{"dailyCount": 80}`, server.Do(t, `{ dailyCount }`, nil))
	assert.Equal(t, "ok", readiness(t, server))
}

func TestAReplicaIsNeverReady(t *testing.T) {
	master, replica := newPair(t)
	endpoint := newEndpoint(t, replica)
	server := siteAt(endpoint.url).ServeAt(t, now)

	assert.Contains(t, readiness(t, server), "not ready: this Redis is a replica")

	endpoint.behind.Store(master)
	redistest.Await(t, "the server finds the master without a write", func() bool { return readiness(t, server) == "ok" })
}

func TestWaitingForReplicasNeedsWAIT(t *testing.T) {
	master, _ := newPair(t)
	master.Do(t, "acl", "setuser", "default", "-wait")
	server := siteAt(master.URL(), "--wait-replicas", "1").ServeAt(t, now)

	assert.Contains(t, readiness(t, server), "not ready: Redis refuses WAIT")
	code, message := server.Refused(t, checkIn, apitest.Vars{"id": "ann"})
	assert.Equal(t, "UNAVAILABLE", code)
	assert.Contains(t, message, "Redis refuses WAIT")
	assert.Empty(t, master.Keys(t, "*:u:ann"), "nothing was committed")

	master.Do(t, "acl", "setuser", "default", "+wait")
	server.Do(t, checkIn, apitest.Vars{"id": "ann"})
	assert.Equal(t, "ok", readiness(t, server))
}

func TestWarningsAtTheStart(t *testing.T) {
	redis := redistest.New(t)

	log := siteAt(redis.URL()+"?read_timeout=30s&pool_size=5").ServeAt(t, now).Log()

	assert.Regexp(t, "no effect.*options=read_timeout\n", log)
}

func TestTheDocumentedUserOfASentinel(t *testing.T) {
	page, err := os.ReadFile("../../../docs/operations.md")
	require.NoError(t, err)
	var command []any
	for word := range strings.FieldsSeq(regexp.MustCompile("ACL SETUSER [^`]+sentinel\\|[^`]+").FindString(string(page))) {
		command = append(command, word)
	}
	require.Contains(t, command, ">PASSWORD")
	sentinel := redistest.NewSentinel(t)
	sentinel.Watcher.Do(t, command...)
	sentinel.Master.Do(t, "acl", "setuser", "daymark", "on", ">PASSWORD", "~*", "+@all")

	url := strings.Replace(sentinel.URL(), "//", "//daymark:PASSWORD@", 1)
	siteAt(url, "--redis-mode", "sentinel").ServeAt(t, now).Do(t, checkIn, apitest.Vars{"id": "ann"})

	redistest.Await(t, "the server listens for a failover", func() bool {
		return regexp.MustCompile(` sub=2 .* user=daymark `).MatchString(sentinel.Watcher.Do(t, "client", "list").Val().(string))
	})
	assert.Empty(t, sentinel.Watcher.Do(t, "acl", "log").Val())
}
