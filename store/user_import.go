package store

import (
	"context"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// Import merges a user's past into their record, a slice at a commit, and
// returns how many days that added.
func (s *Store) Import(ctx context.Context, programID, userID string, past checkin.Past) (added int, err error) {
	for done := false; !done; {
		var slice int
		_, err := s.Write(ctx, Change{
			Call: Call{Program: programID, UserID: userID},
			Rule: func(u *checkin.User) (_ checkin.Outcome, err error) {
				slice, done, err = u.Import(past)
				return checkin.Outcome{}, err
			},
		})
		if err != nil {
			return added, err
		}
		added += slice
	}
	return added, nil
}

// ImportPlan is the program that an import goes to, as it will be once Save
// has run. Until then nothing is written, so a refused import leaves no trace.
type ImportPlan struct {
	checkin.Program
	store *Store
	// saved is false for a program that is new or changes its zone. Neither has users.
	saved bool
}

// PlanImport plans an import. An empty timeZone keeps the program's.
func (s *Store) PlanImport(ctx context.Context, programID, timeZone string) (*ImportPlan, error) {
	if err := checkin.CheckProgramID("program", programID); err != nil {
		return nil, err
	}
	d := &ImportPlan{Program: checkin.NewProgram(programID), store: s}
	p, err := s.findProgram(ctx, programID)
	if err != nil {
		return nil, err
	}
	if p != nil {
		d.Program, d.saved = *p.Program, true
	}
	timeZone = days.ZoneName(timeZone)
	if timeZone == "" || timeZone == d.TimeZone {
		return d, nil
	}
	if _, err := days.LoadZone(timeZone); err != nil {
		return nil, fault.New(fault.BadUserInput, "%v", err)
	}
	if p != nil {
		used, err := p.HasUsers(ctx)
		if err != nil {
			return nil, err
		}
		if used {
			return nil, fault.New(fault.BadUserInput, "program %q has users, so its zone is fixed as %s", programID, p.TimeZone)
		}
	}
	d.TimeZone, d.saved = timeZone, false
	return d, nil
}

// User returns a user as Import would find them: with no day settled yet.
func (d *ImportPlan) User(ctx context.Context, userID string) (*checkin.User, error) {
	if !d.saved {
		return checkin.NewUser(userID, checkin.Record{}, &d.Program, d.store.Now(ctx))
	}
	read, err := d.store.read(ctx, d.ID, userID, nil)
	if err != nil {
		return nil, err
	}
	return checkin.NewUser(userID, read.record.Visible(), read.program.Program, d.store.Now(ctx))
}

// Save creates the program or sets its zone, if either is needed.
func (d *ImportPlan) Save(ctx context.Context) error {
	if d.saved {
		return nil
	}
	_, err := d.store.SaveProgram(ctx, d.ID, func(p *checkin.Program) { p.TimeZone = d.TimeZone })
	d.saved = err == nil
	return err
}

// Import is Store.Import for a plan that has been saved.
func (d *ImportPlan) Import(ctx context.Context, userID string, past checkin.Past) (added int, err error) {
	return d.store.Import(ctx, d.ID, userID, past)
}
