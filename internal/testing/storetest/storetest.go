// Package storetest runs a test of the store on the embedded engine and on a real Redis.
package storetest

import (
	"log/slog"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"daymark/checkin/clock"
	"daymark/internal/embedded"
	"daymark/internal/testing/redistest"
	"daymark/store"
)

// Engine is an empty Redis, or its stand-in, that belongs to one test.
type Engine struct{ connect func() *redis.Client }

// Each runs test on both engines. It skips the real one if there is none.
func Each(t *testing.T, test func(*testing.T, Engine)) {
	run := func(t *testing.T, engine Engine) {
		engine.checkKeysAtEnd(t)
		test(t, engine)
	}
	t.Run("embedded", func(t *testing.T) {
		engine := embedded.New()
		t.Cleanup(engine.Close)
		run(t, Engine{engine.Client})
	})
	t.Run("redis", func(t *testing.T) { run(t, On(redistest.New(t))) })
}

// On returns the Engine of a real server.
func On(server *redistest.Server) Engine {
	return Engine{func() *redis.Client { return store.NewClient(&redis.Options{Addr: server.Addr()}) }}
}

// Open returns a store that closes with the test. Several may share the engine.
func (e Engine) Open(t testing.TB, options store.Options) *store.Store {
	t.Helper()
	if options.Log == nil {
		options.Log = slog.New(slog.NewTextHandler(t.Output(), nil))
	}
	s, err := store.New(e.connect(), options)
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// OpenAt returns a store whose clock is stopped at an instant.
func (e Engine) OpenAt(t testing.TB, instant string) *store.Store {
	t.Helper()
	return e.Open(t, store.Options{Clock: clock.StoppedAt(Instant(t, instant))})
}

// Client returns a client for looking at keys, or damaging them.
func (e Engine) Client(t testing.TB) *redis.Client {
	client := e.connect()
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// Instant reads RFC 3339.
func Instant(t testing.TB, text string) time.Time {
	t.Helper()
	instant, err := time.Parse(time.RFC3339, text)
	require.NoError(t, err)
	return instant
}
