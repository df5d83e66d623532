package checkin

import "daymark/checkin/days"

// BalanceReason says why a balance changed, where no reward was the cause.
type BalanceReason string

// The reasons.
const (
	ReasonAdjustment     BalanceReason = "ADJUSTMENT"
	ReasonFreezePurchase BalanceReason = "FREEZE_PURCHASE"
	ReasonMakeUp         BalanceReason = "MAKE_UP"
	ReasonGiftPurchase   BalanceReason = "GIFT_PURCHASE"
	ReasonExpiry         BalanceReason = "EXPIRY"
)

// LedgerKind says where points came from, or where they went.
type LedgerKind string

// The kinds.
const (
	LedgerReward      LedgerKind = "REWARD"
	LedgerPurchase    LedgerKind = "PURCHASE"
	LedgerAdjustment  LedgerKind = "ADJUSTMENT"
	LedgerExpiry      LedgerKind = "EXPIRY"
	LedgerImport      LedgerKind = "IMPORT"
	LedgerErasure     LedgerKind = "ERASURE"
	LedgerCarriedOver LedgerKind = "CARRIED_OVER"
)

// LedgerKinds is in the schema's order.
var LedgerKinds = []LedgerKind{
	LedgerReward, LedgerPurchase, LedgerAdjustment, LedgerExpiry, LedgerImport, LedgerErasure, LedgerCarriedOver,
}

// Movement is one change of a user's points, which the commit adds to the ledger.
type Movement struct {
	// Day is the program's date.
	Day      days.Day
	Kind     LedgerKind
	Category string
	Points   int
}

// book is the only place where points change, so the ledger misses nothing.
func (u *User) book(kind LedgerKind, category string, points int) {
	if points == 0 {
		return
	}
	u.Points += points
	u.fitLots()
	u.Movements = append(u.Movements, Movement{Day: u.programDate(), Kind: kind, Category: category, Points: points})
}

// programDate returns today in the program's zone, by which points are booked.
func (u *User) programDate() days.Day {
	if u.OwnZone == "" && !u.Now.Before(u.ZoneChange.Until) {
		return u.Today
	}
	return u.Program.Timeline().DayAt(u.Now)
}

// credit changes the three balances by amounts that are known to fit.
func (u *User) credit(kind LedgerKind, category string, change Reward) {
	u.book(kind, category, change.Points)
	u.Freezes += change.Freezes
	u.MakeUpCards += change.MakeUpCards
}

// pay credits drawn rewards and returns their sum as it was credited, or nil if
// nothing was. What does not fit is dropped.
func (u *User) pay(rewards ...Reward) *Reward {
	paid := u.fitting(sum(rewards...))
	u.credit(LedgerReward, "", paid)
	u.PointsEarned += min(paid.Points, MaxBalance-u.PointsEarned)
	return paid.orNil()
}

// takeBack is the reverse of a pay into that lot, and answers in
// negative numbers. It can leave points below zero, but takes no point that has
// expired, and freezes and cards only as far as the user holds them.
func (u *User) takeBack(lot days.Day, reward Reward) *Reward {
	taken := reward.atMost(MaxBalance+u.Points, u.Freezes, u.MakeUpCards)
	u.PointsEarned = max(0, u.PointsEarned-taken.Points)
	taken.Points = u.drainPayment(lot, taken.Points)
	taken = taken.negated()
	u.credit(LedgerReward, "", taken)
	return taken.orNil()
}

// affords reports whether the user can pay a price. What is free can be had
// below zero too.
func (u *User) affords(price int) bool { return price <= max(0, u.Points) }

// trade books a purchase that the user affords, or a refund that fits, and reports it.
func (u *User) trade(change Reward, event Event) {
	u.credit(LedgerPurchase, "", change)
	u.reportBalance(change, event)
}

// reportBalance reports a change of balance that is not a reward, so that a
// user's events add up to their points.
func (u *User) reportBalance(change Reward, event Event) {
	if change.empty() {
		return
	}
	change.Items = []Item{}
	event.Type, event.Reward = EventBalanceAdjusted, &change
	u.report(event)
}

// fitting returns as much of a reward as the user has room for.
func (u *User) fitting(reward Reward) Reward {
	return reward.atMost(MaxBalance-u.Points, u.roomForFreezes(), maxCards-u.MakeUpCards)
}

func (u *User) roomForFreezes() int { return max(0, u.Program.MaxFreezes-u.Freezes) }
