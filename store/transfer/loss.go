package transfer

import (
	"context"
	"slices"

	"daymark/store"
	"daymark/store/internal/safety"
)

// Recovering returns a context whose writes go on after data has vanished.
func Recovering(ctx context.Context) context.Context { return safety.Recovering(ctx) }

// Mending is what a restore may do to programs that have users, after a loss of the
// very data that its file came from.
type Mending struct {
	// Replace lists the programs that have lost a partition, or were begun after the loss.
	Replace []string
	// Keep lists the programs that the loss has spared.
	Keep []string
}

// PlanMending returns nothing unless there is such a loss.
func PlanMending(ctx context.Context, s *store.Store, fileOrigins []string) (Mending, error) {
	origin, lost, err := s.Safety.Mark(ctx)
	if err != nil {
		return Mending{}, err
	}
	origins, err := Origins(ctx, s)
	if err != nil {
		return Mending{}, err
	}
	beganAgain := lost != "" && lost != origin
	if beganAgain {
		origins = []string{lost}
	}
	if !slices.ContainsFunc(origins, func(origin string) bool { return slices.Contains(fileOrigins, origin) }) {
		return Mending{}, nil
	}

	var plan Mending
	// A program that cannot be read is refused later, if the file has it.
	programs, _ := s.StoredPrograms(ctx)
	for _, p := range programs {
		vanished, err := p.Vanished(ctx)
		if err != nil {
			return Mending{}, err
		}
		if vanished || beganAgain {
			plan.Replace = append(plan.Replace, p.ID)
		} else {
			plan.Keep = append(plan.Keep, p.ID)
		}
	}
	if lost == "" && len(plan.Replace) == 0 {
		return Mending{}, nil
	}
	return plan, nil
}

// AcceptLoss lets writes and backups go on with the data that is left. It reports
// whether anything had stopped them.
func AcceptLoss(ctx context.Context, s *store.Store) (bool, error) {
	ctx, found := Recovering(ctx), false
	err := s.EachProgram(ctx, func(p *store.Program) error {
		vanished, err := p.Vanished(ctx)
		if err != nil || !vanished {
			return err
		}
		found = true
		if err := s.Safety.ForgetFenced(ctx, p.Generation()); err != nil {
			return err
		}
		return p.AlignFences(ctx)
	})
	if err != nil && !onlyDamaged(err) {
		return false, err
	}
	marked, err := s.Safety.ClearMark(ctx)
	return found || marked, err
}
