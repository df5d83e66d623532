// Package embedded stands in for Redis where there is none: the same store code
// talks to miniredis inside the process, with no port, and a file keeps the data.
package embedded

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
	"github.com/redis/go-redis/v9"

	"daymark/store"
)

// Engine is a Redis in memory.
type Engine struct {
	redis *miniredis.Miniredis
	// front takes the connections. Unlike miniredis's own server, it does not see
	// the commands inside a script, so it can hold the gate around a whole one.
	front  *server.Server
	behind *server.Server
	closed chan struct{}

	// gate is held while a command runs, and guards the recorder.
	gate sync.Mutex
	// recorder is nil unless a file follows the engine.
	recorder *recorder
	// journal is the recorder's, for the clients.
	journal atomic.Pointer[journal]
}

// New returns an empty engine.
func New() *Engine {
	e := newStill()
	go e.passTime()
	return e
}

// newStill returns an empty engine in which no key expires.
func newStill() *Engine {
	e := &Engine{redis: miniredis.NewMiniRedis(), front: server.NewServerConn(), closed: make(chan struct{})}
	// Only a first Dial starts miniredis without a port, and that cannot fail.
	first, _ := e.redis.Dial()
	_ = first.Close()
	e.behind = e.redis.Server()
	e.front.SetPreHook(e.run)
	return e
}

// InMemory gives use a store on a new engine, with no file.
func InMemory(options store.Options, use func(*store.Store) error) error {
	return withEngine(options, func(_ *Engine, s *store.Store) error { return use(s) })
}

func withEngine(options store.Options, use func(*Engine, *store.Store) error) error {
	engine := New()
	defer engine.Close()
	s, err := store.New(engine.Client(), options)
	if err != nil {
		return err
	}
	defer s.Close()
	return use(engine, s)
}

// Client returns a new client for store.New.
func (e *Engine) Client() *redis.Client {
	return store.NewClient(&redis.Options{Dialer: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		e.front.ServeConn(newBufferedConn(far))
		return savingConn{newBufferedConn(near), e}, nil
	}})
}

// run runs a client's command, and hands all that it wrote to the journal as one. While
// saves fail it refuses, as Redis does.
func (e *Engine) run(peer *server.Peer, command string, args ...string) (done bool) {
	e.gate.Lock()
	defer e.gate.Unlock()
	if e.recorder != nil {
		if e.recorder.journal.failing.Load() {
			peer.WriteError("MISCONF the data file cannot be saved")
			return true
		}
		defer e.recorder.commit()
	}
	e.behind.Dispatch(peer, append([]string{command}, args...))
	return true
}

// Close drops the data.
func (e *Engine) Close() {
	close(e.closed)
	e.redis.Close()
	e.front.Close()
}

// passTime expires keys. miniredis can do so by itself, but then it goes over
// every key with a TTL at every command.
func (e *Engine) passTime() {
	for last := time.Now(); ; {
		select {
		case now := <-time.After(time.Second):
			e.pass(now.Sub(last))
			last = now
		case <-e.closed:
			return
		}
	}
}

func (e *Engine) pass(elapsed time.Duration) {
	e.gate.Lock()
	defer e.gate.Unlock()
	e.redis.FastForward(elapsed)
	if e.recorder != nil {
		e.recorder.noteExpired()
	}
}
