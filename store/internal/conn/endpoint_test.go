package conn_test

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/internal/testing/redistest"
)

// endpoint is one address in front of a real Redis, as a managed service has.
// New connections go to behind, and open ones stay where they are.
type endpoint struct {
	url    string
	behind atomic.Pointer[redistest.Server]
	// ahead is added to the time that Redis tells, since its own clock cannot be set.
	ahead atomic.Int64
	// timesAsked counts the TIME commands.
	timesAsked atomic.Int64
	// hidesMode makes HELLO fail, so that a node of a Cluster passes for a single Redis.
	hidesMode atomic.Bool
}

func newEndpoint(t *testing.T, redis *redistest.Server) *endpoint {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	e := &endpoint{url: "redis://" + listener.Addr().String()}
	e.behind.Store(redis)
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go e.relay(client)
		}
	}()
	return e
}

func (e *endpoint) relay(client net.Conn) {
	defer client.Close()
	redis, err := net.Dial("tcp", e.behind.Load().Addr())
	if err != nil {
		return
	}
	defer redis.Close()
	go io.Copy(client, redis) //nolint:errcheck // It ends with the connection.
	for buffer := make([]byte, 64<<10); ; {
		n, err := client.Read(buffer)
		if err != nil {
			return
		}
		sent := buffer[:n]
		if bytes.Equal(sent, []byte("*1\r\n$4\r\ntime\r\n")) {
			e.timesAsked.Add(1)
			sent = fmt.Appendf(nil, "EVAL \"local t = redis.call('TIME') return {tostring(t[1] + %d), t[2]}\" 0\r\n", e.ahead.Load()/int64(time.Second))
		}
		if e.hidesMode.Load() {
			sent = bytes.ReplaceAll(sent, []byte("$5\r\nhello\r\n"), []byte("$5\r\nhowdy\r\n"))
		}
		_, _ = redis.Write(sent)
	}
}
