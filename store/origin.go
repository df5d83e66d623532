package store

import (
	"context"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/layout"
)

// Origin returns the token that tells this data from any other, or "" if nothing
// was ever stored. Data that has none gets one here, if it can be written.
func (s *Store) Origin(ctx context.Context) (string, error) {
	origin := redis.NewStringCmd(ctx, "get", s.Keys.OriginKey())
	if err := s.Redis.Do(ctx, origin); err != nil || origin.Val() != "" {
		return origin.Val(), err
	}
	if unused, err := s.Unused(ctx); unused || err != nil {
		return "", err
	}
	// A Redis that takes no writes, such as a full one, must still be backed up.
	_ = s.Redis.Do(ctx, redis.NewBoolCmd(ctx, "setnx", s.Keys.OriginKey(), layout.NewToken()))
	err := s.Redis.Do(ctx, origin)
	return origin.Val(), err
}

// WatchOrigin logs and counts it if the data is not the one that this Store saw last.
func (s *Store) WatchOrigin(ctx context.Context) error {
	last := s.origin.Load()
	origin, err := s.Origin(ctx)
	if err != nil || last != nil && *last == origin {
		return err
	}
	// Of several callers who find the same change, one reports it.
	if s.origin.CompareAndSwap(last, &origin) && last != nil && *last != "" {
		s.metrics.dataLosses.Inc()
		s.Log.ErrorContext(ctx, "the data has vanished from Redis, which was emptied or restarted without it: stop the servers and restore a backup")
	}
	return nil
}
