// Package webhook posts events to the app's backend: at least once, and in order
// for each user. It reads them from Redis, so no check-in ever waits for it.
package webhook

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"

	"daymark/store"
	"daymark/store/events"
)

const (
	// A server looks for events every pollInterval while it writes or some are waiting.
	// Otherwise it looks only for those of servers that have died, or have no webhook.
	pollInterval     = 250 * time.Millisecond
	idlePollInterval = 10 * time.Second
	// busyFor outlasts the time between two of the store's signals that writes go on.
	busyFor = 3 * time.Second
)

// Dispatcher delivers the events of every program. Each server has one, and they
// share the partitions by lease.
type Dispatcher struct {
	store   *store.Store
	sender  *sender
	traffic *traffic
	// held has each *events.Outbox that is being delivered as a key.
	held sync.Map

	log *slog.Logger
	// warnings keeps a dead receiver from flooding the log.
	warnings rate.Sometimes
	failures prometheus.Counter
}

// New returns a Dispatcher that is yet to run. From then on the store keeps undelivered events.
func New(config Config, s *store.Store, log *slog.Logger, metrics prometheus.Registerer) (*Dispatcher, error) {
	sender, err := newSender(config)
	if err != nil {
		return nil, err
	}
	s.Delivers.Store(true)
	d := &Dispatcher{
		store: s, sender: sender, traffic: newTraffic(),
		log: log, warnings: rate.Sometimes{Interval: 10 * time.Second},
	}
	d.failures = promauto.With(metrics).NewCounter(prometheus.CounterOpts{
		Name: "daymark_webhook_failures_total",
		Help: "Webhook requests that got no 2xx answer.",
	})
	promauto.With(metrics).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "daymark_webhook_lag_seconds",
		Help: "How long the oldest event that this server is delivering has waited.",
	}, d.lag)
	return d, nil
}

// Run delivers until ctx ends, and then stores where it was.
func (d *Dispatcher) Run(ctx context.Context) {
	var delivering sync.WaitGroup
	defer d.sender.client.CloseIdleConnections()
	defer delivering.Wait()
	delivering.Go(func() { d.announce(ctx) })
	var busyUntil time.Time
	writesBegan := d.store.WritesBegan.Next()
	for ctx.Err() == nil {
		outboxes, fresh, err := events.TakeOutboxes(store.InBackground(ctx), d.store)
		d.warn(ctx, "reading events for the webhook failed", err)
		for _, outbox := range outboxes {
			delivering.Go(func() { d.deliver(ctx, outbox) })
		}
		rest := idlePollInterval
		if fresh || err != nil || time.Now().Before(busyUntil) {
			rest = pollInterval
		}
		select {
		case <-writesBegan:
			writesBegan, busyUntil = d.store.WritesBegan.Next(), time.Now().Add(busyFor)
			// The signal comes for each program, so the next look waits for those that follow.
			sleep(ctx, pollInterval/5)
		case <-time.After(rest):
		case <-ctx.Done():
		}
	}
}

func (d *Dispatcher) announce(ctx context.Context) {
	for again := true; again; again = sleep(ctx, events.AnnounceWebhookEvery) {
		d.warn(ctx, "telling other servers of the webhook failed", events.AnnounceWebhook(ctx, d.store))
	}
}

func (d *Dispatcher) warn(ctx context.Context, what string, err error) {
	if err != nil && ctx.Err() == nil {
		d.warnings.Do(func() { d.log.WarnContext(ctx, what+", and will be tried again", "error", err) })
	}
}

func (d *Dispatcher) lag() float64 {
	var longest time.Duration
	for outbox := range d.held.Range {
		longest = max(longest, outbox.(*events.Outbox).Lag())
	}
	return longest.Seconds()
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-ctx.Done():
		return false
	}
}
