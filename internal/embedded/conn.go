package embedded

import (
	"bytes"
	"net"
	"sync"
	"time"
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
