package webhook

import (
	"context"
	"sync"
	"sync/atomic"

	"daymark/store/events"
)

// parkedRetries goes round an outbox's parked events, a page at a time. It backs off
// while none is taken, so a receiver that is down gets few requests however many wait.
type parkedRetries struct {
	backoff
	// finished is not nil while a page is being sent, and the backoff belongs to its sender.
	finished chan struct{}
}

// retryParked starts on the next page, if it is time to.
func (d *Dispatcher) retryParked(ctx context.Context, outbox *events.Outbox, r *parkedRetries, sending *sync.WaitGroup) error {
	if r.finished != nil || !r.due() || !outbox.HasParked() {
		return nil
	}
	page, err := outbox.NextParked(ctx, window)
	if len(page) == 0 {
		return err
	}
	finished := make(chan struct{})
	r.finished = finished
	sending.Go(func() {
		defer close(finished)
		if d.sendParked(ctx, outbox, page) {
			r.backoff = backoff{}
		} else {
			r.fail()
		}
	})
	return nil
}

// sendParked stops at each user's first failure. It reports whether any event was taken.
func (d *Dispatcher) sendParked(ctx context.Context, outbox *events.Outbox, page []*events.Delivery) bool {
	var taken atomic.Bool
	var users sync.WaitGroup
	for _, own := range byUser(page) {
		users.Go(func() {
			for _, delivery := range own {
				if !d.send(ctx, delivery, true) {
					return
				}
				if err := outbox.Unpark(context.WithoutCancel(ctx), delivery); err != nil {
					d.warn(ctx, "storing the webhook's position failed", err)
					return
				}
				taken.Store(true)
			}
		})
	}
	users.Wait()
	return taken.Load()
}
