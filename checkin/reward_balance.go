package checkin

import "daymark/checkin/fault"

// BalanceReason says why a balance changed, where no reward was the cause.
type BalanceReason string

// The reasons.
const (
	ReasonAdjustment     BalanceReason = "ADJUSTMENT"
	ReasonFreezePurchase BalanceReason = "FREEZE_PURCHASE"
	ReasonMakeUp         BalanceReason = "MAKE_UP"
)

// Adjustment is a change to a user's balances, which may be negative.
type Adjustment struct {
	Points, Freezes, MakeUpCards int
	Note                         *string
}

// BuyFreeze spends the program's price on one freeze.
func (u *User) BuyFreeze() (Outcome, error) {
	u.Settle()
	switch {
	case !u.openOn(u.Today):
		return Outcome{Status: StatusClosed}, nil
	case u.Program.FreezePrice == nil:
		return Outcome{Status: StatusNotForSale}, nil
	default:
		return u.tryAdjust(Adjustment{Points: -*u.Program.FreezePrice, Freezes: 1}, ReasonFreezePurchase), nil
	}
}

// Adjust adds or takes away points, freezes and make-up cards: all, or none.
func (u *User) Adjust(change Adjustment) (Outcome, error) {
	u.Settle()
	if err := CheckNote(change.Note); err != nil {
		return Outcome{}, err
	}
	switch {
	case change.Points > MaxBalance-u.Points:
		return Outcome{}, fault.Invalid("points", "%d more would take the balance of %d past the limit of %d", change.Points, u.Points, MaxBalance)
	case change.MakeUpCards > maxCards-u.MakeUpCards:
		return Outcome{}, fault.Invalid("makeUpCards", "%d more would take the %d held past the limit of %d", change.MakeUpCards, u.MakeUpCards, maxCards)
	default:
		return u.tryAdjust(change, ReasonAdjustment), nil
	}
}

func (u *User) tryAdjust(change Adjustment, reason BalanceReason) Outcome {
	switch {
	case change.Points < -u.Points:
		return Outcome{Status: StatusNotEnoughPoints}
	case change.Freezes < -u.Freezes, change.Freezes > u.roomForFreezes():
		return Outcome{Status: StatusFreezesOutOfRange}
	case change.MakeUpCards < -u.MakeUpCards:
		return Outcome{Status: StatusNotEnoughCards}
	}
	if !change.empty() {
		u.adjust(change, reason, "")
		u.touch()
	}
	return Outcome{Status: StatusAdjusted}
}

func (a Adjustment) empty() bool { return a.Points == 0 && a.Freezes == 0 && a.MakeUpCards == 0 }

// adjust makes and reports every change of balance that is not a reward, so
// that a user's events add up to their points.
func (u *User) adjust(change Adjustment, reason BalanceReason, occasion string) {
	if change.empty() {
		return
	}
	reward := Reward{Points: change.Points, Freezes: change.Freezes, MakeUpCards: change.MakeUpCards, Items: []Item{}}
	u.credit(reward)
	event := Event{Type: EventBalanceAdjusted, Reward: &reward, Reason: &reason, Occasion: occasion}
	if change.Note != nil && *change.Note != "" {
		event.Note = change.Note
	}
	u.report(event)
}

// pay credits drawn rewards and returns their sum as it was credited, or nil if
// nothing was. What does not fit is dropped.
func (u *User) pay(rewards ...Reward) *Reward {
	paid := sum(rewards).atMost(MaxBalance-u.Points, u.roomForFreezes(), maxCards-u.MakeUpCards)
	u.credit(paid)
	u.PointsEarned += min(paid.Points, MaxBalance-u.PointsEarned)
	return paid.orNil()
}

// takeBack is the reverse of pay, and answers in negative numbers. What the
// user has spent since is forgiven.
func (u *User) takeBack(rewards ...Reward) *Reward {
	taken := sum(rewards).atMost(u.Points, u.Freezes, u.MakeUpCards).negated()
	u.credit(taken)
	u.PointsEarned = max(0, u.PointsEarned+taken.Points)
	return taken.orNil()
}

func (u *User) credit(change Reward) {
	u.Points += change.Points
	u.Freezes += change.Freezes
	u.MakeUpCards += change.MakeUpCards
}

func (u *User) roomForFreezes() int { return max(0, u.Program.MaxFreezes-u.Freezes) }
