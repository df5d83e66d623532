package events

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
)

// retentionRememberedFor outlasts a restart of the servers that ask for it.
const retentionRememberedFor = time.Hour

// Keeper is the job that tells other servers how long this one keeps events, so that
// one which is started with less drops none of them.
type Keeper struct {
	Store     *store.Store
	Retention time.Duration
}

// Name implements upkeep.Job.
func (Keeper) Name() string { return "telling other servers how long events are kept" }

// Interval implements upkeep.Job.
func (Keeper) Interval() time.Duration { return retentionRememberedFor / 6 }

// Run implements upkeep.Job.
func (j Keeper) Run(ctx context.Context) error {
	key := j.Store.Keys.RetentionsKey()
	return j.Store.Redis.Do(ctx,
		redis.NewIntCmd(ctx, "zadd", key, time.Now().Unix(), j.Retention.String()),
		redis.NewIntCmd(ctx, "zremrangebyscore", key, "-inf", oldestRemembered()),
	)
}

func oldestRemembered() int64 { return time.Now().Add(-retentionRememberedFor).Unix() }

// LongestRetention returns the longest of this server's and of those that others have had in the last hour.
func LongestRetention(ctx context.Context, s *store.Store, own time.Duration) (time.Duration, error) {
	others := redis.NewStringSliceCmd(ctx, "zrangebyscore", s.Keys.RetentionsKey(), oldestRemembered(), "+inf")
	err := s.Redis.Do(ctx, others)
	for _, text := range others.Val() {
		retention, _ := time.ParseDuration(text) // A damaged one asks for nothing.
		own = max(own, retention)
	}
	return own, err
}
