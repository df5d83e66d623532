package webhook

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"daymark/store"
)

const (
	// window is how many of a partition's undelivered events are in hand. One
	// that the receiver keeps refusing holds up only its user, until they fill it.
	window = 128

	firstBackoff   = 500 * time.Millisecond
	longestBackoff = 30 * time.Second
)

// queue is one user's events in hand, oldest first, and their backoff.
type queue struct {
	parcels []*store.Parcel
	backoff time.Duration
	retryAt time.Time
}

// deliver works on an outbox until it is empty, its lease is lost or ctx ends.
func (c *Courier) deliver(ctx context.Context, outbox *store.Outbox) {
	c.held.Store(outbox, nil)
	defer c.held.Delete(outbox)

	leased, stop := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		defer stop()
		for pause(leased, store.OutboxLease/5) {
			// If Redis is away, no other server can take the lease either.
			if errors.Is(outbox.Renew(leased), store.ErrOutboxLost) {
				return
			}
		}
	})
	c.empty(leased, outbox)
	stop()
	renewing.Wait()
	c.complain(ctx, "storing the webhook's position failed", outbox.Release(context.WithoutCancel(ctx)))
}

func (c *Courier) empty(ctx context.Context, outbox *store.Outbox) {
	var queues map[string]*queue
	for {
		parcels, err := outbox.Waiting(ctx, window)
		if len(parcels) == 0 {
			c.complain(ctx, "reading events for the webhook failed", err)
			return
		}
		queues = byUser(parcels, queues)
		if !c.sendDue(ctx, outbox, queues) && !pause(ctx, pollInterval) {
			return
		}
	}
}

// byUser sorts parcels into queues that keep the backoff of the earlier ones.
func byUser(parcels []*store.Parcel, earlier map[string]*queue) map[string]*queue {
	queues := map[string]*queue{}
	for _, parcel := range parcels {
		q := queues[parcel.UserID]
		if q == nil {
			q = &queue{}
			if was := earlier[parcel.UserID]; was != nil {
				q.backoff, q.retryAt = was.backoff, was.retryAt
			}
			queues[parcel.UserID] = q
		}
		q.parcels = append(q.parcels, parcel)
	}
	return queues
}

// sendDue sends the queues that are not backing off, side by side, and reports
// whether there were any.
func (c *Courier) sendDue(ctx context.Context, outbox *store.Outbox, queues map[string]*queue) (tried bool) {
	var sending sync.WaitGroup
	defer sending.Wait()
	for _, q := range queues {
		if time.Now().Before(q.retryAt) || c.requests.Acquire(ctx, 1) != nil {
			continue
		}
		tried = true
		sending.Go(func() {
			defer c.requests.Release(1)
			c.sendQueue(ctx, outbox, q)
		})
	}
	return tried
}

// sendQueue stops at the first failure, which keeps the user's events in order.
func (c *Courier) sendQueue(ctx context.Context, outbox *store.Outbox, q *queue) {
	for _, parcel := range q.parcels {
		if err := c.sender.send(ctx, parcel.Event); err != nil {
			c.failures.Inc()
			c.complain(ctx, "a webhook failed", err)
			q.backoff = min(max(2*q.backoff, firstBackoff), longestBackoff)
			q.retryAt = time.Now().Add(q.backoff - rand.N(q.backoff/4))
			return
		}
		outbox.Delivered(parcel)
		q.backoff = 0
	}
}
