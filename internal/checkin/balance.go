package checkin

import "daymark/internal/fault"

// BuyFreeze spends the program's price on one freeze.
func (u *User) BuyFreeze() (Outcome, error) {
	if u.Program.FreezePrice == nil {
		u.Settle()
		return Outcome{Status: StatusNotForSale}, nil
	}
	return u.AdjustBalance(-*u.Program.FreezePrice, 1)
}

// AdjustBalance adds or takes away points and freezes: both, or neither.
func (u *User) AdjustBalance(points, freezes int) (Outcome, error) {
	u.Settle()
	switch {
	case points > MaxBalance-u.Points:
		return Outcome{}, fault.Invalid("points", "%d more would take the balance of %d past the limit of %d", points, u.Points, MaxBalance)
	case points < -u.Points:
		return Outcome{Status: StatusNotEnoughPoints}, nil
	case freezes < -u.Freezes, freezes > max(0, u.Program.MaxFreezes-u.Freezes):
		return Outcome{Status: StatusFreezesOutOfRange}, nil
	}
	u.adjust(points, freezes, "")
	return Outcome{Status: StatusAdjusted}, nil
}

// adjust makes and reports every change of balance that is not a reward, so
// that a user's events add up to their points.
func (u *User) adjust(points, freezes int, occasion string) {
	if points == 0 && freezes == 0 {
		return
	}
	u.Points += points
	u.Freezes += freezes
	u.report(Event{Type: EventBalanceAdjusted, Reward: &Reward{points, freezes, []Item{}}, Occasion: occasion})
	u.touch()
}
