package safety

import (
	"cmp"
	"context"
	_ "embed"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/fault"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

// Data has a random token, its origin. If that changes, all of it has vanished, or the
// Cluster's shard with the programs has. Any other shard shows by its partitions: each
// has a fence from its first moment on.

// ErrLost refuses writes and backups once data has vanished.
var ErrLost = fault.New(fault.Unavailable, "data has vanished from Redis: run daymark restore with a backup, or daymark accept-loss to go on without it")

//go:embed loss.lua
var lossSource string

// lossScript runs even while writes are stopped.
var lossScript = conn.NewScript(lossSource).ReadOnly()

type recovering struct{}

// Recovering returns a context whose writes go on after a loss.
func Recovering(ctx context.Context) context.Context {
	return context.WithValue(ctx, recovering{}, true)
}

// Mark returns the data's origin, and that of the data which is marked as lost. Each may be "".
func (c *Checks) Mark(ctx context.Context) (origin, lost string, err error) {
	get := redis.NewStringSliceCmd(ctx, "mget", c.Keys.OriginKey(), c.Keys.LostKey())
	if err := c.Redis.Do(ctx, get); err != nil {
		return "", "", err
	}
	return get.Val()[0], get.Val()[1], nil
}

// CheckData returns ErrLost if a loss is marked, or if the data is not the one that this
// process saw last. It marks that for the others. Most calls take one command.
func (c *Checks) CheckData(ctx context.Context) error {
	if ctx.Value(recovering{}) != nil {
		return nil
	}
	last := c.origin.Load()
	origin, lost, err := c.Mark(ctx)
	if err != nil {
		return err
	}
	if lost != "" {
		return c.stop(ctx)
	}
	vanished := false
	if last != nil && *last != "" && *last != origin {
		keys := []string{c.Keys.OriginKey(), c.Keys.LostKey(), c.Keys.RestoredKey(), c.Keys.AcceptedKey()}
		call := lossScript.Call(ctx, keys, *last, !c.Lenient)
		if err := c.Redis.Eval(ctx, lossScript, call); err != nil {
			return err
		}
		if vanished = call.Err() != nil; !vanished {
			origin, _ = call.Text()
		} else if !c.Lenient {
			return c.stop(ctx)
		}
	}
	// Of several callers who find the same change, one reports it.
	if c.origin.CompareAndSwap(last, &origin) && vanished {
		c.report(ctx)
	}
	if c.lost.Swap(false) {
		c.Log.InfoContext(ctx, "the loss of data is mended or accepted, so writes go on")
	}
	return nil
}

func (c *Checks) stop(ctx context.Context) error {
	if !c.lost.Swap(true) {
		c.report(ctx)
	}
	return ErrLost
}

func (c *Checks) report(ctx context.Context) {
	c.Losses.Inc()
	c.Log.ErrorContext(ctx, ErrLost.Error())
}

// NoteFenced records that each partition of a generation has its fence.
func (c *Checks) NoteFenced(ctx context.Context, generation string) {
	// A Redis that refuses this still serves reads. The next save tries again.
	_ = c.Redis.Do(ctx, redis.NewIntCmd(ctx, "sadd", c.Keys.FencedKey(), generation))
}

// ForgetFenced lets the generation's fences be missing.
func (c *Checks) ForgetFenced(ctx context.Context, generation string) error {
	return c.Redis.Do(ctx, redis.NewIntCmd(ctx, "srem", c.Keys.FencedKey(), generation))
}

// AnyEmpty reports whether a partition that had a fence now has neither that nor users.
func (c *Checks) AnyEmpty(ctx context.Context, generation string, parts []layout.Partition) (bool, error) {
	fenced := redis.NewBoolCmd(ctx, "sismember", c.Keys.FencedKey(), generation)
	if err := c.Redis.Do(ctx, fenced); err != nil || !fenced.Val() {
		return false, err
	}
	counts := make([]*redis.IntCmd, len(parts))
	err := c.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for i, part := range parts {
			counts[i] = pipe.Exists(ctx, part.FenceKey(), part.NextKey())
		}
	})
	return err == nil && slices.ContainsFunc(counts, func(count *redis.IntCmd) bool { return count.Val() == 0 }), err
}

// MarkLoss marks that a part of the data has vanished, and returns ErrLost.
func (c *Checks) MarkLoss(ctx context.Context) error {
	if c.Lenient {
		c.report(ctx)
		return nil
	}
	origin, _, err := c.Mark(ctx)
	if err != nil {
		return err
	}
	// If this fails, the next look at the partition finds the loss again.
	_ = c.Redis.Do(Recovering(ctx), redis.NewBoolCmd(ctx, "setnx", c.Keys.LostKey(), cmp.Or(origin, layout.NewToken())))
	return c.stop(ctx)
}

// ClearMark lets every server take the data as it is now, and reports whether a loss was marked.
func (c *Checks) ClearMark(ctx context.Context) (bool, error) {
	_, lost, err := c.Mark(ctx)
	if err != nil || lost == "" {
		return false, err
	}
	return true, c.Redis.PipelineConfirmed(Recovering(ctx), func(pipe redis.Pipeliner) {
		pipe.SAdd(ctx, c.Keys.AcceptedKey(), lost)
		pipe.Unlink(ctx, c.Keys.LostKey())
	})
}
