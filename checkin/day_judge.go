package checkin

import (
	"iter"
	"time"

	"daymark/checkin/days"
)

// This file is the one place that decides what becomes of a day without a check-in:
// a judge when the day ends, and judgeAgain when the past changes.

// freeSkipEvery is how many days must lie between two skipped dates for both to be free.
const freeSkipEvery = 30

// verdict is what becomes of a day when it ends.
type verdict int

const (
	// dayCovered has a state already.
	dayCovered verdict = iota
	// daySkipped is frozen at no cost, since the user never lived it.
	daySkipped
	dayExcused
	// dayFrozen costs a freeze.
	dayFrozen
	// dayLost is missed, and ends the streak.
	dayLost
	// dayMissed is missed by a user who has no streak to lose.
	dayMissed
)

// judge decides a user's days one after another, and changes nothing. Settling
// runs it over the past, and expiry and reminders run it over the future.
type judge struct {
	user  *User
	alive bool
	// day was decided last. Its end is known only if a live streak needed it.
	day days.Day
	end time.Time

	freezes    int
	restsLeft  int
	freeSkipOn days.Day
}

// judgeAfter returns a judge whose first day is the one after day.
func (u *User) judgeAfter(day days.Day, alive bool) judge {
	return judge{user: u, alive: alive, day: day, freezes: u.Freezes, restsLeft: u.restsLeft(day), freeSkipOn: u.FreeSkipOn}
}

// next moves on to the next day, and decides it.
func (j *judge) next() verdict {
	u, start := j.user, j.end
	j.day, j.end = j.day+1, time.Time{}
	if j.day.Weekday() == u.Program.WeekStart {
		j.restsLeft = u.restsLeft(j.day)
	}
	if u.covers(j.day) {
		return dayCovered
	}
	if j.alive {
		if start.IsZero() {
			start = u.timeline.Start(j.day)
		}
		j.end = u.timeline.End(j.day)
	}
	switch {
	case j.alive && j.end.Equal(start) && (j.freeSkipOn == 0 || j.day-j.freeSkipOn >= freeSkipEvery):
		j.freeSkipOn = j.day
		return daySkipped
	case u.dayOff(j.day):
		return dayExcused
	case !j.alive:
		return dayMissed
	case j.restsLeft > 0:
		j.restsLeft--
		return dayExcused
	case j.freezes > 0:
		j.freezes--
		return dayFrozen
	default:
		j.alive = false
		return dayLost
	}
}

// snapshot is a user's calendar as a call found it.
type snapshot struct {
	Attendance
	// rested holds the days that used the weekly allowance.
	rested days.Set
}

func (u *User) snapshot() *snapshot { return &snapshot{u.Attendance, u.rested()} }

// judgeAgain follows a change to past days, of which from is the first. What those
// days had used goes to the days that then lacked it. It returns the freezes that
// are left over, and never makes a day missed.
func (u *User) judgeAgain(before *snapshot, from days.Day) (freezes int) {
	for day := range before.Frozen.Minus(u.Frozen).All() {
		if u.costsFreeze(day) {
			freezes++
		}
	}
	for freed := range before.rested.Minus(u.rested()).All() {
		for day, last := freed+1, u.weekOf(freed).To; day <= last; day++ {
			if u.Frozen.Has(day) && u.costsFreeze(day) && u.restsLeft(day) > 0 {
				u.setState(days.Of(day), StateExcused)
				freezes++
				break
			}
		}
	}
	if freezes == 0 && u.Program.RestDaysPerWeek == 0 {
		return 0
	}
	for gap := range u.gapsFrom(u.weekOf(from).From - days.PerWeek) {
		freezes -= u.closeGap(gap, from, freezes)
	}
	return freezes
}

// closeGap covers all of a gap's missed days, or none, and returns the freezes that
// it spent. They can only go on days after the one that gave them back.
func (u *User) closeGap(gap days.Range, changed days.Day, freezes int) (spent int) {
	var rested, frozen []days.Day
	for day, rests := range u.missedIn(gap) {
		switch {
		case rests:
			rested = append(rested, day)
		case day > changed && len(frozen) < freezes:
			frozen = append(frozen, day)
		default:
			return 0
		}
	}
	u.setState(days.Of(rested...), StateExcused)
	u.freeze(frozen)
	return len(frozen)
}

// missedIn yields a gap's missed days, and for each whether what is left of its
// week's allowance would cover it.
func (u *User) missedIn(gap days.Range) iter.Seq2[days.Day, bool] {
	return func(yield func(days.Day, bool) bool) {
		var left int
		for day := gap.From; day <= gap.To; day++ {
			if day == gap.From || day.Weekday() == u.Program.WeekStart {
				left = u.restsLeft(day)
			}
			if u.covers(day) {
				continue
			}
			if !yield(day, left > 0) {
				return
			}
			left--
		}
	}
}

// gapsFrom yields the gaps that reach that day, oldest first. A gap runs from the
// first to the last missed day between one counted day and the next, or today.
func (u *User) gapsFrom(first days.Day) iter.Seq[days.Range] {
	return func(yield func(days.Range) bool) {
		if u.CheckedIn.Empty() {
			return
		}
		ends, day := u.counted().Union(days.Of(u.Today)), u.CheckedIn.Span().From
		if earlier := u.counted().Before(first); !earlier.Empty() {
			day = max(day, earlier.Span().To)
		}
		for from := u.runFrom(day).To + 1; from < u.Today; from = u.runFrom(day).To + 1 {
			day = ends.Next(from)
			gap := days.Range{From: from, To: u.runTo(day-1).From - 1}
			if gap.To >= first && !yield(gap) {
				return
			}
		}
	}
}

// freeze covers days at the cost of a freeze each, which the caller counts.
func (u *User) freeze(dates []days.Day) {
	u.Frozen = u.Frozen.Union(days.Of(dates...))
	for _, day := range dates {
		if u.skipped(day) {
			u.PaidSkips = u.PaidSkips.Union(days.Of(day))
		}
	}
}

// costsFreeze reports whether day, if it is frozen, took a freeze.
func (u *User) costsFreeze(day days.Day) bool { return u.PaidSkips.Has(day) || !u.skipped(day) }

// excuseUnjudged excuses the days off among past days that no judge saw end.
func (u *User) excuseUnjudged(dates days.Range) {
	if !u.hasDaysOff() {
		return
	}
	var excused []days.Day
	for day := dates.From; day <= min(dates.To, u.Today-1); day++ {
		if u.dayOff(day) && !u.covers(day) {
			excused = append(excused, day)
		}
	}
	u.Excused = u.Excused.Union(days.Of(excused...))
}
