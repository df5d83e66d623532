package upkeep

import (
	"context"
	"time"

	"daymark/store"
)

// Announcer tells other servers which programs are being written to, so that their
// jobs can leave the rest alone.
type Announcer struct{ Store *store.Store }

// Name implements Job.
func (Announcer) Name() string { return "telling other servers of writes" }

// Interval implements Job.
func (Announcer) Interval() time.Duration { return time.Second }

// WokenBy implements Wakeable.
func (j Announcer) WokenBy() *store.Signal { return &j.Store.WritesBegan }

// Run implements Job.
func (j Announcer) Run(ctx context.Context) error { return j.Store.AnnounceWrites(ctx) }
