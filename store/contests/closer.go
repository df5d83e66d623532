package contests

import (
	"context"
	"errors"
	"time"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/boards"
)

// turn is how long one program may keep the others waiting.
const turn = 10 * time.Second

var errTurnOver = errors.New("other programs have their turn")

// Closer is the job that closes periods. Each of its steps can be done twice, and ends by
// moving the contest's schedule on, so any server goes on where any other stopped:
//
//  1. Shut the period. The schedule is behind the fences, so no score lands after that.
//  2. Freeze each table, where the first copy to be stored stands, and place its users.
//  3. Seat those who waited for the result, and free the open tables and the old results.
type Closer struct {
	store  *store.Store
	boards *boards.Reader
	// InOrder writes one user at a time, so that the same data always gives the same seats.
	InOrder bool
}

// NewCloser returns the job.
func NewCloser(s *store.Store) Closer { return Closer{store: s, boards: boards.NewReader(s)} }

// Name implements upkeep.Job.
func (Closer) Name() string { return "closing contests" }

// Interval implements upkeep.Job.
func (Closer) Interval() time.Duration { return time.Second }

// WokenBy implements upkeep.Wakeable.
func (j Closer) WokenBy() *store.Signal { return &j.store.ClockMoved }

// Run implements upkeep.Job.
func (j Closer) Run(ctx context.Context) error {
	return j.store.EachProgram(ctx, func(p *store.Program) error {
		if err := j.close(ctx, p, time.Now().Add(turn)); !errors.Is(err, errTurnOver) {
			return err
		}
		return nil
	})
}

// Finish does all that is due in one program.
func (j Closer) Finish(ctx context.Context, programID string) error {
	p, err := j.store.Program(ctx, programID)
	if err != nil {
		return err
	}
	return j.close(ctx, p, time.Time{})
}

// close takes steps until none is due, or until the deadline if there is one.
func (j Closer) close(ctx context.Context, p *store.Program, deadline time.Time) error {
	for {
		c := closing{Closer: j, program: p, deadline: deadline}
		step := c.nextStep(j.store.Now(ctx))
		if step == nil {
			return nil
		}
		err := c.take(ctx, step)
		if err == nil {
			err = c.checkTurn()
		}
		if store.UnlessConflict(err) != nil && fault.CodeOf(err) != fault.NotFound {
			return err
		}
		if p, err = j.store.Program(ctx, p.ID); fault.CodeOf(err) == fault.NotFound {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// closing is one step's view of a program.
type closing struct {
	Closer
	program  *store.Program
	deadline time.Time
}

// step returns store.ErrConflict if the program changes under it.
type step func(context.Context) error

func (c closing) take(ctx context.Context, step step) error {
	if err := c.store.CheckClock(ctx); err != nil {
		return err
	}
	// Whoever took the last step may have died before the fences had it.
	if err := c.program.AlignFences(ctx); err != nil {
		return err
	}
	return step(ctx)
}

func (c closing) checkTurn() error {
	if !c.deadline.IsZero() && time.Now().After(c.deadline) {
		return errTurnOver
	}
	return nil
}

// nextStep asks Redis nothing, and returns nil if nothing is due.
func (c closing) nextStep(now time.Time) step {
	p := c.program
	for race := range p.Races() {
		if _, due := race.Due(now); due {
			return func(ctx context.Context) error {
				return p.Amend(ctx, func(rules *checkin.Program) { rules.ShutContests(now) })
			}
		}
	}
	for race := range p.Races() {
		if expired := race.Expired(p.DayAt(now)); race.Swept < race.Unpaid || len(expired) > 0 {
			return func(ctx context.Context) error { return c.sweep(ctx, race, expired) }
		}
		for period := range race.Periods(race.Unpaid, race.Open) {
			return func(ctx context.Context) error { return c.pay(ctx, round{p, race, period}) }
		}
	}
	if len(p.RemovedContests) > 0 {
		return c.dropRemoved
	}
	return nil
}
