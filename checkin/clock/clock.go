// Package clock tells the time: the real one, or a stopped one for tests.
package clock

import (
	"context"
	"sync/atomic"
	"time"

	"daymark/checkin/fault"
)

// Clock is the only source of the time that dates a check-in. The zero value
// is the real clock.
type Clock struct {
	stoppedAt atomic.Pointer[time.Time]
}

// StoppedAt returns a clock that stands still until Set moves it.
func StoppedAt(instant time.Time) *Clock {
	c := &Clock{}
	c.stoppedAt.Store(&instant)
	return c
}

// Stopped reports whether this is a test clock.
func (c *Clock) Stopped() bool { return c.stoppedAt.Load() != nil }

type pinKey struct{}

// Pin reads the real clock once, so that all fields of a request agree on
// the day even when midnight passes between them.
func Pin(ctx context.Context) context.Context {
	return context.WithValue(ctx, pinKey{}, time.Now())
}

// Now returns the test clock's instant, else the pinned one, else the present.
func (c *Clock) Now(ctx context.Context) time.Time {
	if instant := c.stoppedAt.Load(); instant != nil {
		return *instant
	}
	if instant, ok := ctx.Value(pinKey{}).(time.Time); ok {
		return instant
	}
	return time.Now()
}

// Set moves a test clock forward.
func (c *Clock) Set(to time.Time) error {
	for {
		now := c.stoppedAt.Load()
		switch {
		case now == nil:
			return fault.New(fault.Forbidden, "setClock needs a server started with --test-clock")
		case to.Before(*now):
			return fault.Invalid("to", "the clock only moves forward, and it is %s", now.UTC().Format(time.RFC3339Nano))
		case c.stoppedAt.CompareAndSwap(now, &to):
			return nil
		}
	}
}
