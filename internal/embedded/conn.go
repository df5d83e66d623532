package embedded

import (
	"bytes"
	"net"
	"sync"
	"time"

	"daymark/checkin/fault"
)

// bufferedConn lets a write return before the other side has read it. On a bare
// pipe a long pipeline deadlocks: go-redis is still writing commands while
// miniredis waits to write the first replies.
type bufferedConn struct {
	net.Conn
	writes chan []byte
	closed chan struct{}
	once   sync.Once
}

// go-redis writes 32 kB at a time, so this holds a pipeline of 128 MB.
const bufferedWrites = 4096

func newBufferedConn(conn net.Conn) *bufferedConn {
	c := &bufferedConn{Conn: conn, writes: make(chan []byte, bufferedWrites), closed: make(chan struct{})}
	go c.drain()
	return c
}

func (c *bufferedConn) drain() {
	for {
		select {
		case data := <-c.writes:
			// A pipe fails only once it is closed, which the reader sees too.
			_, _ = c.Conn.Write(data)
		case <-c.closed:
			return
		}
	}
}

func (c *bufferedConn) Write(data []byte) (int, error) {
	select {
	case c.writes <- bytes.Clone(data):
		return len(data), nil
	case <-c.closed:
		return 0, net.ErrClosed
	}
}

// SetWriteDeadline does nothing: a deadline would cut a write that has returned.
func (c *bufferedConn) SetWriteDeadline(time.Time) error { return nil }

func (c *bufferedConn) Close() error {
	c.once.Do(func() { close(c.closed) })
	return c.Conn.Close()
}

// savingConn holds each reply back until all that was written before it is on disk. The
// engine goes on meanwhile, so one save serves many commands.
type savingConn struct {
	net.Conn
	engine *Engine
}

func (c savingConn) Read(reply []byte) (int, error) {
	n, err := c.Conn.Read(reply)
	if journal := c.engine.journal.Load(); journal != nil && n > 0 {
		if err := journal.save(); err != nil {
			return 0, &fault.Error{Code: fault.Unavailable, Message: "the data file cannot be saved", Cause: err}
		}
	}
	return n, err
}
