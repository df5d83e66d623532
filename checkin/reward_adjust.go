package checkin

import (
	"cmp"
	"slices"
	"time"

	"daymark/checkin/fault"
)

const maxCategories = 50

// Adjustment is a change to a user's balances, which may be negative.
type Adjustment struct {
	Points, Freezes, MakeUpCards int
	// Reference makes it apply once for ever.
	Reference *string
	Category  *string
	Note      *string
	// At is set in one that is read back by its reference.
	At time.Time
}

// Check refuses what is wrong with an adjustment under any rules.
func (a Adjustment) Check() (err error) {
	if a.Reference != nil {
		err = CheckID("reference", *a.Reference)
	}
	return cmp.Or(err, CheckNote(a.Note))
}

// Repeat answers an adjustment whose reference has been used by an earlier one.
func (a Adjustment) Repeat(earlier Adjustment) (Outcome, error) {
	if a.Points != earlier.Points || a.Freezes != earlier.Freezes || a.MakeUpCards != earlier.MakeUpCards || !same(a.Category, earlier.Category) {
		return Outcome{}, fault.New(fault.IdempotencyConflict, "reference: it was used at %s with other amounts or another category", earlier.At.Format(time.RFC3339))
	}
	return Outcome{Status: StatusAdjusted}, nil
}

// Adjust adds or takes away points, freezes and make-up cards: all, or none.
func (u *User) Adjust(a Adjustment) (Outcome, error) {
	u.Settle()
	if err := a.Check(); err != nil {
		return Outcome{}, err
	}
	switch {
	case a.Category != nil && !slices.Contains(u.Program.Categories, *a.Category):
		return Outcome{}, fault.Invalid("category", "%.64q is not one of the categories of program %q", *a.Category, u.Program.ID)
	case a.Points > MaxBalance-u.Points:
		return Outcome{}, fault.Invalid("points", "%d more would take the balance of %d past the limit of %d", a.Points, u.Points, MaxBalance)
	case a.MakeUpCards > maxCards-u.MakeUpCards:
		return Outcome{}, fault.Invalid("makeUpCards", "%d more would take the %d held past the limit of %d", a.MakeUpCards, u.MakeUpCards, maxCards)
	case !u.affords(-a.Points):
		return Outcome{Status: StatusNotEnoughPoints}, nil
	case a.Freezes < -u.Freezes, a.Freezes > u.roomForFreezes():
		return Outcome{Status: StatusFreezesOutOfRange}, nil
	case a.MakeUpCards < -u.MakeUpCards:
		return Outcome{Status: StatusNotEnoughCards}, nil
	}
	change := Reward{Points: a.Points, Freezes: a.Freezes, MakeUpCards: a.MakeUpCards}
	u.credit(LedgerAdjustment, *cmp.Or(a.Category, new("")), change)
	u.reportBalance(change, a.event())
	// A reference is kept for as long as its user, so it needs a record.
	if !change.empty() || a.Reference != nil {
		u.touch()
	}
	return Outcome{Status: StatusAdjusted}, nil
}

func (a Adjustment) event() Event {
	event := Event{Reason: new(ReasonAdjustment), Reference: a.Reference, Category: a.Category}
	if a.Reference != nil {
		event.Occasion = "ref " + *a.Reference
	}
	if a.Note != nil && *a.Note != "" {
		event.Note = a.Note
	}
	return event
}

// BuyFreeze spends the program's price on one freeze, unless it is above maxPrice.
func (u *User) BuyFreeze(maxPrice *int) (Outcome, error) {
	u.Settle()
	if err := checkOptional("maxPrice", maxPrice, 0, MaxBalance); err != nil {
		return Outcome{}, err
	}
	price := u.Program.FreezePrice
	switch {
	case !u.openOn(u.Today):
		return Outcome{Status: StatusClosed}, nil
	case price == nil:
		return Outcome{Status: StatusNotForSale}, nil
	case maxPrice != nil && *price > *maxPrice:
		return Outcome{Status: StatusOfferChanged}, nil
	case !u.affords(*price):
		return Outcome{Status: StatusNotEnoughPoints}, nil
	case u.roomForFreezes() == 0:
		return Outcome{Status: StatusFreezesOutOfRange}, nil
	}
	u.trade(Reward{Points: -*price, Freezes: 1}, Event{Reason: new(ReasonFreezePurchase)})
	u.touch()
	return Outcome{Status: StatusAdjusted}, nil
}
