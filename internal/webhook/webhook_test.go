package webhook_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/storetest"
	"daymark/internal/webhook"
	"daymark/store"
	"daymark/store/events"
	"daymark/store/upkeep"
)

const secret = "whsec_ZGF5bWFyay10ZXN0LXNpZ25pbmcta2V5LTAwMDE="

// receiver is a backend that checks each signature and keeps what it accepts.
type receiver struct {
	url      string
	mu       sync.Mutex
	accepted []checkin.Event
	refused  atomic.Int64
}

func newReceiver(t *testing.T, status func(checkin.Event) int) *receiver {
	verifier, err := standardwebhooks.NewWebhook(secret)
	require.NoError(t, err)
	r := &receiver{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return
		}
		var event checkin.Event
		assert.NoError(t, verifier.Verify(body, request.Header))
		assert.NoError(t, json.Unmarshal(body, &event))
		assert.Equal(t, event.ID, request.Header.Get("webhook-id"))
		code := status(event)
		if code == http.StatusOK {
			r.mu.Lock()
			r.accepted = append(r.accepted, event)
			r.mu.Unlock()
		} else {
			r.refused.Add(1)
		}
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(code)
	}))
	t.Cleanup(server.Close)
	r.url = server.URL
	return r
}

func accept(checkin.Event) int { return http.StatusOK }

func (r *receiver) events() []checkin.Event {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.accepted)
}

func (r *receiver) await(t *testing.T, count int) {
	t.Helper()
	eventually(t, func() bool { return len(r.events()) >= count })
}

func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 10*time.Millisecond)
}

// run starts a dispatcher, and returns a function that stops it.
func run(t *testing.T, s *store.Store, r *receiver) (stop func()) {
	dispatcher, err := webhook.New(webhook.Config{URL: r.url, Secrets: []string{secret}}, s, slog.New(slog.DiscardHandler), nil)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { dispatcher.Run(ctx) })
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

// grant makes one event for each user and amount.
func grant(t *testing.T, s *store.Store, users int, amounts ...int) {
	for _, points := range amounts {
		for user := range users {
			call := store.Call{Program: "default", UserID: fmt.Sprint("u", user), IdempotencyKey: new(fmt.Sprint(points))}
			_, err := s.Adjust(t.Context(), call, checkin.Adjustment{Points: points})
			require.NoError(t, err)
		}
	}
}

func feed(t *testing.T, s *store.Store) []checkin.Event {
	page, err := events.Read(t.Context(), s, "default", nil, 1000)
	require.NoError(t, err)
	return page.Events
}

func byUser(events []checkin.Event) map[string][]checkin.Event {
	users := map[string][]checkin.Event{}
	for _, event := range events {
		users[event.UserID] = append(users[event.UserID], event)
	}
	return users
}

func TestAReceiverThatRecoversGetsEveryEventInOrder(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s := engine.OpenAt(t, "2026-05-01T10:00:00Z")
		var requests atomic.Int64
		r := newReceiver(t, func(checkin.Event) int {
			if n := requests.Add(1); n <= 25 || n == 40 {
				return []int{http.StatusInternalServerError, http.StatusFound, http.StatusNotFound}[n%3]
			}
			return http.StatusOK
		})
		run(t, s, r)
		grant(t, s, 20, 1, 2, 3)
		r.await(t, 60)
		assert.Equal(t, byUser(feed(t, s)), byUser(r.events()))
	})
}

func TestSeveralServersSendEachEventOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s, r := engine.OpenAt(t, "2026-05-01T10:00:00Z"), newReceiver(t, accept)
		for points := range 3 {
			server := engine.OpenAt(t, "2026-05-01T10:00:00Z")
			run(t, server, r)
			grant(t, server, 40, points+1)
		}
		r.await(t, 120)
		assert.Equal(t, byUser(feed(t, s)), byUser(r.events()))
	})
}

func TestDeliveryGoesOnWhereItWasAfterARestart(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s := engine.OpenAt(t, "2026-05-01T10:00:00Z")
		first := newReceiver(t, func(event checkin.Event) int {
			if event.Reward.Points > 2 {
				return http.StatusServiceUnavailable
			}
			return http.StatusOK
		})
		grant(t, s, 1, 1, 2, 3, 4)
		stop := run(t, s, first)
		eventually(t, func() bool { return first.refused.Load() > 0 })
		stop()

		second := newReceiver(t, accept)
		run(t, engine.OpenAt(t, "2026-05-01T10:00:00Z"), second)
		second.await(t, 2)
		assert.Equal(t, feed(t, s), append(first.events(), second.events()...))
	})
}

func TestRefusedUsersHoldUpOnlyThemselves(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s := engine.OpenAt(t, "2026-05-01T10:00:00Z")
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Partitions = 1 })
		var mended atomic.Bool
		r := newReceiver(t, func(event checkin.Event) int {
			// Only each user's first event is refused, so that one sent out of turn would show.
			if !mended.Load() && strings.HasPrefix(event.UserID, "u") && event.Reward.Points == 1 {
				return http.StatusBadRequest
			}
			return http.StatusOK
		})
		// More users than fit in hand, and then more events of one of them.
		grant(t, s, 140, 1)
		for points := 2; points <= 200; points++ {
			grant(t, s, 1, points)
		}
		storetest.CheckIn(t, s, "ann")
		stop := run(t, s, r)
		r.await(t, 1)
		awaitPosition(t, engine)
		stop()
		all := feed(t, s)

		// Parked events outlast the feed and the server, and later ones queue behind them.
		require.NoError(t, upkeep.Trimmer{Store: s, Retention: -time.Hour}.Run(t.Context()))
		require.Empty(t, feed(t, s))
		stop = run(t, s, r)
		grant(t, s, 1, 201)
		storetest.CheckIn(t, s, "ann2")
		all = append(all, feed(t, s)...)
		r.await(t, 2)
		awaitPosition(t, engine)
		assert.NotContains(t, byUser(r.events()), "u0")
		stop()

		dropped, err := events.DropBacklog(t.Context(), s, "default", new("u1"))
		require.NoError(t, err)
		assert.True(t, dropped)
		want := byUser(all)
		delete(want, "u1")
		mended.Store(true)
		run(t, s, r)
		r.await(t, len(all)-1)
		assert.Equal(t, want, byUser(r.events()))
	})
}

func TestAHangingRequestHoldsUpOnlyItsUser(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s := engine.OpenAt(t, "2026-05-01T10:00:00Z")
		_, err := s.SaveProgram(t.Context(), "default", func(p *checkin.Program) { p.Partitions = 1 })
		require.NoError(t, err)
		var tries atomic.Int64
		othersDone := make(chan struct{})
		r := newReceiver(t, func(event checkin.Event) int {
			if event.UserID == "u0" && tries.Add(1) == 1 {
				<-othersDone
			}
			return http.StatusOK
		})
		run(t, s, r)
		grant(t, s, 1, 1)
		eventually(t, func() bool { return tries.Load() == 1 })
		grant(t, s, 5, 2)
		r.await(t, 4)
		assert.EqualValues(t, 1, tries.Load(), "the others had to wait until the request timed out")
		close(othersDone)
		r.await(t, 6)
		assert.Equal(t, byUser(feed(t, s)), byUser(r.events()))
	})
}

// awaitPosition waits until every event of a program with one partition is delivered or parked.
func awaitPosition(t *testing.T, engine storetest.Engine) {
	raw := engine.Client(t)
	part := strings.TrimSuffix(storetest.Keys(t, raw, "*}:events")[0], "events")
	newest := raw.XRevRangeN(t.Context(), part+"events", "+", "-", 1).Val()[0].ID
	eventually(t, func() bool { return raw.HGet(t.Context(), part+"webhook", "position").Val() == newest })
}

func TestNoServerTrimsUndeliveredEventsUntilTheyAreDropped(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s, withoutWebhook := engine.Open(t, store.Options{}), engine.Open(t, store.Options{})
		trim := func() { require.NoError(t, upkeep.Trimmer{Store: withoutWebhook}.Run(t.Context())) }
		grant(t, s, 3, 1)
		require.NoError(t, events.AnnounceWebhook(t.Context(), s))
		trim()
		assert.Len(t, feed(t, s), 3)

		_, err := events.DropBacklog(t.Context(), s, "default", nil)
		require.NoError(t, err)
		grant(t, s, 1, 2)
		trim()
		r := newReceiver(t, accept)
		run(t, s, r)
		r.await(t, 1)
		assert.Equal(t, feed(t, s), r.events())
	})
}

func TestBadSettingsNameTheirFlag(t *testing.T) {
	assert.NoError(t, webhook.Config{}.Check())
	for _, c := range []struct{ url, secret, flag string }{
		{"127.0.0.1:9/hook", secret, "--webhook-url"},
		{"", secret, "--webhook-url"},
		{"http://127.0.0.1:9", "", "--webhook-secret"},
		{"http://127.0.0.1:9", "not base64!", "--webhook-secret"},
	} {
		assert.ErrorContains(t, webhook.Config{URL: c.url, Secrets: strings.Fields(c.secret)}.Check(), c.flag)
	}
}
