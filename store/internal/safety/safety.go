// Package safety keeps Daymark from writing to a Redis that has lost data, or is set
// up to lose it. What is written there would pay the same days again.
package safety

import (
	"context"
	"log/slog"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"

	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

// Checks holds what one process has seen of Redis.
type Checks struct {
	Redis *conn.Conn
	Keys  layout.Keys
	Log   *slog.Logger
	// Losses counts the times that data was found gone.
	Losses prometheus.Counter
	// Lenient is set under a test clock, where data is emptied on purpose. A loss is
	// then only reported.
	Lenient bool

	// origin is the token that the data had when it was last seen whole.
	origin atomic.Pointer[string]
	lost   atomic.Bool
	evicts atomic.Bool
}

// AllowWrite returns why nothing may be written, or nil. It asks Redis only after a
// loss, so that writes go on as soon as that is mended.
func (c *Checks) AllowWrite(ctx context.Context) error {
	switch {
	case c.evicts.Load():
		return errEvicts
	case c.lost.Load():
		return c.CheckData(ctx)
	default:
		return nil
	}
}
