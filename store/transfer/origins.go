package transfer

import (
	"context"
	"slices"

	"daymark/store"

	"github.com/redis/go-redis/v9"
)

// Origins returns the data's own origin, and then those of the files that were
// restored into it. It is empty if nothing was ever stored.
func Origins(ctx context.Context, s *store.Store) ([]string, error) {
	own, _, err := s.Safety.Mark(ctx)
	if err != nil {
		return nil, err
	}
	restored := redis.NewStringSliceCmd(ctx, "hkeys", s.Keys.RestoredKey())
	if err := s.Redis.Do(ctx, restored); err != nil {
		return nil, err
	}
	all := append([]string{own}, slices.Sorted(slices.Values(restored.Val()))...)
	return slices.DeleteFunc(all, func(origin string) bool { return origin == "" }), nil
}

// AddOrigins records that a file with these origins has been restored. Data that
// has no origin yet takes the first as its own. One that it has is never replaced,
// since running servers would take that for a loss of the data.
func AddOrigins(ctx context.Context, s *store.Store, origins []string) error {
	if len(origins) == 0 {
		return nil
	}
	own := redis.NewStringCmd(ctx, "get", s.Keys.OriginKey())
	if err := s.Redis.Do(ctx, redis.NewBoolCmd(ctx, "setnx", s.Keys.OriginKey(), origins[0]), own); err != nil {
		return err
	}
	return s.Redis.PipelineConfirmed(ctx, func(pipe redis.Pipeliner) {
		pipe.Exists(ctx, s.Keys.OriginKey()) // The pipeline must not be empty.
		for _, origin := range origins {
			if origin != own.Val() {
				pipe.HSet(ctx, s.Keys.RestoredKey(), origin, "")
			}
		}
	})
}
