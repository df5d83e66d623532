//go:build long

package failures

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"daymark/internal/testing/livetest"
	"daymark/internal/testing/redistest"
)

func TestUsersSpreadOverAClusterAndItIsResharded(t *testing.T) {
	begin(t)
	for _, replicas := range []string{"0", "1"} {
		t.Run("--wait-replicas "+replicas, func(t *testing.T) {
			t.Parallel()
			cluster := redistest.NewCluster(t)
			site := onCluster(cluster).With("DAYMARK_WAIT_REPLICAS=" + replicas)
			load := livetest.StartLoad(t, site.Serve(t))
			load.GoesOn()
			for _, master := range cluster.Masters {
				assert.InDelta(t, 16./3, len(master.Keys(t, "*:fence")), 1.5, "partitions on a master")
			}

			from, to := cluster.Masters[0], cluster.Masters[2]
			for _, fence := range from.Keys(t, "*:fence")[:3] {
				began := time.Now()
				refused := refusals(t, from)
				cluster.MoveSlot(t, fence, from, to, func() {
					redistest.Await(t, "a command meets the move", func() bool { return refusals(t, from) != refused })
				})
				load.GoesOn()
				load.RodeOut(began)
			}
			load.Audit(site)
		})
	}
}

func refusals(t *testing.T, node *redistest.Server) string {
	return node.Info(t, "errorstat_TRYAGAIN") + node.Info(t, "errorstat_ASK")
}

func TestAMasterThatHangsHoldsUpOnlyItsOwnUsers(t *testing.T) {
	begin(t)
	cluster := redistest.NewCluster(t)
	site := onCluster(cluster)
	server := site.Serve(t)
	load := livetest.StartLoad(t, server)
	// The worst one to hang is the one with the keys that all programs share.
	shard := slices.IndexFunc(cluster.Masters, func(master *redistest.Server) bool { return len(master.Keys(t, "*{programs}")) > 0 })
	hung, sound := cluster.Masters[shard], cluster.Masters[(shard+1)%len(cluster.Masters)]
	_, neighbour, _ := strings.Cut(sound.Keys(t, "*}:u:*")[0], "}:u:")

	hung.Do(t, "client", "pause", time.Hour.Milliseconds(), "write")
	redistest.Await(t, "the clients are stuck", func() bool { return hung.Count(t, "blocked_clients") >= 2 })
	// Behind the hung master's batches, each of these would take two seconds.
	began := time.Now()
	for i := range 30 {
		server.Do(t, fmt.Sprintf(`mutation { updateUser(input: {userId: %q, displayName: "Name %d"}) { user { id } } }`, neighbour, i), nil)
	}
	assert.Less(t, time.Since(began), 15*time.Second)

	hung.Do(t, "client", "unpause")
	load.Audit(site)
}
