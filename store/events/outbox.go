package events

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"sync"
	"time"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed outbox.lua
var outboxSource string

var outboxScript = conn.NewScript(outboxSource)

// OutboxLease is how long an Outbox stays with a server that does not renew it.
const OutboxLease = 5 * time.Second

// ErrOutboxLost means that another server has the Outbox, or its program is gone.
var ErrOutboxLost = errors.New("the lease on the events has ended")

// Outbox is one partition's undelivered events. One server holds it at a time.
type Outbox struct {
	program   *store.Program
	partition layout.Partition
	holder    string

	mu sync.Mutex
	// waiting holds, in order, every undelivered event up to readTo.
	waiting []*Delivery
	readTo  layout.StreamID

	parking parking
}

// Delivery is an event to deliver.
type Delivery struct {
	checkin.Event
	id, previous layout.StreamID
	// text is the event's stored form.
	text string
}

// TakeOutboxes leases each partition that has undelivered events and no holder.
// It returns those that it got even with an error, and whether any new events
// wait at all: a server that holds their lease may yet die.
func TakeOutboxes(ctx context.Context, s *store.Store) (taken []*Outbox, fresh bool, err error) {
	err = s.EachActive(ctx, "deliver", "", func(p *store.Program) (bool, error) {
		waiting, err := backlogs(ctx, p)
		for _, b := range waiting {
			fresh = fresh || b.fresh
			if b.leased {
				continue
			}
			o := &Outbox{program: p, partition: b.partition, holder: layout.NewToken()}
			switch position, err := o.lease(ctx, OutboxLease, ""); {
			case err == nil:
				o.readTo, taken = position, append(taken, o)
			case !errors.Is(err, ErrOutboxLost):
				return true, err
			}
		}
		return len(waiting) > 0, err
	})
	return taken, fresh, err
}

func (o *Outbox) lease(ctx context.Context, duration time.Duration, position string) (layout.StreamID, error) {
	part := o.partition
	call := outboxScript.Call(ctx, []string{part.FenceKey(), part.LeaseKey(), part.WebhookKey(), part.TrimmedKey()},
		o.holder, duration.Milliseconds(), position)
	if err := o.program.Store.Redis.Eval(ctx, outboxScript, call); err != nil {
		return layout.StreamID{}, err
	}
	stored, held := call.Val().(string)
	if !held {
		return layout.StreamID{}, ErrOutboxLost
	}
	return layout.ParseStreamID(stored), nil
}

// Renew extends the lease, and stores how far every event has been delivered.
func (o *Outbox) Renew(ctx context.Context) error { return o.save(ctx, OutboxLease) }

// Release is Renew for a holder who is done.
func (o *Outbox) Release(ctx context.Context) error { return o.save(ctx, 0) }

func (o *Outbox) save(ctx context.Context, duration time.Duration) error {
	o.mu.Lock()
	position := o.readTo
	if len(o.waiting) > 0 {
		position = o.waiting[0].previous
	}
	o.mu.Unlock()
	_, err := o.lease(ctx, duration, position.String())
	return err
}

// Waiting returns up to limit of the oldest undelivered events that are not parked.
func (o *Outbox) Waiting(ctx context.Context, limit int) ([]*Delivery, error) {
	o.mu.Lock()
	// To Redis a count of 0 is none, and to the embedded engine it is all.
	read := newStreamRead(ctx, o.partition, o.readTo, max(1, limit-len(o.waiting)))
	o.mu.Unlock()
	if err := o.program.Store.Redis.Do(ctx, read.entries, read.mark); err != nil {
		return nil, err
	}

	o.mu.Lock()
	defer o.mu.Unlock()
	if trimmedTo := read.trimmedTo(); o.readTo.Before(trimmedTo) {
		o.program.Store.Log.WarnContext(ctx, "events expired while no server had a webhook", "program", o.program.ID, "up_to", trimmedTo.Time())
		o.readTo = trimmedTo
	}
	for _, entry := range read.entries.Val() {
		id := layout.ParseStreamID(entry.ID)
		if len(o.waiting) == limit || !o.readTo.Before(id) {
			continue
		}
		if delivery := o.decode(ctx, id, textOf(entry)); delivery != nil {
			delivery.previous, o.waiting = o.readTo, append(o.waiting, delivery)
		}
		o.readTo = id
	}
	return slices.Clone(o.waiting), nil
}

// decode returns nil for a damaged event.
func (o *Outbox) decode(ctx context.Context, id layout.StreamID, text string) *Delivery {
	event, err := decodeEvent(o.program, text)
	if err != nil {
		o.program.Store.Log.ErrorContext(ctx, "the webhook passes over an event", "program", o.program.ID, "error", err)
		return nil
	}
	return &Delivery{Event: event, id: id, text: text}
}

// Delivered takes an event off the list.
func (o *Outbox) Delivered(delivery *Delivery) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting = slices.DeleteFunc(o.waiting, func(p *Delivery) bool { return p == delivery })
}

// Lag returns how long the oldest undelivered event has waited.
func (o *Outbox) Lag() time.Duration {
	lag := o.parking.lag()
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.waiting) > 0 {
		lag = max(lag, time.Since(o.waiting[0].id.Time()))
	}
	return lag
}
