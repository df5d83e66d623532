package upkeep

import (
	"context"
	"errors"
	"time"

	"daymark/store"
	"daymark/store/internal/safety"
)

// LossWatcher notices when the data has vanished from Redis, or another server has
// marked that. A write that meets the loss notices it sooner.
type LossWatcher struct{ Store *store.Store }

// Name implements Job.
func (LossWatcher) Name() string { return "watching for lost data" }

// Interval implements Job.
func (LossWatcher) Interval() time.Duration { return 3 * time.Second }

// Run implements Job.
func (j LossWatcher) Run(ctx context.Context) error {
	if err := j.Store.Safety.CheckData(ctx); !errors.Is(err, safety.ErrLost) {
		return err
	}
	return nil // The check has reported it.
}

// EvictionWatcher stops writes while Redis is set to evict any key.
type EvictionWatcher struct{ Store *store.Store }

// Name implements Job.
func (EvictionWatcher) Name() string { return "checking that Redis evicts no users" }

// Interval implements Job.
func (EvictionWatcher) Interval() time.Duration { return time.Minute }

// Run implements Job.
func (j EvictionWatcher) Run(ctx context.Context) error { return j.Store.Safety.CheckEviction(ctx) }
