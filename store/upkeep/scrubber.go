package upkeep

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/events"
	"daymark/store/internal/layout"
)

// Scrubber removes erased users' events from the feed.
type Scrubber struct{ Store *store.Store }

// Name implements Job.
func (Scrubber) Name() string { return "removing erased users' events" }

// Interval implements Job. It lets one reading of a stream serve many erasures, and a
// run that fails be made again within the hour.
func (Scrubber) Interval() time.Duration { return 20 * time.Minute }

// Run reads only the streams of partitions in which someone was erased.
func (j Scrubber) Run(ctx context.Context) error {
	return j.Store.EachProgram(ctx, func(p *store.Program) error {
		marks := make([]redis.Cmder, len(p.Parts))
		for i, part := range p.Parts {
			marks[i] = redis.NewStringCmd(ctx, "hget", part.ErasedKey(), layout.ErasedField)
		}
		if err := j.Store.Redis.Do(ctx, marks...); err != nil {
			return err
		}
		for i, part := range p.Parts {
			mark := marks[i].(*redis.StringCmd).Val()
			if mark == "" {
				continue
			}
			spared, err := events.Scrub(ctx, p, part)
			if err == nil && !spared {
				err = j.Store.Redis.Eval(ctx, forgetScript, forgetScript.Call(ctx, []string{part.ErasedKey()}, layout.ErasedField, mark))
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
