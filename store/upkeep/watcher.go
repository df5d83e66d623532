package upkeep

import (
	"context"
	"time"

	"daymark/store"
)

// Watcher notices when the data has vanished from Redis.
type Watcher struct{ Store *store.Store }

// Name implements Job.
func (Watcher) Name() string { return "watching for lost data" }

// Interval implements Job.
func (Watcher) Interval() time.Duration { return time.Second }

// Run implements Job.
func (j Watcher) Run(ctx context.Context) error { return j.Store.WatchOrigin(ctx) }
