package checkin

import (
	"slices"

	"daymark/checkin/days"
)

const (
	maxExpireMonths = 60
	// expiredKeptDays outlasts the time for which a payment can be taken back.
	expiredKeptDays = 40
)

// Lot is those of a user's points that share a last day. Its dates are the program's.
type Lot struct {
	// Credited spans the dates on which its points came.
	Credited days.Range
	LastDay  days.Day
	Points   int
}

// ExpiringPoints returns a settled user's lots, soonest first.
func (u *User) ExpiringPoints() []Lot { return u.Lots }

// fitLots makes the lots add up to the points that the user holds. What is missing
// was credited between that date and today, and what is over leaves the soonest lots.
func (u *User) fitLots(since days.Day) {
	expiring := u.Program.PointsExpireMonths != nil
	if !expiring && u.Lots == nil {
		return
	}
	missing := max(0, u.Points)
	for _, lot := range u.Lots {
		missing -= lot.Points
	}
	if missing > 0 && expiring {
		u.addLot(Lot{Credited: days.Range{From: since, To: u.programDate()}, Points: missing})
	} else if missing < 0 {
		u.Lots, _ = drain(u.Lots, -missing, func(Lot) bool { return true })
	}
}

// changeExpiry applies a logged pointsExpireMonths. Turning it on treats the balance
// as credited now, and turning it off stops the lots.
func (u *User) changeExpiry() {
	if u.Program.PointsExpireMonths == nil {
		u.Lots = nil
	}
	u.fitLots(days.Min)
}

func (u *User) addLot(lot Lot) {
	year, month, _ := days.MonthOf(lot.Credited.To).From.Midnight().AddDate(0, *u.Program.PointsExpireMonths, 0).Date()
	lot.LastDay = min(days.Date(year, month+1, 0), days.Max)
	i, found := slices.BinarySearchFunc(u.Lots, lot, func(a, b Lot) int { return int(a.LastDay - b.LastDay) })
	u.Lots = slices.Clone(u.Lots)
	if found {
		lot.Credited.From, lot.Points = min(lot.Credited.From, u.Lots[i].Credited.From), lot.Points+u.Lots[i].Points
		u.Lots[i] = lot
	} else {
		u.Lots = slices.Insert(u.Lots, i, lot)
	}
}

// drain takes up to so many points from the chosen lots, soonest first.
func drain(lots []Lot, points int, chosen func(Lot) bool) (rest []Lot, taken int) {
	for _, lot := range lots {
		if chosen(lot) {
			share := min(lot.Points, points-taken)
			lot.Points, taken = lot.Points-share, taken+share
		}
		if lot.Points > 0 {
			rest = append(rest, lot)
		}
	}
	return rest, taken
}

// drainPayment takes a payment's points out of their own lot, and returns how many
// of them have not expired. The caller must book that many.
func (u *User) drainPayment(paidOn days.Day, points int) int {
	own := func(lot Lot) bool { return lot.Credited.Contains(paidOn) }
	var expired int
	u.Expired, expired = drain(u.Expired, points, own)
	u.Lots, _ = drain(u.Lots, points-expired, own)
	return points - expired
}

// rememberExpired puts back the expired lots that an undo has drained, and keeps those that have expired since.
func (u *User) rememberExpired(before []Lot) {
	if n := len(before); n > 0 {
		u.Expired = slices.Concat(before, without(u.Expired, func(lot Lot) bool { return lot.LastDay <= before[n-1].LastDay }))
	}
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
		u.Expired, u.Now, u.Today = append(slices.Clip(u.Expired), lot), now, today
	}
	u.Expired = without(u.Expired, func(lot Lot) bool { return lot.Credited.To < u.programDate()-expiredKeptDays })
}

func (c *codec) lot(lot *Lot) {
	c.day(&lot.Credited.From)
	c.day(&lot.Credited.To)
	c.day(&lot.LastDay)
	integer(c, &lot.Points)
}

// lotsInBounds reports whether the lots are in order, and hold no more than the user does.
func (r *Record) lotsInBounds() bool {
	held := max(0, r.Points)
	for i, lot := range r.Lots {
		if lot.Points <= 0 || lot.Points > held || i > 0 && lot.LastDay <= r.Lots[i-1].LastDay {
			return false
		}
		held -= lot.Points
	}
	empty := func(lot Lot) bool { return lot.Points <= 0 }
	return !slices.ContainsFunc(r.Expired, empty) && (r.Undone == nil || !slices.ContainsFunc(r.Undone.Expired, empty))
}
