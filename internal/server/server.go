// Package server serves Daymark over HTTP: its routes, and the server's start and stop.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	gqlgen "github.com/99designs/gqlgen/graphql"
	"github.com/prometheus/client_golang/prometheus"

	"daymark/internal/auth"
	"daymark/internal/server/graphql"
	"daymark/store/access"
)

// The limits on a connection. docs/security.md states each of them.
const (
	maxHeaderBytes = 64 << 10
	headerTimeout  = 10 * time.Second
	readTimeout    = 30 * time.Second
	// The write deadline runs from the end of the headers, so it spans the others.
	writeTimeout = readTimeout + graphql.OperationTimeout + 30*time.Second
	idleTimeout  = 2 * time.Minute
	readyTimeout = 3 * time.Second
	// Both of these run from the signal to stop, and `docker stop` kills after 10 seconds.
	drainTime   = 5 * time.Second
	stopTimeout = 8 * time.Second
)

// Parts is what a Server serves.
type Parts struct {
	Schema gqlgen.ExecutableSchema
	// Access holds the named keys and the people.
	Access *access.Directory
	// Pages gets every path that is not one of the server's own.
	Pages http.Handler
	// Ready says why requests would fail now, or returns nil.
	Ready   func(context.Context) error
	Metrics *prometheus.Registry
	Log     *slog.Logger
}

// Server is an HTTP server that has its port.
type Server struct {
	listener net.Listener
	http     *http.Server
	log      *slog.Logger
	drain    *drain
	gate     *gate
}

// Listen checks the settings and takes the port. A JWK Set is kept fresh
// until ctx ends.
func Listen(ctx context.Context, cfg Config, parts Parts) (*Server, error) {
	if err := cfg.Check(); err != nil {
		return nil, err
	}
	callers, err := auth.New(ctx, cfg.Auth, parts.Access, parts.Log)
	if err != nil {
		return nil, err
	}
	endpoint, err := graphql.NewEndpoint(graphql.Config{
		Schema: parts.Schema, Callers: callers, UserRate: cfg.UserRate, Metrics: parts.Metrics, Log: parts.Log,
	})
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", cfg.Listen)
	if err != nil {
		return nil, fmt.Errorf("--listen or PORT: %w", err)
	}
	drain := drainAt(listener.Addr().(*net.TCPAddr).IP)
	gate := &gate{}
	server := &Server{
		gate:     gate,
		listener: listener,
		log:      parts.Log,
		drain:    drain,
		http: &http.Server{
			Handler:           drain.wrap(gate.wrap(routes(cfg, parts, callers, endpoint))),
			MaxHeaderBytes:    maxHeaderBytes,
			ReadHeaderTimeout: headerTimeout,
			ReadTimeout:       readTimeout,
			WriteTimeout:      writeTimeout,
			IdleTimeout:       idleTimeout,
			ErrorLog:          slog.NewLogLogger(parts.Log.Handler(), slog.LevelWarn),
		},
	}
	closeUnusedOnShutdown(server.http)
	return server, nil
}

// closeUnusedOnShutdown spares a stop the five seconds that net/http gives to a
// connection that never sent a request. Browsers keep such ones in reserve.
func closeUnusedOnShutdown(server *http.Server) {
	var unused sync.Map
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateNew {
			unused.Store(conn, nil)
		} else if state != http.StateIdle {
			unused.Delete(conn)
		}
	}
	server.RegisterOnShutdown(func() {
		for conn := range unused.Range {
			_ = conn.(net.Conn).Close()
		}
	})
}

// URL returns where a client on this machine reaches the server.
func (s *Server) URL() string {
	address := s.listener.Addr().(*net.TCPAddr)
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}

// Serve answers requests until ctx ends and the traffic has drained, and then
// lets those under way finish.
func (s *Server) Serve(ctx context.Context) error {
	failed := make(chan error, 1)
	go func() { failed <- s.http.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
	defer cancel()
	s.drain.wait(s.log)
	err := s.http.Shutdown(grace)
	if errors.Is(err, context.DeadlineExceeded) {
		s.log.Warn("cut off requests that were still running", "waited", stopTimeout)
		err = s.http.Close()
	}
	if stopped := <-failed; !errors.Is(stopped, http.ErrServerClosed) {
		return stopped
	}
	return err
}
