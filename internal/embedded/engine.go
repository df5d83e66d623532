// Package embedded stands in for Redis where there is none: the same store code
// talks to miniredis inside the process, with no port, and a file keeps the data.
package embedded

import (
	"context"
	"net"
	"sync"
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

	// gate is held while a command runs that may write, and guards what follows.
	gate sync.Mutex
	// watched picks the keys that go into touched. It is nil without a file.
	watched func(key string) bool
	touched map[string]bool
	// unsaved is why the last save failed.
	unsaved error
}

// New returns an empty engine.
func New() *Engine {
	e := &Engine{redis: miniredis.NewMiniRedis(), front: server.NewServerConn(), closed: make(chan struct{}), touched: map[string]bool{}}
	// Only a first Dial starts miniredis without a port, and that cannot fail.
	first, _ := e.redis.Dial()
	_ = first.Close()
	e.behind = e.redis.Server()
	e.front.SetPreHook(e.run)
	go e.passTime()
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
		e.front.ServeConn(far)
		return newBufferedConn(near), nil
	}})
}

// run notes which keys a command may change: a script is given all of its keys,
// and the store uses no MULTI. While saves fail it refuses one that would change
// the file, as Redis does, and the EXISTS by which the store asks if it is ready.
func (e *Engine) run(peer *server.Peer, command string, args ...string) (done bool) {
	if command == "EXISTS" || !e.behind.IsReadOnlyCommand(command) {
		e.gate.Lock()
		defer e.gate.Unlock()
		needsDisk := false
		for _, arg := range args {
			if e.watched != nil && e.watched(arg) {
				e.touched[arg], needsDisk = true, true
			}
		}
		if needsDisk && e.unsaved != nil {
			peer.WriteError("MISCONF the data file cannot be saved: " + e.unsaved.Error())
			return true
		}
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
			e.gate.Lock()
			e.redis.FastForward(now.Sub(last))
			e.gate.Unlock()
			last = now
		case <-e.closed:
			return
		}
	}
}
