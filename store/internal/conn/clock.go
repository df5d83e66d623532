package conn

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/fault"
)

const (
	// maxWriteSkew is how far from Redis's clock a process may still write. With
	// a wrong date it would end live streaks and free boards that are in use.
	maxWriteSkew = 5 * time.Minute
	// clockReadingLife is how long a reading is used before another is fetched.
	clockReadingLife = 10 * time.Second
)

// readCommands go through whatever the clock says. Any other command counts as a write.
var readCommands = []string{
	"exists", "type", "pttl", "get", "mget", "strlen", "getrange", "getbit", "bitcount",
	"hget", "hmget", "hgetall", "hkeys", "hvals", "hlen", "hscan", "lrange", "llen", "smembers", "smismember", "sscan", "hexists", "sismember",
	"zcard", "zcount", "zlexcount", "zscore", "zmscore", "zrank", "zscan", "zrange", "zrevrange",
	"zrangebylex", "zrevrangebylex", "zrangebyscore", "zrevrangebyscore", "xlen", "xrange", "xrevrange",
}

func writes(cmd redis.Cmder) bool { return !slices.Contains(readCommands, cmd.Name()) }

// clockGuard is what a Conn knows of Redis's clock.
type clockGuard struct {
	last       atomic.Pointer[clockReading]
	refreshing atomic.Bool
}

// clockReading is Redis's time at some instant between sent and received.
type clockReading struct{ sent, received, redis time.Time }

// skew returns how far this machine's clock is from Redis's now, at the least.
// The time since the reading comes from the monotonic clock, so a jump of the
// wall clock shows at once, without asking Redis again.
func (r *clockReading) skew() time.Duration {
	now := time.Now()
	earliest, latest := r.redis.Add(now.Sub(r.received)), r.redis.Add(now.Sub(r.sent))
	return max(now.Sub(latest), earliest.Sub(now))
}

// ClockSkew asks Redis how far this machine's clock is from its own, at the least.
func (c *Conn) ClockSkew(ctx context.Context) (time.Duration, error) {
	if err := c.readClock(ctx); err != nil {
		return 0, Failure(err)
	}
	return c.clock.last.Load().skew(), nil
}

// ClockAgreed reports, without asking Redis, whether a reading that is no older than
// maxAge puts this machine's clock within maxSkew of Redis's.
func (c *Conn) ClockAgreed(maxSkew, maxAge time.Duration) bool {
	last := c.clock.last.Load()
	return last != nil && time.Since(last.received) <= maxAge && last.skew() <= maxSkew
}

func (c *Conn) readClock(ctx context.Context) error {
	node, err := c.masterOf(ctx, c.keys.ProgramsKey())
	if err != nil {
		return err
	}
	clock, sent := redis.NewTimeCmd(ctx, "time"), time.Now()
	roundTrip(ctx, node, []redis.Cmder{clock})
	if clock.Err() == nil {
		c.clock.last.Store(&clockReading{sent: sent, received: time.Now(), redis: clock.Val()})
	}
	return clock.Err()
}

// allowWrite refuses if the store does, or while this machine's clock is far from
// Redis's. It waits for Redis only before the first write, and before it refuses one.
func (c *Conn) allowWrite(ctx context.Context) error {
	if err := c.allow(ctx); err != nil || c.testClock {
		return err
	}
	if last := c.clock.last.Load(); last != nil && last.skew() <= maxWriteSkew {
		c.refreshIfOld(last)
		return nil
	}

	err := c.retry(ctx, func(time.Time) error { return c.readClock(ctx) })
	if Forbidden(err) {
		return &fault.Error{Code: fault.Unavailable, Message: "Redis refuses TIME, so this machine's date cannot be checked, and it writes nothing: allow TIME", Cause: err}
	}
	if err != nil {
		return err
	}
	if skew := c.clock.last.Load().skew(); skew > maxWriteSkew {
		return fault.New(fault.Unavailable, "this machine's clock is %v from Redis's, so it writes nothing until the wrong one is set right",
			skew.Round(time.Second))
	}
	return nil
}

// refreshIfOld fetches a reading in the background. If that fails, the last one stays.
func (c *Conn) refreshIfOld(last *clockReading) {
	if time.Since(last.received) < clockReadingLife {
		return
	}
	alreadyRefreshing := c.clock.refreshing.Swap(true)
	if alreadyRefreshing {
		return
	}
	go func() {
		defer c.clock.refreshing.Store(false)
		_ = c.readClock(context.Background())
	}()
}
