package server

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyAServerOffLoopbackDrains(t *testing.T) {
	for address, want := range map[string]time.Duration{"127.0.0.1": 0, "::1": 0, "::": 5 * time.Second, "10.0.0.7": 5 * time.Second} {
		assert.Equal(t, want, drainAt(net.ParseIP(address)).length, address)
	}
}

func TestADrainingServerIsNotReadyAndStillServes(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	drain := &drain{length: 2 * time.Second}
	server := &Server{
		listener: listener, log: slog.New(slog.DiscardHandler), drain: drain,
		http: &http.Server{Handler: drain.wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))},
	}
	get := func(path string) (status int, closes bool) {
		response, err := http.Get(server.URL() + path)
		require.NoError(t, err)
		defer response.Body.Close()
		return response.StatusCode, response.Close
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- server.Serve(ctx) }()
	status, _ := get("/readyz")
	assert.Equal(t, http.StatusOK, status)

	stop()
	require.Eventually(t, drain.started.Load, time.Minute, time.Millisecond)

	status, _ = get("/readyz")
	assert.Equal(t, http.StatusServiceUnavailable, status)
	status, closes := get("/graphql")
	assert.Equal(t, http.StatusOK, status)
	assert.True(t, closes, "the client is to connect anew, and so reach another server")
	assert.NoError(t, <-stopped)
}
