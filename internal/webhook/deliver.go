package webhook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"sync"
	"time"

	"daymark/store/events"
)

const (
	// window is how many of a partition's undelivered events are in hand.
	window = 128
	// patience is how long a user's events stay in hand while the receiver refuses
	// them. They are then parked, which makes room for other users'.
	patience = time.Second

	firstBackoff   = 500 * time.Millisecond
	longestBackoff = 30 * time.Second
)

// backoff spaces out the attempts at something that keeps failing.
type backoff struct {
	delay   time.Duration
	retryAt time.Time
}

func (b *backoff) fail() {
	b.delay = min(max(2*b.delay, firstBackoff), longestBackoff)
	b.retryAt = time.Now().Add(b.delay - rand.N(b.delay/4))
}

func (b *backoff) due() bool { return !time.Now().Before(b.retryAt) }

// queue is one user's events in hand, oldest first.
type queue struct {
	deliveries []*events.Delivery
	backoff
	// firstTried is when the oldest of them was first sent.
	firstTried time.Time
	// busy is set while the other fields belong to sendQueue.
	busy bool
}

// deliver works on an outbox until it is empty, its lease is lost or ctx ends.
func (d *Dispatcher) deliver(ctx context.Context, outbox *events.Outbox) {
	d.held.Store(outbox, nil)
	defer d.held.Delete(outbox)

	leased, stop := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		defer stop()
		for sleep(leased, events.OutboxLease/5) {
			// If Redis is away, no other server can take the lease either.
			if errors.Is(outbox.Renew(leased), events.ErrOutboxLost) {
				return
			}
		}
	})
	d.drain(leased, outbox)
	stop()
	renewing.Wait()
	d.warn(ctx, "storing the webhook's position failed", outbox.Release(context.WithoutCancel(ctx)))
}

// drain sends each user's queue beside the others, so a slow one delays nobody else.
func (d *Dispatcher) drain(ctx context.Context, outbox *events.Outbox) {
	var sending sync.WaitGroup
	defer sending.Wait()
	queues, finished := map[string]*queue{}, make(chan *queue, window)
	var parked parkedRetries
	for ctx.Err() == nil {
		parkedErr := d.retryParked(ctx, outbox, &parked, &sending)
		deliveries, err := outbox.Waiting(ctx, window)
		refill(queues, deliveries)
		if err := cmp.Or(parkedErr, err); err != nil || len(queues) == 0 && !outbox.HasParked() {
			d.warn(ctx, "reading events for the webhook failed", err)
			return
		}
		for _, q := range queues {
			if !q.busy && q.due() {
				q.busy = true
				sending.Go(func() {
					d.sendQueue(ctx, outbox, q)
					finished <- q
				})
			}
		}
		select {
		case q := <-finished:
			q.busy = false
			for len(finished) > 0 {
				(<-finished).busy = false
			}
		case <-parked.finished:
			parked.finished = nil
		case <-time.After(pollInterval):
		case <-ctx.Done():
		}
	}
}

// refill gives each queue that is not busy its user's events, and drops those
// that get none.
func refill(queues map[string]*queue, deliveries []*events.Delivery) {
	users := byUser(deliveries)
	maps.DeleteFunc(queues, func(userID string, q *queue) bool { return !q.busy && users[userID] == nil })
	for userID, own := range users {
		if q := queues[userID]; q == nil && len(queues) < window {
			queues[userID] = &queue{deliveries: own}
		} else if q != nil && !q.busy {
			q.deliveries = own
		}
	}
}

// sendQueue keeps the user's events in order: it stops at the first failure, and parks
// them behind any that are parked already.
func (d *Dispatcher) sendQueue(ctx context.Context, outbox *events.Outbox, q *queue) {
	left := q.deliveries
	parked, err := outbox.IsParked(ctx, left[0].UserID)
	for err == nil && !parked && len(left) > 0 {
		if q.delay == 0 {
			q.firstTried = time.Now()
		}
		if d.send(ctx, left[0], q.delay > 0) {
			outbox.Delivered(left[0])
			left, q.backoff = left[1:], backoff{}
		} else if parked = time.Since(q.firstTried) > patience; !parked {
			q.fail()
			return
		}
	}
	if parked {
		err = outbox.Park(ctx, left)
	}
	if err != nil {
		d.warn(ctx, "parking events for the webhook failed", err)
		q.fail()
		return
	}
	q.backoff = backoff{}
}

// send reports whether the receiver took the event.
func (d *Dispatcher) send(ctx context.Context, delivery *events.Delivery, retry bool) bool {
	err := d.traffic.do(ctx, retry, func() error { return d.sender.send(ctx, delivery.Event) })
	if err != nil && ctx.Err() == nil {
		d.failures.Inc()
		d.warn(ctx, "a webhook failed", fmt.Errorf("event %s of user %q in program %q: %w", delivery.ID, delivery.UserID, delivery.Program, err))
	}
	return err == nil
}

func byUser(deliveries []*events.Delivery) map[string][]*events.Delivery {
	users := map[string][]*events.Delivery{}
	for _, delivery := range deliveries {
		users[delivery.UserID] = append(users[delivery.UserID], delivery)
	}
	return users
}
