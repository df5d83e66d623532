package checkin

import (
	"fmt"
	"slices"
	"time"

	"daymark/checkin/days"
)

// Undone is the last change to a user's days, if that was an undo. Counting its day
// again puts everything back, whatever the rules are by then.
type Undone struct {
	// Day was undone on the user's date On.
	Day, On days.Day
	// Taken is what the undo really took.
	Taken Reward
	// Lots is where those points were, and Expired is the points that it left because they had expired.
	Lots, Expired []Lot
	// Paid is the payments before it.
	Paid Payments
}

// UndoDay takes back a check-in or a make-up and, without keepReward, what it was paid.
func (u *User) UndoDay(day days.Day, keepReward bool) Outcome {
	u.Settle()
	switch {
	case !u.counts(day):
		return Outcome{Status: StatusDayNotCounted, Date: day}
	case !keepReward && !u.knowsPayment(day):
		return Outcome{Status: StatusPaymentUnknown, Date: day}
	}
	state := u.State(day)
	taken := u.uncount(day, keepReward)

	event := Event{Type: EventDayUndone, Date: &day, Reward: taken, Occasion: u.occasionOf(day)}
	if i := slices.IndexFunc(u.Arrivals, func(a Arrival) bool { return a.Day == day }); i >= 0 {
		event.Arrival = new(u.Arrivals[i])
		u.dropArrivals(days.Range{From: day, To: day})
	}
	// The record keeps no earlier instant to go back to.
	if u.CheckedIn.Empty() || state == StateCheckedIn && day > u.CheckedIn.Span().To {
		u.LastCheckInAt = time.Time{}
	}
	if day == u.Today {
		u.RemindedTo = day
	}
	u.dropAmounts(days.Range{From: day, To: day})
	u.unscoreDay(day)
	u.Undos++
	u.report(event)
	u.touch()
	return Outcome{Status: StatusUndone, Date: day, Reward: taken}
}

// uncount is the reverse of count and payOut, and returns what it took.
func (u *User) uncount(day days.Day, keepReward bool) *Reward {
	before, undone := u.snapshot(), &Undone{Day: day, On: u.Today, Paid: u.Paid}
	u.setState(days.Of(day), StateMissed)
	u.excuseUnjudged(days.Range{From: day, To: day})
	u.judgeAgain(before, day)

	var due payout
	u.Paid, u.Undone = u.Paid.clone(), nil
	if keepReward {
		u.splitMilestones(nil, &before.Attendance, day)
	} else {
		u.takeDay(&due, day)
		u.splitMilestones(&due, &before.Attendance, day)
	}
	if u.mayHaveBeenPaid() {
		u.Undone = undone
	}
	lots, expired := u.Lots, u.Expired
	taken := u.payOut(due)
	undone.Lots, undone.Expired = addLots(lots, -1, u.Lots...), addLots(expired, -1, u.Expired...)
	if taken != nil {
		undone.Taken = taken.negated()
	}
	return taken
}

// restore returns what an undo took, beside the freezes that came back, and remembers
// the payments as they were before it. Only a make-up's cost stays spent.
func (u *User) restore(undone *Undone, freezes int) (due payout) {
	u.Paid, u.Expired = undone.Paid, addLots(u.Expired, 1, undone.Expired...)
	u.PointsEarned += min(pointsIn(undone.Expired), MaxBalance-u.PointsEarned)
	u.forgetOldPayments()
	u.Paid = u.Paid.clone()
	if i, found := u.Paid.find(undone.Day); found {
		u.Paid.Days[i].Cost = Cost{}
	}
	due.add(Reward{Freezes: freezes}, 0, nil)
	due.add(undone.Taken, 0, nil)
	due.lots = without(undone.Lots, func(lot Lot) bool { return lot.LastDay < u.programDate() })
	return due
}

// occasionOf names one counting of a day. After an undo the day can be counted
// again, and its events then need new ids.
func (u *User) occasionOf(day days.Day) string {
	if u.Undos == 0 {
		return day.String()
	}
	return fmt.Sprintf("%s#%d", day, u.Undos)
}
