package upkeep

import (
	"context"
	"time"

	"daymark/store"
	"daymark/store/internal/layout"
)

// PointsExpirer writes the users whose points have expired, so that the ledger and the
// events show it. No user's own state waits for it.
type PointsExpirer struct{ Store *store.Store }

// Name implements Job.
func (PointsExpirer) Name() string { return "expiring points" }

// Interval implements Job.
func (PointsExpirer) Interval() time.Duration { return 15 * time.Second }

// WokenBy implements Wakeable.
func (j PointsExpirer) WokenBy() *store.Signal { return &j.Store.ClockMoved }

// Run implements Job.
func (j PointsExpirer) Run(ctx context.Context) error {
	s := j.Store
	return s.EachActive(ctx, "expire", quarterOf(s.Now(ctx)), func(p *store.Program) (again bool, err error) {
		if p.PointsExpireMonths == nil {
			return false, nil
		}
		lots := due{set: layout.Set{Kind: layout.Lots}, below: int64(p.Today(ctx))}
		return false, unlessDeleted(NewSweeper(s, nil).sweep(ctx, p, lots))
	})
}
