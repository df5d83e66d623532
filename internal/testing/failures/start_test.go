//go:build long

package failures

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/redistest"
)

func TestABadConnectionIsOneLineWithoutThePassword(t *testing.T) {
	begin(t)
	locked := redistest.New(t, "--requirepass", "right").Addr()
	plain := redistest.New(t).Addr()
	node := redistest.New(t, "--cluster-enabled", "yes", "--cluster-port", fmt.Sprint(freePort(t))).Addr()
	sentinel := redistest.NewSentinel(t).Watcher.Addr()
	dead := redistest.New(t)
	dead.Kill()
	gone := dead.Addr()

	for _, test := range []struct{ flags, says string }{
		{"--redis redis://:s3cret@" + gone, "cannot use Redis at " + gone + ": dial tcp"},
		{"--redis redis://:s3cret@" + locked, "cannot use Redis at " + locked + ": WRONGPASS"},
		{"--redis redis://" + locked, "cannot use Redis at " + locked + ": NOAUTH"},
		{"--redis redis://:s3cret@" + plain + "/99", "DB index is out of range"},
		{"--redis redis://" + node, "--redis-mode: must be cluster"},
		{"--redis redis://" + sentinel, "--redis-mode: must be sentinel"},
		{"--redis " + plain, "--redis: is not a URL"},
		{"--redis redis://:s3cret%@" + plain, "--redis: is not a URL"},
		{"--redis redis://:1#s3cret@" + plain, "--redis: is not a URL"},
		{"--redis redis://:1?s3cret@" + plain, "--redis: is not a URL"},
		{"--redis redis://" + plain + " --redis redis://" + plain, "--redis: takes one URL"},
		{"--redis redis://" + plain + " --wait-replicas=-1", "--wait-replicas: must be 0 or more"},
		{"--wait-replicas 1", "need --redis"},
		{"--redis-mode cluster", "need --redis"},
		{"--redis-mode ring --redis redis://" + plain, "--redis-mode must be one of"},
		{"--redis-mode cluster --redis redis://:s3cret@" + gone, "cannot use Redis at " + gone + ": dial tcp"},
		{"--redis-mode cluster --redis redis://" + plain, "cluster support disabled"},
		{"--redis-mode cluster --redis redis://" + node + "/3", "a Cluster has only database 0"},
		{"--redis-mode sentinel --redis redis://" + sentinel, "--redis: must name the master"},
		{"--redis-mode sentinel --redis redis://" + sentinel + "?master_name=other&password=s3cret", "no Sentinel knows a master of that master_name"},
		{"--redis-mode sentinel --redis redis://:s3cret@" + gone + "?master_name=m --redis redis://" + plain, "cannot use Redis at " + gone + ", " + plain},
	} {
		output := bare().Run(t, append([]string{"export"}, strings.Fields(test.flags)...)...)
		assert.NotZero(t, output.Code, test.flags)
		assert.Contains(t, output.Stderr, test.says, test.flags)
		assert.Equal(t, 1, strings.Count(output.Stderr, "\n"), output.Stderr)
		assert.NotContains(t, output.Stderr, "s3cret")
	}
}

func freePort(t *testing.T) int {
	port, err := redistest.FreePort()
	require.NoError(t, err)
	return port
}

func TestAServerWithAWrongClockIsNotReady(t *testing.T) {
	begin(t)
	// A real Redis cannot be given another time than the machine's.
	redis := miniredis.RunT(t)
	url := "redis://" + redis.Addr()
	server, stopped := bare().With("DAYMARK_REDIS="+url).Serve(t, "--allow-data-loss"), at(url).Serve(t)

	for _, skew := range []time.Duration{time.Hour, -time.Minute} {
		redis.SetTime(time.Now().Add(skew))
		status, body := server.Get(t, "/readyz")
		assert.Equal(t, http.StatusServiceUnavailable, status)
		assert.Contains(t, body, "this server's clock is")
		assert.True(t, stopped.Ready(t), "a test clock is exempt")

		redis.SetTime(time.Time{})
		assert.True(t, server.Ready(t))
	}
}
