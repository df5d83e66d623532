package upkeep

import (
	"context"
	"fmt"
	"slices"
	"time"

	"daymark/store"
	"daymark/store/internal/layout"
)

// Pruner frees the boards that are off, or too old to be read.
type Pruner struct {
	Store  *store.Store
	pruned map[string]keptBoards
}

// keptBoards tells apart the sets of boards that a program has kept.
type keptBoards struct{ whole, groups string }

// NewPruner returns a Pruner that has pruned nothing yet.
func NewPruner(s *store.Store) Pruner { return Pruner{s, map[string]keptBoards{}} }

// Name implements Job.
func (Pruner) Name() string { return "freeing old leaderboards" }

// Interval implements Job.
func (Pruner) Interval() time.Duration { return time.Second }

// Run prunes each program whose kept boards have changed.
func (j Pruner) Run(ctx context.Context) error {
	if err := j.Store.CheckClock(ctx); err != nil {
		return err
	}
	// A program is left alone until it is first written to, or for a day. From then
	// on it is looked at in each round, which asks Redis nothing.
	day := j.Store.Now(ctx).UTC().Format(time.DateOnly)
	return j.Store.EachActive(ctx, "prune", day, func(p *store.Program) (again bool, err error) {
		return true, store.UnlessConflict(j.prune(ctx, p)) // After a conflict, the next round starts again.
	})
}

func (j Pruner) prune(ctx context.Context, p *store.Program) error {
	today, last := p.Today(ctx), j.pruned[p.ID]
	kept := p.KeptBoards(today)
	// A board that came on and went off between two rounds shows by its catching up.
	now := keptBoards{whole: fmt.Sprint(p.Generation(), today, kept, p.CatchingUp().Token)}
	if now.whole == last.whole {
		return nil
	}
	// Finding the groups' boards takes a scan, so most saves and days go without.
	now.groups = fmt.Sprint(slices.DeleteFunc(kept, func(board layout.KeptBoard) bool { return !board.ForGroups }))
	err := p.PruneBoards(ctx)
	if err == nil && now.groups != last.groups {
		err = p.PruneGroupBoards(ctx)
	}
	if err == nil {
		j.pruned[p.ID] = now
	}
	return err
}
