package conn_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
)

const boardAndTable = `{
	leaderboard { size entries { nodes { rank } } }
	standings(contest: "weekly") { size entry(userId: "2") { rank } }
}`

func readBoardsAt(t *testing.T, url string) *apitest.Server {
	server := siteAt(url).ServeAt(t, now)
	server.Do(t, `mutation { saveProgram(input: {id: "default", contests: [{key: "weekly"}]}) { program { id } } }`, nil)
	for id := range 3 {
		server.Do(t, checkIn, apitest.Vars{"id": id})
	}
	assert.JSONEq(t, `{
		"leaderboard": {"size": 3, "entries": {"nodes": [{"rank": 1}, {"rank": 1}, {"rank": 1}]}},
		"standings": {"size": 3, "entry": {"rank": 3}}
	}`, server.Do(t, boardAndTable, nil))
	return server
}

// Behind the endpoint is one node of a Cluster that has every slot, so the refusals are Redis's own.
func TestBoardsBehindOneEndpointThatShards(t *testing.T) {
	port, err := redistest.FreePort()
	require.NoError(t, err)
	redis := redistest.New(t, "--cluster-enabled", "yes", "--cluster-port", strconv.Itoa(port))
	redis.Do(t, "cluster", "addslotsrange", 0, 16383)
	redistest.Await(t, "the node serves", func() bool {
		return strings.Contains(redis.Do(t, "cluster", "info").Val().(string), "cluster_state:ok")
	})
	endpoint := newEndpoint(t, redis)
	endpoint.hidesMode.Store(true)

	server := readBoardsAt(t, endpoint.url)
	refusals := redis.Info(t, "errorstat_CROSSSLOT")
	assert.NotEmpty(t, refusals)
	server.Do(t, boardAndTable, nil)
	assert.Equal(t, refusals, redis.Info(t, "errorstat_CROSSSLOT"), "the server has learned")
}

func TestOneScriptReadsAllPartitionsOfAPlainRedis(t *testing.T) {
	redis := redistest.New(t)
	server := readBoardsAt(t, redis.URL())
	redis.Do(t, "config", "set", "slowlog-log-slower-than", 0, "slowlog-max-len", 10_000)
	server.Do(t, `{ leaderboard { size } }`, nil)
	assert.Regexp(t, `evalsha \w+ 32 `, redis.Do(t, "slowlog", "get", -1).String(), "two keys for each of 16 partitions")
}
