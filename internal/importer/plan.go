package importer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"daymark/checkin"
	"daymark/store"
)

// workers is how many users are under way at once. The store sends their
// commands together, so more workers mean fewer round trips.
const workers = 256

// Plan is a source that has been checked whole against its destination.
type Plan struct {
	// Users counts the users with anything to import, whether or not it is new.
	Users int
	// BadRows are the borderline rows that were refused, which the Plan leaves out.
	BadRows []BadRow

	source  Source
	to      *store.ImportPlan
	refused map[refusal]bool
}

type refusal struct {
	userID string
	row    BadRow
}

// Check settles the source's borderline rows, each in its user's own zone, and calls
// advance after each user. It writes nothing.
func Check(ctx context.Context, source Source, to *store.ImportPlan, advance func()) (*Plan, error) {
	p := &Plan{source: source, to: to, refused: map[refusal]bool{}}
	var mutex sync.Mutex
	err := eachAtOnce(ctx, source, func(ctx context.Context, user User) error {
		defer advance()
		reasons, err := p.reasons(ctx, user)
		if err != nil {
			return err
		}
		mutex.Lock()
		for row, reason := range reasons {
			p.refused[refusal{user.ID, row}] = true
			row.Reason = fmt.Sprintf("%v (user %q)", reason, user.ID)
			p.BadRows = append(p.BadRows, row)
		}
		if _, ok := p.pastOf(user); ok {
			p.Users++
		}
		mutex.Unlock()
		return nil
	})
	slices.SortFunc(p.BadRows, func(a, b BadRow) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Reason, b.Reason))
	})
	return p, err
}

// reasons returns why each of a user's borderline rows is refused, for those that are.
func (p *Plan) reasons(ctx context.Context, user User) (map[BadRow]error, error) {
	if len(user.Borderline) == 0 {
		return nil, nil
	}
	found, err := p.to.User(ctx, user.ID)
	if err != nil {
		return nil, err
	}
	if err := found.Adopt(user.Past); err != nil {
		return nil, err
	}
	reasons := map[BadRow]error{}
	for _, borderline := range user.Borderline {
		if err := found.CheckEntry(borderline.Entry); err != nil {
			reasons[borderline.Row] = err
		}
	}
	return reasons, nil
}

// Write imports every user, and calls advance after each. It returns how many
// days were not there before, or only in a lesser state.
func (p *Plan) Write(ctx context.Context, advance func()) (added int, err error) {
	if err := p.to.Save(ctx); err != nil {
		return 0, err
	}
	return p.run(ctx, advance, p.to.Import)
}

// DryRun returns what Write would, and writes nothing.
func (p *Plan) DryRun(ctx context.Context, advance func()) (added int, err error) {
	return p.run(ctx, advance, func(ctx context.Context, userID string, past checkin.Past) (added int, err error) {
		user, err := p.to.User(ctx, userID)
		for done := false; !done && err == nil; {
			var slice int
			slice, done, err = user.Import(past)
			added += slice
		}
		return added, err
	})
}

func (p *Plan) run(ctx context.Context, advance func(), merge func(context.Context, string, checkin.Past) (int, error)) (int, error) {
	var total atomic.Int64
	err := eachAtOnce(ctx, p.source, func(ctx context.Context, user User) error {
		past, ok := p.pastOf(user)
		if !ok {
			return nil
		}
		added, err := merge(ctx, user.ID, past)
		total.Add(int64(added))
		advance()
		return err
	})
	return int(total.Load()), err
}

// pastOf reports false for a user with nothing to import. A zone, points and
// totals go with the row that was refused.
func (p *Plan) pastOf(user User) (checkin.Past, bool) {
	past := user.Past
	for _, borderline := range user.Borderline {
		if !p.refused[refusal{user.ID, borderline.Row}] {
			past.Entries = append(past.Entries, borderline.Entry)
		}
	}
	return past, len(past.Entries) > 0 || len(user.Borderline) == 0 && (past.Points != nil || past.TimeZone != "" || hasTotals(past))
}

func hasTotals(past checkin.Past) bool { return past.LongestStreak != 0 || past.TotalDays != 0 }

// eachAtOnce shares a source's users out among the workers.
func eachAtOnce(ctx context.Context, source Source, visit func(context.Context, User) error) error {
	group, ctx := errgroup.WithContext(ctx)
	users := make(chan User, workers)
	for range workers {
		group.Go(func() error {
			for user := range users {
				if err := visit(ctx, user); err != nil {
					return err
				}
			}
			return nil
		})
	}
	group.Go(func() error {
		defer close(users)
		return source.Each(ctx, func(user User) error {
			select {
			case users <- user:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	return group.Wait()
}
