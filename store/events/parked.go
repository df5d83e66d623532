package events

import (
	"cmp"
	"context"
	_ "embed"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

// The events of a user whom the receiver refuses are parked: copied out of the stream,
// so that the outbox's position can pass them, and the stream can be trimmed.

//go:embed parked.lua
var parkSource string

var parkScript = conn.NewScript(parkSource)

// parking is what an Outbox knows of its parked events.
type parking struct {
	mu sync.Mutex
	// empty is set only while none is parked. parks counts the calls of Park, so that a
	// read that one has overtaken does not set it.
	empty bool
	parks int
	// from is where the next page starts, and "" at the start of a round over all users.
	from string
	// The oldest events that this round and the last have met. The zero value is for none.
	oldest, lastOldest time.Time
}

// HasParked reports whether any events may be parked.
func (o *Outbox) HasParked() bool {
	o.parking.mu.Lock()
	defer o.parking.mu.Unlock()
	return !o.parking.empty
}

// IsParked reports whether any of a user's events are parked.
func (o *Outbox) IsParked(ctx context.Context, userID string) (bool, error) {
	if !o.HasParked() {
		return false, nil
	}
	from, to := layout.ParkedRange(userID)
	members, err := o.readParked(ctx, from, to, 1)
	return len(members) > 0, err
}

// Park moves events from those that Waiting returns to those that NextParked does.
func (o *Outbox) Park(ctx context.Context, deliveries []*Delivery) error {
	args := []any{o.holder}
	for _, delivery := range deliveries {
		args = append(args, delivery.member())
	}
	call := parkScript.Call(ctx, []string{o.partition.LeaseKey(), o.partition.ParkedKey()}, args...)
	err := o.program.Store.Redis.Eval(ctx, parkScript, call)
	// A call that has failed may still have parked them.
	o.parking.mu.Lock()
	o.parking.empty, o.parking.parks = false, o.parking.parks+1
	o.parking.mu.Unlock()
	if err != nil || call.Val() == int64(0) {
		return cmp.Or(err, ErrOutboxLost)
	}
	for _, delivery := range deliveries {
		o.Delivered(delivery)
	}
	return nil
}

// NextParked returns up to limit of the next users' parked events, each user's from
// their oldest. After the last user it starts again. Only one goroutine may call it.
func (o *Outbox) NextParked(ctx context.Context, limit int) (page []*Delivery, err error) {
	p := &o.parking
	p.mu.Lock()
	from, parks := p.from, p.parks
	p.mu.Unlock()
	members, err := o.readParked(ctx, cmp.Or(from, "-"), "+", limit)
	if err != nil {
		return nil, err
	}
	var last layout.ParkedEvent
	for _, member := range members {
		last = layout.ParseParkedEvent(member)
		if delivery := o.decode(ctx, last.ID, last.Text); delivery != nil {
			page = append(page, delivery)
		} else if err := o.unpark(ctx, member); err != nil {
			return nil, err
		}
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	for _, delivery := range page {
		if at := delivery.id.Time(); p.oldest.IsZero() || at.Before(p.oldest) {
			p.oldest = at
		}
	}
	p.empty = from == "" && len(members) == 0 && parks == p.parks
	if _, p.from = layout.ParkedRange(last.UserID); len(members) < limit {
		p.from, p.oldest, p.lastOldest = "", time.Time{}, p.oldest
	}
	return page, nil
}

// Unpark forgets a parked event that has been delivered.
func (o *Outbox) Unpark(ctx context.Context, delivery *Delivery) error {
	return o.unpark(ctx, delivery.member())
}

func (o *Outbox) unpark(ctx context.Context, member string) error {
	return o.program.Store.Redis.Do(ctx, redis.NewIntCmd(ctx, "zrem", o.partition.ParkedKey(), member))
}

func (o *Outbox) readParked(ctx context.Context, from, to string, limit int) ([]string, error) {
	read := redis.NewStringSliceCmd(ctx, "zrangebylex", o.partition.ParkedKey(), from, to, "limit", 0, limit)
	err := o.program.Store.Redis.Do(ctx, read)
	return read.Val(), err
}

func (d *Delivery) member() string {
	return layout.ParkedEvent{UserID: d.UserID, ID: d.id, Text: d.text}.Member()
}

func (p *parking) lag() (lag time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, at := range []time.Time{p.oldest, p.lastOldest} {
		if !at.IsZero() {
			lag = max(lag, time.Since(at))
		}
	}
	return lag
}
