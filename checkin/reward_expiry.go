package checkin

import (
	"cmp"

	"daymark/checkin/days"
)

const maxExpireMonths = 60

// ExpiringPoints returns a settled user's lots, soonest first.
func (u *User) ExpiringPoints() []Lot { return u.Lots }

// newLot returns the last day of points that are credited now, or zero if they do not expire.
func (u *User) newLot() days.Day {
	if u.Program.PointsExpireMonths == nil {
		return 0
	}
	month := days.MonthOf(u.programDate()).From.Midnight().AddDate(0, *u.Program.PointsExpireMonths+1, 0)
	return min(days.Date(month.Date())-1, days.Max)
}

// fitLots makes the lots add up to the points that the user holds. What is missing
// is credited now, and what is over leaves the soonest lots.
func (u *User) fitLots() {
	missing := max(0, u.Points) - pointsIn(u.Lots)
	if missing < 0 {
		u.Lots, _ = drain(u.Lots, -missing, 0)
	} else if missing > 0 && u.Program.PointsExpireMonths != nil {
		u.Lots = addLots(u.Lots, 1, Lot{u.newLot(), missing})
	}
}

// followExpiry applies a logged pointsExpireMonths. Turning it off stops the lots that
// have not expired, and turning it on treats all that has no lot as credited now.
func (u *User) followExpiry() {
	today, newLot := u.programDate(), u.newLot()
	if newLot == 0 && u.Lots == nil && u.soonestLot() == 0 {
		return
	}
	move := func(lot days.Day) days.Day {
		if newLot == 0 && lot >= today {
			return 0
		}
		return cmp.Or(lot, newLot)
	}
	u.Paid = u.Paid.inLots(move)
	if u.Undone != nil {
		u.Undone = new(*u.Undone)
		u.Undone.Paid = u.Undone.Paid.inLots(move)
		u.Undone.Lots = without(u.Undone.Lots, func(Lot) bool { return newLot == 0 })
	}
	if newLot == 0 {
		u.Lots = nil
	}
	u.fitLots()
}

// drainPayment takes a payment's points out of the lots, and returns how many of them
// have not expired. The caller must book that many. What its own lot lacks was spent,
// and without the payment that would have come from the next lots, so they follow.
func (u *User) drainPayment(lot days.Day, points int) int {
	if lot == 0 {
		return points
	}
	var expired int
	u.Expired, expired = drain(u.Expired, points, lot)
	u.Lots, _ = drain(u.Lots, points-expired, lot)
	return points - expired
}

func (u *User) hasExpiredLot() bool { return len(u.Lots) > 0 && u.Lots[0].LastDay < u.programDate() }

// expirePoints ends each lot at its own instant, however late the record is settled.
func (u *User) expirePoints() {
	for u.hasExpiredLot() {
		lot, now, today := u.Lots[0], u.Now, u.Today
		u.Now = days.Later(u.Program.Timeline().End(lot.LastDay), u.WrittenAt)
		u.Today = u.timeline.DayAt(u.Now)
		u.closeDays()
		u.book(LedgerExpiry, "", -lot.Points)
		u.reportBalance(Reward{Points: -lot.Points}, Event{Reason: new(ReasonExpiry), Occasion: "expiry " + lot.LastDay.String()})
		u.Expired, u.Now, u.Today = addLots(u.Expired, 1, lot), now, today
	}
}

// forgetExpired drops the expired lots that no remembered payment can be taken from.
func (u *User) forgetExpired() {
	if len(u.Expired) == 0 {
		return
	}
	soonest := u.soonestLot()
	u.Expired = without(u.Expired, func(lot Lot) bool { return soonest == 0 || lot.LastDay < soonest })
}

// inLots returns the payments, each in the lot that move gives for its own.
func (p Payments) inLots(move func(days.Day) days.Day) Payments {
	p = p.clone()
	for i, day := range p.Days {
		p.Days[i].Lot, p.Days[i].BonusLot = move(day.Lot), move(day.BonusLot)
	}
	for i, milestone := range p.Milestones {
		p.Milestones[i].Lot = move(milestone.Lot)
	}
	return p
}

// soonestLot returns the first lot that any payment names, or zero.
func (r *Record) soonestLot() days.Day {
	if r.Undone == nil {
		return r.Paid.soonestLot()
	}
	return soonerLot(r.Paid.soonestLot(), r.Undone.Paid.soonestLot())
}

func (p Payments) soonestLot() (soonest days.Day) {
	for _, day := range p.Days {
		soonest = soonerLot(soonest, soonerLot(day.Lot, day.BonusLot))
	}
	for _, milestone := range p.Milestones {
		soonest = soonerLot(soonest, milestone.Lot)
	}
	return soonest
}
