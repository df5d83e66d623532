package checkin

import (
	"fmt"
	"slices"
	"time"

	"daymark/checkin/days"
)

// UndoDay takes back a check-in or a make-up, with what counting that day again
// would pay.
func (u *User) UndoDay(day days.Day) Outcome {
	u.Settle()
	if !u.counts(day) {
		return Outcome{Status: StatusDayNotCounted, Date: day}
	}
	state := u.State(day)
	u.setState(day, StateMissed)
	u.excuseUnjudged(days.Range{From: day, To: day})
	taken := u.takeBack(day, u.payoutFor(day, state).rewards...)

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

// occasionOf names one counting of a day. After an undo the day can be counted
// again, and its events then need new ids.
func (u *User) occasionOf(day days.Day) string {
	if u.Undos == 0 {
		return day.String()
	}
	return fmt.Sprintf("%s#%d", day, u.Undos)
}
