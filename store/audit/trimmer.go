package audit

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/layout"
)

// Trimmer frees the entries that are too old to be read.
type Trimmer struct{ Store *store.Store }

// Name implements upkeep.Job.
func (Trimmer) Name() string { return "trimming the audit" }

// Interval implements upkeep.Job.
func (Trimmer) Interval() time.Duration { return time.Hour }

// Run implements upkeep.Job.
func (j Trimmer) Run(ctx context.Context) error {
	keys, err := keysOf(ctx, j.Store, nil)
	for i := 0; err == nil && i < len(keys); i++ {
		err = j.trim(ctx, keys[i])
	}
	return err
}

func (j Trimmer) trim(ctx context.Context, key string) error {
	all := string(layout.AllEntries)
	for {
		old := redis.NewStringSliceCmd(ctx, "zrangebylex", key, "["+all, "("+all+oldestKept(ctx, j.Store), "limit", 0, maxPage)
		if err := j.Store.Redis.Do(ctx, old); err != nil || len(old.Val()) == 0 {
			return err
		}
		remove := []any{"zrem", key}
		for _, member := range old.Val() {
			// A damaged entry goes too, with as much of it as can be read.
			entry, _ := layout.DecodeAuditEntry(member)
			remove = append(append(remove, member), entry.Members()[1:]...)
		}
		if err := j.Store.Redis.Do(ctx, redis.NewIntCmd(ctx, remove...)); err != nil {
			return err
		}
	}
}
