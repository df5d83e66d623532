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
	return j.Store.EachProgram(ctx, func(p *store.Program) error {
		today := p.Today(ctx)
		now := keptBoards{whole: p.Revision() + layout.DayField(today), groups: j.pruned[p.ID].groups}
		if now == j.pruned[p.ID] {
			return nil
		}
		// Finding the groups' boards takes a scan, so most saves and days go without.
		now.groups = fmt.Sprint(slices.DeleteFunc(p.KeptBoards(today), func(board layout.KeptBoard) bool { return !board.ForGroups }))
		err := p.PruneBoards(ctx)
		if err == nil && now.groups != j.pruned[p.ID].groups {
			err = p.PruneGroupBoards(ctx)
		}
		if err == nil {
			j.pruned[p.ID] = now
		}
		return store.UnlessConflict(err) // The next round starts again.
	})
}
