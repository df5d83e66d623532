// Package apitest runs the real program inside a test, and talks to it over HTTP.
package apitest

import (
	"bytes"
	"context"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"daymark/internal/cli"
	"daymark/internal/testing/redistest"
)

// Site is where one test's data lives: the storage flags that its commands get.
type Site struct{ Flags []string }

// Each runs test on both engines. It skips the real one if there is none.
func Each(t *testing.T, test func(*testing.T, Site)) {
	t.Run("embedded", func(t *testing.T) { test(t, Embedded(t)) })
	t.Run("redis", func(t *testing.T) { test(t, Redis(t)) })
}

// Embedded returns a new data file, which one command can use at a time.
func Embedded(t testing.TB) Site {
	return Site{[]string{"--data", filepath.Join(t.TempDir(), "daymark.data")}}
}

// Redis returns a new Redis, or skips the test if there is none.
func Redis(t testing.TB) Site { return Site{[]string{"--redis", redistest.New(t).URL()}} }

// Output is what a command that has ended left behind.
type Output struct {
	Code           int
	Stdout, Stderr string
}

// Run runs a command, such as "verify", "--repair", to its end.
func (s Site) Run(t testing.TB, args ...string) Output { return s.Pipe(t, "", args...) }

// Pipe is Run with a standard input.
func (s Site) Pipe(t testing.TB, stdin string, args ...string) Output {
	var stdout, stderr transcript
	code := cli.Run(t.Context(), slices.Concat(args, s.Flags), strings.NewReader(stdin), &stdout, &stderr)
	return Output{code, stdout.String(), stderr.String()}
}

// ServeAt starts a server whose clock is stopped at an instant.
func (s Site) ServeAt(t testing.TB, instant string, flags ...string) *Server {
	t.Helper()
	return Start(t, slices.Concat([]string{"serve", "--test-clock", instant}, s.Flags, flags)...)
}

// Server is a running program. It stops with the test.
type Server struct {
	Client
	// Banner is what the server printed when it started.
	Banner string
	stop   func()
	log    *transcript
}

var bannerURL = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// Start runs serve or demo on a free port.
func Start(t testing.TB, args ...string) *Server {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	banner, stdout := io.Pipe()
	log, exited := &transcript{}, make(chan int, 1)
	go func() {
		exited <- cli.Run(ctx, slices.Concat(args, []string{"--listen", "127.0.0.1:0"}), nil, stdout, log)
		_ = stdout.Close()
	}()
	stop := sync.OnceFunc(func() {
		httpClient.CloseIdleConnections()
		cancel()
		if code := <-exited; code != 0 {
			t.Errorf("daymark exited with %d", code)
		}
		if t.Failed() {
			t.Log(log.String())
		}
	})
	t.Cleanup(stop)

	// The banner comes in one write.
	text := make([]byte, 4096)
	length, _ := banner.Read(text)
	_ = banner.Close()
	url := bannerURL.Find(text)
	if url == nil {
		t.Fatal("daymark did not start")
	}
	return &Server{Client{URL: string(url)}, string(text[:length]), stop, log}
}

// Stop ends the server as SIGTERM would, and waits for it.
func (s *Server) Stop() { s.stop() }

// Log returns what the server has logged so far.
func (s *Server) Log() string { return s.log.String() }

// transcript is a buffer that several goroutines may use.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(data)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}
