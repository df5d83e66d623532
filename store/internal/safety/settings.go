package safety

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/fault"
	"daymark/store/internal/conn"
)

const stopEvicting = "Run redis-cli CONFIG SET maxmemory-policy noeviction on each node, and put that in its configuration."

var (
	errEvicts = fault.New(fault.Unavailable, "Redis is set to evict any key when it is full, so writes are stopped: set maxmemory-policy to noeviction")

	errNotDurable = refusal("Redis has no append-only file and no replica, so a crash would lose check-ins and pay them again.",
		"Run redis-cli CONFIG SET appendonly yes on each master and put that in its configuration, or give --allow-data-loss.")
)

// refusal is why a server does not start, and what to do about it.
func refusal(cause, fix string) error { return errors.New(cause + "\n" + fix) }

// CheckRedis returns why no server may start on this Redis, or nil.
func (c *Checks) CheckRedis(ctx context.Context, allowDataLoss bool) error {
	if _, err := c.Redis.ClockSkew(ctx); conn.Forbidden(err) {
		return needs("TIME", "to end streaks and free old events at the right moment", err)
	}
	masters, err := c.Redis.Masters(ctx)
	if conn.Forbidden(err) {
		return needs("INFO", "to see whether Redis can lose data", err)
	}
	if policy := evictionOf(masters); policy != "" {
		return refusal("Redis has maxmemory-policy "+policy+", so it drops users when it is full, and their days are paid again.", stopEvicting)
	}
	if err == nil && slices.ContainsFunc(masters, func(m conn.Master) bool { return !m.AppendOnly && !m.Replicated }) {
		err = errNotDurable
	}
	if err == nil {
		// A Redis that takes no writes for now is checked in full again at the next start.
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		_ = c.Redis.Do(ctx, redis.NewBoolCmd(ctx, "setnx", c.Keys.DurableKey(), ""))
		return nil
	}

	// After a failover a master may have no replica for a while, and servers must still start.
	passed := redis.NewIntCmd(ctx, "exists", c.Keys.DurableKey())
	if !allowDataLoss && (c.Redis.Do(ctx, passed) != nil || passed.Val() == 0) {
		return err
	}
	if !c.Lenient {
		c.Log.WarnContext(ctx, "Redis may lose data", "reason", err)
	}
	return nil
}

func needs(command, purpose string, cause error) error {
	return refusal(fmt.Sprintf("Redis refuses %s, which Daymark needs %s: %s.", command, purpose, strings.TrimSpace(cause.Error())),
		fmt.Sprintf("Allow the command, as with redis-cli ACL SETUSER USER +%s.", strings.ToLower(command)))
}

// evictionOf returns a policy under which a master drops keys that have no TTL, or "".
func evictionOf(masters []conn.Master) string {
	for _, master := range masters {
		if strings.HasPrefix(master.EvictionPolicy, "allkeys-") {
			return master.EvictionPolicy
		}
	}
	return ""
}

// CheckEviction stops writes while any master is set to evict keys that have no TTL.
func (c *Checks) CheckEviction(ctx context.Context) error {
	masters, err := c.Redis.Masters(ctx)
	switch policy := evictionOf(masters); {
	case policy != "" && !c.evicts.Swap(true):
		c.Log.ErrorContext(ctx, "writes are stopped, since Redis now has maxmemory-policy "+policy+". "+stopEvicting)
	case policy == "" && err == nil && c.evicts.Swap(false):
		c.Log.InfoContext(ctx, "Redis no longer evicts any key, so writes go on")
	}
	return err
}
