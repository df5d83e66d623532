package events

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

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
}

// Delivery is an event to deliver.
type Delivery struct {
	checkin.Event
	id, previous layout.StreamID
}

// TakeOutboxes leases each partition that has undelivered events and no holder.
// It returns those that it got even with an error.
func TakeOutboxes(ctx context.Context, s *store.Store) (taken []*Outbox, err error) {
	err = s.EachActive(ctx, "deliver", "", func(p *store.Program) (bool, error) {
		due, waiting, err := undelivered(ctx, p)
		for _, part := range due {
			o := &Outbox{program: p, partition: part, holder: layout.NewToken()}
			switch position, err := o.lease(ctx, OutboxLease, ""); {
			case err == nil:
				o.readTo, taken = position, append(taken, o)
			case !errors.Is(err, ErrOutboxLost):
				return waiting, err
			}
		}
		return waiting, err
	})
	return taken, err
}

// undelivered returns the partitions that TakeOutboxes should try, and whether any
// events wait at all: a server that holds their lease may yet die.
func undelivered(ctx context.Context, p *store.Program) (due []layout.Partition, waiting bool, err error) {
	type look struct {
		position *redis.StringCmd
		marks    *redis.StringSliceCmd
		newest   *redis.XMessageSliceCmd
	}
	var cmds []redis.Cmder
	looks := make([]look, len(p.Parts))
	for i, part := range p.Parts {
		looks[i] = look{
			redis.NewStringCmd(ctx, "hget", part.WebhookKey(), "position"),
			redis.NewStringSliceCmd(ctx, "mget", part.LeaseKey(), part.TrimmedKey()),
			redis.NewXMessageSliceCmd(ctx, "xrevrange", part.EventsKey(), "+", "-", "count", 1),
		}
		cmds = append(cmds, looks[i].position, looks[i].marks, looks[i].newest)
	}
	if err := p.Store.Redis.Do(ctx, cmds...); err != nil {
		return nil, false, err
	}
	for i, l := range looks {
		holder, last := l.marks.Val()[0], l.marks.Val()[1]
		if newest := l.newest.Val(); len(newest) > 0 {
			last = newest[0].ID
		}
		behind := layout.ParseStreamID(l.position.Val()).Before(layout.ParseStreamID(last))
		waiting = waiting || behind
		if behind && holder == "" {
			due = append(due, p.Parts[i])
		}
	}
	return due, waiting, nil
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

// Waiting returns up to limit of the oldest undelivered events. It drops those
// that are no longer kept, and logs that they were lost.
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
	o.dropExpired(ctx, read.trimmedTo())
	for _, entry := range read.entries.Val() {
		id := layout.ParseStreamID(entry.ID)
		if len(o.waiting) == limit || !o.readTo.Before(id) {
			continue
		}
		if event, err := eventOf(o.program, entry); err != nil {
			o.program.Store.Log.ErrorContext(ctx, "the webhook passes over an event", "program", o.program.ID, "error", err)
		} else {
			o.waiting = append(o.waiting, &Delivery{event, id, o.readTo})
		}
		o.readTo = id
	}
	return slices.Clone(o.waiting), nil
}

func (o *Outbox) dropExpired(ctx context.Context, trimmedTo layout.StreamID) {
	kept := slices.DeleteFunc(o.waiting, func(p *Delivery) bool { return !trimmedTo.Before(p.id) })
	unread := o.readTo.Before(trimmedTo)
	if unread || len(kept) < len(o.waiting) {
		o.program.Store.Log.ErrorContext(ctx, "events expired before the webhook took them",
			"program", o.program.ID, "up_to", trimmedTo.Time())
	}
	o.waiting = kept
	if unread {
		o.readTo = trimmedTo
	} else if len(kept) > 0 && kept[0].previous.Before(trimmedTo) {
		kept[0].previous = trimmedTo
	}
}

// Delivered takes an event off the list.
func (o *Outbox) Delivered(delivery *Delivery) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.waiting = slices.DeleteFunc(o.waiting, func(p *Delivery) bool { return p == delivery })
}

// Lag returns how long the oldest undelivered event has waited.
func (o *Outbox) Lag() time.Duration {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.waiting) == 0 {
		return 0
	}
	return time.Since(o.waiting[0].id.Time())
}
