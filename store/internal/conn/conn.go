// Package conn is how the store reaches Redis: clients, shared round trips,
// retries, replicas, scans and scripts. It does not know what the keys hold.
package conn

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/layout"
)

// Conn sends commands to one Redis, a Cluster, or the master that Sentinels name.
type Conn struct {
	client client
	// cluster is the client again if it is a Cluster's, else nil.
	cluster   *redis.ClusterClient
	keys      layout.Keys
	log       *slog.Logger
	testClock bool
	clock     clockGuard
	allow     func(context.Context) error
	// failsOver is set if another node can take the place of one that fails.
	failsOver    bool
	waitReplicas int
	// waitRefused is set while Redis does not let this client use WAIT.
	waitRefused atomic.Bool
	// sharded is set once a single endpoint has refused a script that spans partitions.
	sharded atomic.Bool
	// batchers maps a node's client to its *batchers.
	batchers sync.Map
	// throttles maps a node's address to its *Throttle.
	throttles sync.Map
	// downSince is when the calls began to fail, and nil after one that did not.
	downSince atomic.Pointer[time.Time]
	closed    chan struct{}
}

// target is what commands are sent to: one node, or a Cluster.
type target interface {
	Pipeline() redis.Pipeliner
	Scan(ctx context.Context, cursor uint64, match string, count int64) *redis.ScanCmd
}

type client interface {
	target
	io.Closer
}

// Options are what a Conn needs to know of its store.
type Options struct {
	Keys layout.Keys
	Log  *slog.Logger
	// TestClock is set if the store does not go by this machine's clock.
	TestClock bool
	// AllowWrite is asked before each write.
	AllowWrite func(context.Context) error
}

// New returns a Conn that takes over client, and closes it in Close.
func New(client redis.UniversalClient, options Options) *Conn { return newConn(client, options) }

func newConn(client client, options Options) *Conn {
	cluster, _ := client.(*redis.ClusterClient)
	return &Conn{
		client: client, cluster: cluster, keys: options.Keys, log: options.Log, testClock: options.TestClock,
		allow: options.AllowWrite, closed: make(chan struct{}),
	}
}

// Close ends the connections to Redis.
func (c *Conn) Close() error {
	close(c.closed)
	return c.client.Close()
}
