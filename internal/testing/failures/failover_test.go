//go:build long

package failures

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/livetest"
	"daymark/internal/testing/redistest"
)

// replicated is a topology with a master that can fail over.
type replicated struct {
	site     livetest.Site
	master   *redistest.Server
	replicas []*redistest.Server
	failover func()
}

var replicatedTopologies = map[string]func(*testing.T) replicated{
	"cluster": func(t *testing.T) replicated {
		cluster := redistest.NewCluster(t)
		return replicated{onCluster(cluster), cluster.Masters[0], cluster.Replicas[:1], func() { cluster.Failover(t, 0) }}
	},
	"sentinel": func(t *testing.T) replicated {
		sentinel := redistest.NewSentinel(t)
		return replicated{onSentinel(sentinel), sentinel.Master, sentinel.Replicas, func() { sentinel.Failover(t) }}
	},
}

// cutReplicas leaves a master that serves its clients but cannot be followed.
func cutReplicas(t *testing.T, master *redistest.Server, replicas []*redistest.Server) (mend func()) {
	// A failover puts the dead master in the caller's list.
	replicas = slices.Clone(replicas)
	setPassword := func(password string) {
		for _, replica := range replicas {
			replica.Do(t, "config", "set", "masterauth", password)
		}
	}
	setPassword("wrong")
	master.Do(t, "client", "kill", "type", "replica")
	return func() { setPassword("") }
}

// With -v, this logs how many acknowledged writes each failover lost.
func TestAMasterFailsOver(t *testing.T) {
	begin(t)
	for topology, start := range replicatedTopologies {
		for _, test := range []struct {
			name       string
			cut, waits bool
		}{
			{name: "killed"},
			{name: "cut off and killed", cut: true},
			{name: "cut off and killed, with --wait-replicas", cut: true, waits: true},
		} {
			t.Run(topology+"/"+test.name, func(t *testing.T) {
				t.Parallel()
				redis := start(t)
				site := redis.site
				if test.waits {
					site = site.With("DAYMARK_WAIT_REPLICAS=1")
				}
				server := site.Serve(t)
				load := livetest.StartLoad(t, server)

				began := time.Now()
				mend := func() {}
				if test.cut {
					mend = cutReplicas(t, redis.master, redis.replicas)
					time.Sleep(time.Second)
				}
				if test.cut && !test.waits {
					load.GoesOn()
				}
				redis.failover()
				mend()
				if test.waits {
					// Until it is back, a Cluster's new master has no replica.
					require.NoError(t, redis.master.Restart())
				}
				load.GoesOn()
				load.RodeOut(began)
				redistest.Await(t, "the server is ready", func() bool { return server.Ready(t) })

				switch {
				case test.waits:
					load.Audit(site)
				case test.cut:
					assert.Positive(t, load.Lost(site), "the fault must be one that loses writes")
				default:
					load.Lost(site)
				}
			})
		}
	}
}

func TestAWriteThatNoReplicaHoldsIsNeverAcknowledged(t *testing.T) {
	begin(t)
	sentinel := redistest.NewSentinel(t)
	server := at(sentinel.Master.URL()).With("DAYMARK_WAIT_REPLICAS=2").Serve(t)
	server.Do(t, livetest.SaveRules, nil)
	server.Do(t, `mutation { saveProgram(input: {id: "old"}) { program { id } } }`, nil)
	calls := map[string]string{
		checkInAnn: `{"checkIn": {"status": "ALREADY_CHECKED_IN"}}`,
		`mutation { checkIn(input: {userId: "bob", idempotencyKey: "k"}) { status } }`: `{"checkIn": {"status": "CHECKED_IN"}}`,
		`mutation { deleteProgram(input: {id: "old"}) { deleted } }`:                   `{"deleteProgram": {"deleted": false}}`,
	}

	mend := cutReplicas(t, sentinel.Master, sentinel.Replicas)
	// The second time, the master has the write already.
	for range 2 {
		codes := make(chan string)
		for call := range calls {
			go func() {
				reply, _ := server.Post(call, nil)
				codes <- reply.Code()
			}()
		}
		for range calls {
			assert.Equal(t, "UNAVAILABLE", <-codes)
		}
		assert.Equal(t, 2, server.DailyCount(t, "default", today), "reads go on")
	}
	assert.Contains(t, server.Log(t), "0 replicas confirmed the write, and 2 must")

	mend()
	redistest.Await(t, "the replicas are back", func() bool { return sentinel.Master.Count(t, "connected_slaves") == 2 })
	for call, answer := range calls {
		assert.JSONEq(t, answer, server.Do(t, call, nil))
	}
}

func TestARestoreWaitsForTheReplicasOfEveryMaster(t *testing.T) {
	begin(t)
	cluster := redistest.NewCluster(t)
	site := onCluster(cluster).With("DAYMARK_WAIT_REPLICAS=1")
	file := filepath.Join(t.TempDir(), "backup")
	site.Must(t, "import", logFile(t, history(100, 1)))
	site.Must(t, "backup", file)

	// Not the master with the programs, whose replica is waited for in any case.
	shard := slices.IndexFunc(cluster.Masters, func(master *redistest.Server) bool { return len(master.Keys(t, "*{programs}")) == 0 })
	mend := cutReplicas(t, cluster.Masters[shard], cluster.Replicas[shard:shard+1])
	assert.Contains(t, site.Run(t, "restore", file, "--prefix", "copy").Stderr, "0 replicas confirmed the write")

	mend()
	site.Must(t, "restore", file, "--prefix", "copy")
	assert.Len(t, exported(t, site.With("DAYMARK_PREFIX=copy")), 100)
}
