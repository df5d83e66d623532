package migrate

import (
	"context"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/layout"
	"daymark/store/upkeep"
)

// Layout 1 kept its boards and live streaks in keys of another form. They are derived,
// so they are dropped and built again.

// hasFirstLayout also reports true if the upgrade to layout 2 may be unfinished. That
// was a reindexing, and running the migration for any other does no harm.
func hasFirstLayout(ctx context.Context, s *store.Store, d *layout.Definition) (bool, error) {
	if d.Layout == 1 || !d.CatchUp.Reindex {
		return d.Layout == 1, nil
	}
	for _, part := range s.Keys.Partitions(d.Generation, d.Rules.Partitions) {
		progress := redis.NewStringCmd(ctx, "get", part.CatchUpKey())
		if err := s.Redis.Do(ctx, progress); err != nil || d.CatchUp.Position(progress.Val()) != layout.CaughtUp {
			return err == nil, err
		}
	}
	return false, nil
}

func keysOfLayout2(ctx context.Context, p *store.Program) error {
	err := p.ScanKeys(ctx, func(keys []string) error {
		var unlinks []redis.Cmder
		for _, key := range keys {
			if _, name := layout.SplitKey(key); name == "live" || strings.HasPrefix(name, "board:") {
				unlinks = append(unlinks, redis.NewIntCmd(ctx, "unlink", key))
			}
		}
		return p.Store.Redis.Do(ctx, unlinks...)
	})
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go logProgress(ctx, p)
	if err := upkeep.FinishCatchUp(ctx, p); err != nil {
		return err
	}
	return openLedgerFromRecords(ctx, p)
}

func logProgress(ctx context.Context, p *store.Program) {
	for {
		if progress, _ := p.CatchUp(ctx); progress != nil {
			p.Store.Log.InfoContext(ctx, "building the leaderboards again", "program", p.ID, "done", progress.Done, "users", progress.Total)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(5 * time.Second):
		}
	}
}
