package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin/days"
	"daymark/checkin/fault"
	"daymark/graph"
	"daymark/internal/auth"
	"daymark/internal/server"
	"daymark/internal/testing/apitest"
)

// scripted answers dailyCount as a test tells it to, which a real store will not.
type scripted struct {
	graph.ResolverRoot
	dailyCount func(context.Context) error
}

func (s scripted) Query() graph.QueryResolver { return scriptedQuery{do: s.dailyCount} }

type scriptedQuery struct {
	graph.QueryResolver
	do func(context.Context) error
}

func (q scriptedQuery) DailyCount(ctx context.Context, _ *days.Day, _ string) (int, error) {
	return 7, q.do(ctx)
}

// serveScripted runs do for dailyCount and for /readyz. stop returns the log.
func serveScripted(t *testing.T, do func(context.Context) error) (client apitest.Client, stop func() string) {
	return serveScriptedWith(t, server.Config{Listen: "127.0.0.1:0"}, do)
}

func serveScriptedWith(t *testing.T, config server.Config, do func(context.Context) error) (client apitest.Client, stop func() string) {
	config.ImplyNoAuth()
	var log bytes.Buffer
	ctx, cancel := context.WithCancel(t.Context())
	listening, err := server.Listen(ctx, config, server.Parts{
		Schema:  graph.NewExecutableSchema(graph.Config{Resolvers: scripted{dailyCount: do}}),
		Pages:   http.NotFoundHandler(),
		Ready:   do,
		Metrics: prometheus.NewRegistry(),
		Log:     slog.New(slog.NewTextHandler(&log, nil)),
	})
	require.NoError(t, err)
	listening.Admit()
	stopped := make(chan error, 1)
	go func() { stopped <- listening.Serve(ctx) }()
	stop = sync.OnceValue(func() string {
		cancel()
		assert.NoError(t, <-stopped)
		return log.String()
	})
	t.Cleanup(func() { stop() })
	return apitest.Client{URL: listening.URL()}, stop
}

const dailyCountBody = `{"query": "{ dailyCount }"}`

var errOutage = &fault.Error{Code: fault.Unavailable, Message: "Redis is unreachable", Cause: errors.New("private detail")}

func TestACauseGoesOnlyToTheLog(t *testing.T) {
	for name, c := range map[string]struct {
		do            func(context.Context) error
		code, message string
	}{
		"a panic":         {func(context.Context) error { panic("private detail") }, "INTERNAL", "internal error"},
		"a foreign error": {func(context.Context) error { return errors.New("private detail") }, "INTERNAL", "internal error"},
		"an outage":       {func(context.Context) error { return errOutage }, "UNAVAILABLE", "Redis is unreachable"},
		"a deadline spent": {func(context.Context) error {
			return errors.Join(errors.New("private detail"), context.DeadlineExceeded)
		}, "UNAVAILABLE", "the request took too long"},
	} {
		t.Run(name, func(t *testing.T) {
			client, stop := serveScripted(t, c.do)

			got := send(t, "POST", client.URL+"/graphql", dailyCountBody, nil)

			require.Len(t, got.Errors, 1)
			assert.Equal(t, c.code, got.Code())
			assert.Equal(t, c.message, got.Errors[0].Message)
			assert.NotContains(t, got.Body, "private detail")
			var shown struct {
				Errors []struct{ Extensions struct{ RequestID string } }
			}
			require.NoError(t, json.Unmarshal([]byte(got.Body), &shown))
			assert.Regexp(t, "request_id="+shown.Errors[0].Extensions.RequestID+" .*private detail", stop())
		})
	}
}

func TestAClientThatLeavesIsNotLogged(t *testing.T) {
	ctx, leave := context.WithCancel(t.Context())
	client, stop := serveScripted(t, func(ctx context.Context) error {
		leave()
		<-ctx.Done()
		return ctx.Err()
	})
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, client.URL+"/graphql?query={dailyCount}", nil)
	require.NoError(t, err)

	_, err = http.DefaultClient.Do(request) //nolint:bodyclose // there is no response

	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, stop())
}

func TestAStopLetsARunningRequestFinish(t *testing.T) {
	running, release := make(chan struct{}), make(chan struct{})
	client, stop := serveScripted(t, func(ctx context.Context) error {
		close(running)
		<-release
		return ctx.Err()
	})
	unused, err := net.Dial("tcp", strings.TrimPrefix(client.URL, "http://"))
	require.NoError(t, err)
	defer unused.Close()
	go func() {
		<-running
		go stop()
		assert.Eventually(t, func() bool {
			conn, err := net.Dial("tcp", strings.TrimPrefix(client.URL, "http://"))
			return err != nil || conn.Close() != nil
		}, time.Minute, time.Millisecond, "the port closes first")
		_, err := unused.Read(make([]byte, 1))
		assert.ErrorIs(t, err, io.EOF)
		close(release)
	}()

	assert.JSONEq(t, `{"dailyCount": 7}`, client.Do(t, `{ dailyCount }`, nil))
	assert.Empty(t, stop())
}

func TestOneUsersHeavyRequestsAreBoundedAndHoldUpNothingElse(t *testing.T) {
	release := make(chan struct{})
	config := server.Config{Listen: "127.0.0.1:0", UserRate: 1000, Auth: auth.Config{JWTSecret: jwtSecret}}
	client, _ := serveScriptedWith(t, config, func(context.Context) error {
		<-release
		return nil
	})
	ann, bob := client.As(tokenFor(t, "ann")), client.As(tokenFor(t, "bob"))
	codes := make(chan string)
	for range 33 {
		go func() {
			reply, err := ann.Post("{"+numbered(5, "a%[1]d: dailyCount")+"}", nil)
			assert.NoError(t, err)
			codes <- reply.Code()
		}()
	}
	assert.Equal(t, "RATE_LIMITED", <-codes, "the one past the limit")

	ann.Do(t, `{ __typename }`, nil)
	longQuery := "{ __typename } #" + strings.Repeat("a", 2<<10)
	code, _ := ann.Refused(t, longQuery, nil)
	assert.Equal(t, "RATE_LIMITED", code, "a long query that is new")
	bob.Do(t, longQuery, nil)
	ann.Do(t, longQuery, nil)
	code, _ = ann.Refused(t, `{ __typename }`, apitest.Vars{"unused": strings.Repeat("a", 20<<10)})
	assert.Equal(t, "RATE_LIMITED", code, "a large body")

	close(release)
	for range 32 {
		assert.Empty(t, <-codes)
	}
}

func TestReadinessFollowsTheStoreAndHealthDoesNot(t *testing.T) {
	answers := make(chan error, 3)
	answers <- errOutage
	answers <- errOutage
	answers <- nil
	client, stop := serveScripted(t, func(context.Context) error { return <-answers })

	for range 2 {
		got := send(t, "GET", client.URL+"/readyz", "", nil)
		assert.Equal(t, http.StatusServiceUnavailable, got.Status)
		assert.Equal(t, "not ready: Redis is unreachable\n", got.Body)
		assert.Equal(t, http.StatusOK, send(t, "GET", client.URL+"/healthz", "", nil).Status)
	}
	assert.Equal(t, http.StatusOK, send(t, "GET", client.URL+"/readyz", "", nil).Status)
	assert.Equal(t, 1, strings.Count(stop(), "private detail"), "one line for one outage")
}
