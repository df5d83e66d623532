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
	client    redis.UniversalClient
	batcher   *batcher
	prefix    string
	chunkBits int
	clock     *clock.Clock
	log       *slog.Logger
	metrics   metrics

	// programs maps an id to the *Program last read. It may be stale: a user's
	// read checks it against the fence.
	programs sync.Map
	turns    turns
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
	return &Store{
		client:     client,
		batcher:    newBatcher(client),
		prefix:     cmp.Or(options.Prefix, "daymark"),
		chunkBits:  cmp.Or(options.ChunkBits, 1_000_000),
		clock:      cmp.Or(options.Clock, &clock.Clock{}),
		log:        cmp.Or(options.Log, slog.Default()),
		metrics:    newMetrics(options.Metrics),
		turns:      newTurns(),
		memo:       newMemo(),
		clockMoved: make(chan struct{}, 1),
	}, nil
}

// Close ends the connections to Redis.
func (s *Store) Close() error {
	s.batcher.close()
	return s.client.Close()
}

// Ready returns why Redis cannot serve, or nil.
func (s *Store) Ready(ctx context.Context) error {
	return s.pipeline(ctx, func(pipe redis.Pipeliner) { pipe.Ping(ctx) })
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
