// Package embedded stands in for Redis where there is none: the same store code
// talks to miniredis inside the process, with no port.
package embedded

import (
	"context"
	"net"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"

	"daymark/store"
)

// Engine is a Redis in memory.
type Engine struct {
	redis  *miniredis.Miniredis
	closed chan struct{}
}

// New returns an empty engine.
func New() *Engine {
	e := &Engine{miniredis.NewMiniRedis(), make(chan struct{})}
	go e.passTime()
	return e
}

// Client returns a new client for store.New.
func (e *Engine) Client() *redis.Client {
	return store.NewClient(&redis.Options{Dialer: func(context.Context, string, string) (net.Conn, error) {
		conn, err := e.redis.Dial()
		if err != nil {
			return nil, err
		}
		return newBufferedConn(conn), nil
	}})
}

// Close drops the data.
func (e *Engine) Close() {
	close(e.closed)
	e.redis.Close()
}

// passTime expires keys. miniredis can do so by itself, but then it goes over
// every key with a TTL at every command.
func (e *Engine) passTime() {
	for last := time.Now(); ; {
		select {
		case now := <-time.After(time.Second):
			e.redis.FastForward(now.Sub(last))
			last = now
		case <-e.closed:
			return
		}
	}
}
