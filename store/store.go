// Package store is everything that talks to Redis. A user's record is the
// truth, and every bitmap, count and board is derived from it in the same
// commit. The rules themselves are in internal/checkin.
package store

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/redis/go-redis/v9"

	"daymark/internal/clock"
	"daymark/internal/fault"
)

// Options are a Store's settings. The zero value of each is its default.
type Options struct {
	// Prefix starts every key.
	Prefix  string
	Clock   *clock.Clock
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// ChunkBits is how many users one bitmap holds, a multiple of 8. It is part
	// of the stored layout: only tests change it, to cross chunks cheaply.
	ChunkBits int
}

// Store reads and writes Daymark's data. Any number of them may share one Redis.
type Store struct {
	client redis.UniversalClient
	// cluster is the client again if it is a Cluster's, else nil.
	cluster *redis.ClusterClient
	// failsOver is set if another node can take the place of one that fails.
	failsOver    bool
	waitReplicas int
	// batchers maps a node's client to its *batchers.
	batchers sync.Map
	// downSince is when the calls began to fail, and nil after one that did not.
	downSince atomic.Pointer[time.Time]
	closed    chan struct{}

	prefix    string
	chunkBits int
	clock     *clock.Clock
	log       *slog.Logger
	metrics   metrics

	// programs maps an id to the *Program last read. It may be stale: a user's
	// read checks it against the fence.
	programs  sync.Map
	userLocks userLocks
	// lanes maps a node's address to its *lane.
	lanes sync.Map
	memo  memo
	// clockMoved wakes Upkeep.
	clockMoved chan struct{}
}

// New returns a Store that takes over client, and closes it in Close.
func New(client redis.UniversalClient, options Options) (*Store, error) {
	if strings.ContainsAny(options.Prefix, "{}") {
		return nil, fault.Invalid("--prefix", "must hold no braces, since Redis Cluster places a key by them")
	}
	cluster, _ := client.(*redis.ClusterClient)
	return &Store{
		client:     client,
		cluster:    cluster,
		closed:     make(chan struct{}),
		prefix:     cmp.Or(options.Prefix, "daymark"),
		chunkBits:  cmp.Or(options.ChunkBits, 1_000_000),
		clock:      cmp.Or(options.Clock, &clock.Clock{}),
		log:        cmp.Or(options.Log, slog.Default()),
		metrics:    newMetrics(options.Metrics),
		userLocks:  newUserLocks(),
		memo:       newMemo(),
		clockMoved: make(chan struct{}, 1),
	}, nil
}

// Close ends the connections to Redis.
func (s *Store) Close() error {
	close(s.closed)
	return s.client.Close()
}

// Now returns the instant that ctx's request is answered at.
func (s *Store) Now(ctx context.Context) time.Time { return s.clock.Now(ctx) }

// SetClock moves a test clock forward.
func (s *Store) SetClock(to time.Time) error {
	if err := s.clock.Set(to); err != nil {
		return err
	}
	select {
	case s.clockMoved <- struct{}{}:
	default:
	}
	return nil
}
