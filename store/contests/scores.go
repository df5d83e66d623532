package contests

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
)

// HasScores reports whether any period of a contest that is open or kept has had a user.
func HasScores(ctx context.Context, p *store.Program, race checkin.Race) (bool, error) {
	for period := range race.Periods(race.Kept, max(race.Open, p.Today(ctx))+1) {
		r := round{p, race, period}
		if found, err := r.hasUsers(ctx); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

func (r round) hasUsers(ctx context.Context) (bool, error) {
	keys := []string{r.home().SeatsKey(r.keys()), r.home().GroupsKey(r.keys())}
	if r.race.Among == checkin.AmongEveryone {
		found, err := r.results(ctx, []checkin.Table{""})
		if err != nil || found.finals[0] != nil {
			return err == nil && found.finals[0].Size > 0, err
		}
		keys = nil
		for _, part := range r.program.Parts {
			keys = append(keys, r.keys().Table("").Key(part))
		}
	}
	counts := make([]redis.Cmder, len(keys))
	for i, key := range keys {
		counts[i] = redis.NewIntCmd(ctx, "exists", key)
	}
	err := r.program.Store.Redis.Do(ctx, counts...)
	return slices.ContainsFunc(counts, func(count redis.Cmder) bool { return count.(*redis.IntCmd).Val() > 0 }), err
}
