package checkin

import "daymark/checkin/fault"

// Adjustment is a change to a user's balances, which may be negative.
type Adjustment struct {
	Points, Freezes, MakeUpCards int
	Note                         *string
}

// BuyFreeze spends the program's price on one freeze.
func (u *User) BuyFreeze() (Outcome, error) {
	u.Settle()
	price := u.Program.FreezePrice
	switch {
	case !u.openOn(u.Today):
		return Outcome{Status: StatusClosed}, nil
	case price == nil:
		return Outcome{Status: StatusNotForSale}, nil
	case !u.affords(*price):
		return Outcome{Status: StatusNotEnoughPoints}, nil
	case u.roomForFreezes() == 0:
		return Outcome{Status: StatusFreezesOutOfRange}, nil
	}
	u.trade(Reward{Points: -*price, Freezes: 1}, ReasonFreezePurchase, "")
	u.touch()
	return Outcome{Status: StatusAdjusted}, nil
}

// Adjust adds or takes away points, freezes and make-up cards: all, or none.
func (u *User) Adjust(a Adjustment) (Outcome, error) {
	u.Settle()
	if err := CheckNote(a.Note); err != nil {
		return Outcome{}, err
	}
	switch {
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
	if change := (Reward{Points: a.Points, Freezes: a.Freezes, MakeUpCards: a.MakeUpCards}); !change.empty() {
		u.credit(LedgerAdjustment, "", change)
		event := Event{Reason: new(ReasonAdjustment)}
		if a.Note != nil && *a.Note != "" {
			event.Note = a.Note
		}
		u.reportBalance(change, event)
		u.touch()
	}
	return Outcome{Status: StatusAdjusted}, nil
}
