package store

import (
	"context"
	"fmt"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/internal/layout"
)

// User returns a user's state now. One with no record reads as empty.
func (s *Store) User(ctx context.Context, programID, userID string) (*checkin.User, error) {
	read, err := s.read(ctx, programID, userID, nil)
	if err != nil {
		return nil, err
	}
	return read.program.settled(ctx, userID, read.record)
}

func (p *Program) settled(ctx context.Context, userID string, record layout.StoredRecord) (*checkin.User, error) {
	user, err := checkin.NewUser(userID, record.Visible(), p.Program, p.Store.Now(ctx))
	if err == nil {
		user.Settle()
	}
	return user, err
}

// WritePermitted is Write for a change that a user's own token may ask for. The actions
// are checked against the very rules and record that the commit follows.
func (s *Store) WritePermitted(ctx context.Context, c Change, actions ...checkin.UserAction) (*Result, error) {
	if rule := c.Rule; c.FromUser {
		c.Rule = func(u *checkin.User) (checkin.Outcome, error) {
			if err := u.Permit(actions...); err != nil {
				return checkin.Outcome{}, err
			}
			return rule(u)
		}
	}
	return s.Write(ctx, c)
}

// CheckIn counts a visit, which may be late or have an amount.
func (s *Store) CheckIn(ctx context.Context, call Call, visit checkin.Visit) (*Result, error) {
	visit.Keyed = call.IdempotencyKey != nil
	// An argument that is left out adds nothing, as in the receipts that are stored.
	var arguments string
	if visit.At != nil {
		arguments += fmt.Sprint(" at ", visit.At.UnixMilli())
	}
	if visit.Amount != nil && *visit.Amount != 1 {
		arguments += fmt.Sprint(" amount ", *visit.Amount)
	}
	result, err := s.WritePermitted(ctx, Change{
		Call: call, Mutation: "checkIn", Arguments: arguments,
		Rule: func(u *checkin.User) (checkin.Outcome, error) { return u.CheckInWith(visit) },
	}, visit.Actions()...)
	if err == nil && result.committed && result.Status == checkin.StatusCheckedIn {
		s.metrics.checkIns.Inc()
	}
	return result, err
}

// MakeUp fills a missed day.
func (s *Store) MakeUp(ctx context.Context, call Call, day days.Day, terms checkin.MakeUpTerms) (*Result, error) {
	if err := terms.Check(); err != nil {
		return nil, err
	}
	return s.WritePermitted(ctx, Change{
		Call: call, Mutation: "makeUp", Arguments: fmt.Sprint(day, terms.Free) + agreed(terms),
		Rule: func(u *checkin.User) (checkin.Outcome, error) { return u.MakeUp(day, terms), nil },
	}, checkin.ActionMakeUp)
}

// RepairStreak makes up all the days of the user's repair offer, or none.
func (s *Store) RepairStreak(ctx context.Context, call Call, terms checkin.MakeUpTerms) (*Result, error) {
	if err := terms.Check(); err != nil {
		return nil, err
	}
	return s.WritePermitted(ctx, Change{
		Call: call, Mutation: "repairStreak", Arguments: agreed(terms),
		Rule: func(u *checkin.User) (checkin.Outcome, error) { return u.RepairStreak(terms), nil },
	}, checkin.ActionMakeUp)
}

// agreed spells what a user agreed to, for a receipt. What is left out adds nothing.
func agreed(terms checkin.MakeUpTerms) (arguments string) {
	if terms.MaxPrice != nil {
		arguments += fmt.Sprint(" maxPrice ", *terms.MaxPrice)
	}
	if terms.From != nil {
		arguments += fmt.Sprint(" from ", *terms.From)
	}
	return arguments
}

// UndoDay takes back a check-in or a make-up.
func (s *Store) UndoDay(ctx context.Context, call Call, day days.Day, keepReward bool) (*Result, error) {
	arguments := day.String()
	if keepReward {
		arguments += " keepReward"
	}
	return s.Write(ctx, Change{
		Call: call, Mutation: "undoDay", Arguments: arguments,
		Rule: func(u *checkin.User) (checkin.Outcome, error) { return u.UndoDay(day, keepReward), nil },
	})
}

// ExcuseUser excuses days for one user, or withdraws the excuse.
func (s *Store) ExcuseUser(ctx context.Context, call Call, days days.Range, excused bool) (*Result, error) {
	return s.Write(ctx, Change{
		Call: call,
		Rule: func(u *checkin.User) (checkin.Outcome, error) { return checkin.Outcome{}, u.Excuse(days, excused) },
	})
}

// BuyFreeze spends points on one freeze, unless its price is above maxPrice.
func (s *Store) BuyFreeze(ctx context.Context, call Call, maxPrice *int) (*Result, error) {
	return s.WritePermitted(ctx, Change{
		Call: call, Mutation: "buyFreeze", Arguments: PriceArgument(maxPrice),
		Rule: func(u *checkin.User) (checkin.Outcome, error) { return u.BuyFreeze(maxPrice) },
	}, checkin.ActionBuyFreeze)
}

// PriceArgument is what a maxPrice adds to a Change's Arguments.
func PriceArgument(maxPrice *int) string {
	if maxPrice == nil {
		return ""
	}
	return fmt.Sprint("\tmaxPrice ", *maxPrice)
}

// UpdateUser changes a user's profile.
func (s *Store) UpdateUser(ctx context.Context, call Call, profile checkin.Profile) (*Result, error) {
	return s.WritePermitted(ctx, Change{
		Call: call,
		Rule: func(u *checkin.User) (checkin.Outcome, error) {
			err := u.Update(profile)
			if !call.FromUser {
				u.Enrol()
			}
			return checkin.Outcome{}, err
		},
	}, profile.Actions()...)
}
