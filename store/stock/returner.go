package stock

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"daymark/checkin"
	"daymark/store"
)

// Returner closes the reservations that a crash or an outage left open, which
// returns the units of those that were never committed.
type Returner struct {
	Store *store.Store
	// Patience is how long a claim and its retries have. Any value is safe, since a claim
	// whose reservation is voided makes another.
	Patience time.Duration
}

// NewReturner returns one that frees a unit within about a minute.
func NewReturner(s *store.Store) Returner { return Returner{s, 30 * time.Second} }

// Name implements upkeep.Job.
func (Returner) Name() string { return "returning reserved stock" }

// Interval implements upkeep.Job.
func (Returner) Interval() time.Duration { return 30 * time.Second }

// Run implements upkeep.Job.
func (j Returner) Run(ctx context.Context) error {
	return j.Store.EachProgram(ctx, func(p *store.Program) error {
		if !slices.ContainsFunc(p.Gifts, checkin.Gift.Scarce) {
			return nil
		}
		open := redis.NewMapStringStringCmd(ctx, "hgetall", p.Parts[0].ReservedKey())
		failures := j.Store.Redis.Do(ctx, open)
		delete(open.Val(), serialField)
		var closing errgroup.Group
		closing.SetLimit(16)
		for id, text := range open.Val() {
			r, err := parseReservation(p, id, text)
			if failures = errors.Join(failures, err); err == nil && time.Since(r.madeAt) >= j.Patience {
				closing.Go(func() error { return r.close(ctx) })
			}
		}
		return errors.Join(failures, closing.Wait())
	})
}
