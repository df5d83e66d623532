// Package store keeps programs and users in Redis. A user's record is the truth,
// and every bitmap, count and board is derived from it in the same commit. The
// rules themselves are in checkin, and the packages below this one read
// what it writes.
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

	"daymark/checkin/clock"
	"daymark/store/internal/commit"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
	"daymark/store/internal/safety"
	"daymark/store/internal/tables"
)

// DefaultPrefix starts every key unless another prefix is given.
const DefaultPrefix = "daymark"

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
	// These five are for the packages below this one.
	Redis     *conn.Conn
	Safety    *safety.Checks
	Keys      layout.Keys
	ChunkBits int
	Log       *slog.Logger
	// These wake background jobs. WritesBegan is sent when there are writes to announce.
	ClockMoved, RulesChanged, WritesBegan Signal
	// Delivers is set on a server that has a webhook.
	Delivers atomic.Bool

	clock   *clock.Clock
	metrics metrics
	// programs maps an id to the *Program last read. It may be stale: a user's
	// read checks it against the fence.
	programs     sync.Map
	userLocks    userLocks
	commits      *commit.Sender
	seats        *tables.Seats
	activity     *activity
	sharedSurvey sharedSurvey
	// caughtUp maps a program's id to the token of the last catching up that was seen to have ended.
	caughtUp sync.Map
}

func newStore(options Options) (*Store, error) {
	if strings.ContainsAny(options.Prefix, "{}") {
		return nil, &SettingError{Setting: PrefixSetting, Problem: "must hold no braces, since Redis Cluster places a key by them"}
	}
	s := &Store{
		Keys:      layout.Keys(cmp.Or(options.Prefix, DefaultPrefix)),
		ChunkBits: cmp.Or(options.ChunkBits, 1_000_000),
		Log:       cmp.Or(options.Log, slog.Default()),
		clock:     cmp.Or(options.Clock, &clock.Clock{}),
		metrics:   newMetrics(options.Metrics),
		userLocks: newUserLocks(),
		activity:  newActivity(),
	}
	s.Safety = &safety.Checks{Keys: s.Keys, Log: s.Log, Losses: s.metrics.dataLosses, Lenient: s.clock.Stopped()}
	return s, nil
}

// Close ends the connections to Redis.
func (s *Store) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	// Servers find an import's events without this too, but minutes later.
	_ = s.AnnounceWrites(ctx)
	return s.Redis.Close()
}

// Now returns the instant that ctx's request is answered at.
func (s *Store) Now(ctx context.Context) time.Time { return s.clock.Now(ctx) }

// SetClock moves a test clock forward.
func (s *Store) SetClock(to time.Time) error {
	if err := s.clock.Set(to); err != nil {
		return err
	}
	s.ClockMoved.send()
	return nil
}

// Signal tells any number of listeners that something has happened in this process.
type Signal struct {
	mu   sync.Mutex
	next chan struct{}
}

// Next returns a channel that is closed when it next happens.
func (s *Signal) Next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}

func (s *Signal) send() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}
