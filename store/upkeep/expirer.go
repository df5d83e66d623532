package upkeep

import (
	"context"
	_ "embed"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed forget.lua
var forgetSource string

var forgetScript = conn.NewScript(forgetSource)

const expireBatch = 256

// Expirer frees the keys that guard payments, once they have ended. They have no
// TTL, because a full Redis may evict any key that has one.
type Expirer struct{ Store *store.Store }

// Name implements Job.
func (Expirer) Name() string { return "freeing old idempotency keys" }

// Interval implements Job.
func (Expirer) Interval() time.Duration { return 30 * time.Minute }

// Run reads all of a program's receipts, so only the first server to come in each hour does it.
func (j Expirer) Run(ctx context.Context) error {
	s := j.Store
	if err := s.CheckClock(ctx); err != nil {
		return err
	}
	now := s.Now(ctx)
	hour := now.UTC().Truncate(time.Hour).Format(time.RFC3339)
	return s.EachProgram(ctx, func(p *store.Program) error {
		last := redis.NewStringCmd(ctx, "getset", p.Parts[0].ExpiredKey(), hour)
		// A full Redis refuses the mark, and needs the room all the more.
		if err := s.Redis.Do(ctx, last); err == nil && last.Val() == hour {
			return nil
		}
		for _, part := range p.Parts {
			if err := j.freeKeys(ctx, part); err != nil {
				return err
			}
			if err := j.freeReceipts(ctx, part, now); err != nil {
				return err
			}
		}
		return nil
	})
}

func (j Expirer) freeKeys(ctx context.Context, part layout.Partition) error {
	for {
		due := redis.NewStringSliceCmd(ctx, "zrangebyscore", part.DeadlinesKey(), "-inf", time.Now().Unix(), "limit", 0, expireBatch)
		if err := j.Store.Redis.Do(ctx, due); err != nil || len(due.Val()) == 0 {
			return err
		}
		err := j.Store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for _, name := range due.Val() {
				pipe.Unlink(ctx, string(part)+name)
			}
			pipe.ZRem(ctx, part.DeadlinesKey(), due.Val())
		})
		if err != nil {
			return err
		}
	}
}

func (j Expirer) freeReceipts(ctx context.Context, part layout.Partition, now time.Time) error {
	for cursor, more := uint64(0), true; more; more = cursor != 0 {
		scan := redis.NewScanCmd(ctx, nil, "hscan", part.ReceiptsKey(), cursor, "count", expireBatch)
		if err := j.Store.Redis.Do(ctx, scan); err != nil {
			return err
		}
		var fields []string
		fields, cursor = scan.Val()
		var ended []any
		for field := range slices.Chunk(fields, 2) {
			// A damaged receipt reads as ended.
			if receipt, _ := layout.DecodeReceipt(field[1]); receipt.Until.Before(now) {
				ended = append(ended, field[0], field[1])
			}
		}
		for some := range slices.Chunk(ended, 2*expireBatch) {
			if err := j.Store.Redis.Eval(ctx, forgetScript, forgetScript.Call(ctx, []string{part.ReceiptsKey()}, some...)); err != nil {
				return err
			}
		}
	}
	return nil
}
