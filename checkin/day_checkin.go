package checkin

import (
	"slices"
	"time"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// widestZoneGap is how far UTC+14 is ahead of UTC-12.
const widestZoneGap = 26 * time.Hour

// Visit is what a caller may say about a check-in.
type Visit struct {
	// At is when it really happened, and nil for now.
	At *time.Time
	// Amount adds to the day's goal, and is nil for 1.
	Amount *int
	// Keyed says that the call has an idempotency key.
	Keyed bool
}

// CheckIn counts today and pays for it, once.
func (u *User) CheckIn() Outcome {
	u.Settle()
	return u.checkIn(u.Today, u.Now, 1)
}

// CheckInWith is CheckIn for a visit that may be late, or have an amount.
func (u *User) CheckInWith(visit Visit) (Outcome, error) {
	u.Settle()
	amount, err := u.Program.amountOf(visit)
	if err != nil {
		return Outcome{}, err
	}
	if visit.At == nil {
		return u.checkIn(u.Today, u.Now, amount), nil
	}
	at := visit.At.Truncate(time.Millisecond).UTC()
	if err := days.CheckInstant("at", at); err != nil {
		return Outcome{}, err
	}
	if at.After(u.Now) {
		return Outcome{}, fault.Invalid("at", "%s is in the future: it is %s", at.Format(time.RFC3339Nano), u.Now.Format(time.RFC3339Nano))
	}
	outcome := u.checkIn(u.timeline.DayAt(at), at, amount)
	if !outcome.KeyUntil.IsZero() {
		// A change of zone can keep the instant within reach for longer.
		outcome.KeyUntil = outcome.KeyUntil.Add(widestZoneGap)
	}
	return outcome, nil
}

func (u *User) checkIn(day days.Day, at time.Time, amount int) Outcome {
	outcome := u.visit(day, at, amount)
	u.scoreVisit(outcome, at, amount)
	return outcome
}

func (u *User) visit(day days.Day, at time.Time, amount int) Outcome {
	switch {
	case !u.openOn(day):
		return Outcome{Status: StatusClosed, Date: day}
	case day < u.Today && (int(u.Today-day) > u.Program.LateDays || u.skipped(day)):
		return Outcome{Status: StatusTooLate, Date: day}
	case u.Program.DailyGoal != nil:
		return u.progress(day, at, amount)
	case u.counts(day):
		return Outcome{Status: StatusAlreadyCheckedIn, Date: day}
	default:
		return u.arrive(day, at)
	}
}

// arrive counts a day as checked in. The instant matters only for a past day.
func (u *User) arrive(day days.Day, at time.Time) Outcome {
	due := u.count(u.snapshot(), days.Of(day), StateCheckedIn)
	reward := u.payOut(due)

	event := Event{Type: EventCheckedIn, Date: &day, Reward: reward, Occasion: u.occasionOf(day)}
	if day == u.Today {
		at, event.Arrival = u.Now, &Arrival{Day: day, After: u.Now.Sub(u.timeline.Start(day)), Unranked: u.justMoved()}
		u.Arrivals = append(slices.Clip(u.Arrivals), *event.Arrival)
	}
	u.LastCheckInAt = days.Later(u.LastCheckInAt, at)
	u.report(event)
	u.touch()
	return Outcome{Status: StatusCheckedIn, Date: day, Reward: reward, Milestones: due.milestones, Bonuses: due.bonuses}
}

// count marks days as checked in or made up, and returns what is due for them.
func (u *User) count(before *snapshot, dates days.Set, state DayState) payout {
	freezes, undone := u.mark(before, dates, state), u.Undone
	due := u.earnings(&before.Attendance, dates, freezes)
	if undone != nil && dates.Len() == 1 && dates.Has(undone.Day) {
		again := u.restore(undone, freezes)
		due.lines, due.lots = again.lines, again.lots
	}
	return due
}

// mark is the part of count that changes the calendar. It returns the freezes that come back.
func (u *User) mark(before *snapshot, dates days.Set, state DayState) (freezes int) {
	first, oldFirst := dates.Span().From, u.firstDay()
	u.setState(dates, state)
	if first == u.Today {
		return 0
	}
	u.excuseUnjudged(days.Range{From: first + 1, To: oldFirst - 1})
	return u.judgeAgain(before, first)
}
