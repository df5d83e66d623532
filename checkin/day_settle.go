package checkin

import (
	"slices"
	"time"

	"daymark/checkin/days"
)

// Rest is a program's rest days: fixed weekdays, or so many of each week.
type Rest struct {
	Days    []days.Weekday `json:"days,omitempty"`
	PerWeek int            `json:"perWeek,omitempty"`
}

func (p *Program) rest() Rest { return Rest{p.RestDays, p.RestDaysPerWeek} }

// dayOff reports whether day is a fixed rest day, or is excused for the user or
// for everyone.
func (u *User) dayOff(day days.Day) bool {
	return u.Excuses.Has(day) || u.Program.Excuses.Has(day) || slices.Contains(u.Program.RestDays, day.Weekday())
}

func (u *User) hasDaysOff() bool {
	return !u.Excuses.Empty() || !u.Program.Excuses.Empty() || len(u.Program.RestDays) > 0
}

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
	user    *User
	alive   bool
	freezes int
	// day was decided last. Its end is known only if a live streak needed it.
	day days.Day
	end time.Time
	// rested counts the excused days of day's week, up to day.
	rested int
}

// judgeAfter returns a judge whose first day is the one after day.
func (u *User) judgeAfter(day days.Day, alive bool) judge {
	j := judge{user: u, alive: alive, freezes: u.Freezes, day: day}
	if u.Program.RestDaysPerWeek > 0 {
		j.rested = u.Excused.Count(days.Range{From: u.Program.Periods(days.UnitWeek).Period(day).From, To: day})
	}
	return j
}

// next moves on to the next day, and decides it.
func (j *judge) next() verdict {
	u, start := j.user, j.end
	j.day, j.end = j.day+1, time.Time{}
	if j.day.Weekday() == u.Program.WeekStart {
		j.rested = 0
	}
	if u.covers(j.day) {
		j.rested += u.Excused.Count(days.Range{From: j.day, To: j.day})
		return dayCovered
	}
	if j.alive {
		if start.IsZero() {
			start = u.timeline.Start(j.day)
		}
		j.end = u.timeline.End(j.day)
	}
	switch {
	case j.alive && j.end.Equal(start):
		return daySkipped
	case u.dayOff(j.day), j.alive && j.rested < u.Program.RestDaysPerWeek:
		j.rested++
		return dayExcused
	case j.alive && j.freezes > 0:
		j.freezes--
		return dayFrozen
	case j.alive:
		j.alive = false
		return dayLost
	default:
		return dayMissed
	}
}

// Settle applies the program's log, expires points, and closes the days that have ended.
func (u *User) Settle() {
	// What time has brought about is nobody's act.
	defer func(actor *string) { u.Actor = actor }(u.Actor)
	u.Actor = nil
	u.applyLog()
	u.expirePoints()
	u.closeDays()
}

// closeDays gives a state to each day that has ended since the user's first.
func (u *User) closeDays() {
	settledTo := u.SettledTo
	u.SettledTo = max(settledTo, u.Today-1)
	counted, started := u.countedSpan()
	if !started {
		return
	}
	var frozen, excused []days.Day
	var lost Event
	j := u.judgeAfter(max(settledTo, counted.From), !u.ExpiresAt.IsZero())
	for j.day+1 < u.Today && (j.alive || u.hasDaysOff()) {
		switch j.next() {
		case daySkipped, dayFrozen:
			frozen = append(frozen, j.day)
		case dayExcused:
			excused = append(excused, j.day)
		case dayLost:
			lost = Event{Type: EventStreakLost, At: j.end, Today: j.day, Occasion: j.day.String()}
		case dayCovered, dayMissed:
		}
	}
	u.Frozen, u.Excused, u.Freezes = u.Frozen.Union(days.Of(frozen...)), u.Excused.Union(days.Of(excused...)), j.freezes
	if lost.Type != "" {
		lost.Streak, lost.PointsAfter = new(u.CountIn(u.runTo(lost.Today-1))), new(u.Points)
		u.ExpiresAt, u.Events = time.Time{}, append(u.Events, lost)
	}
}

// judgeAhead returns a judge of the days that a settled user has yet to cover.
func (u *User) judgeAhead() judge {
	run := u.liveRun()
	return u.judgeAfter(run.To, u.CountIn(run) > 0)
}

// expiry returns when the day streak ends if the user does nothing more, or
// zero without one.
func (u *User) expiry() time.Time {
	j := u.judgeAhead()
	for j.alive {
		j.next()
	}
	return j.end
}

// excuseUnjudged gives a state to past days that no judge saw end. It spends
// no freeze and no weekly allowance.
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

// firstDay returns the first counted day, or today if there is none. No day
// before it has been judged.
func (u *User) firstDay() days.Day {
	if counted, started := u.countedSpan(); started {
		return counted.From
	}
	return u.Today
}

// Sweep settles a user whose stored streak or points have expired or whose reminder is
// due, to be written.
func (u *User) Sweep() {
	if u.due(u.ExpiresAt) || u.due(u.RemindAt) || u.hasExpiredLot() {
		u.Settle()
		u.remind()
		u.touch()
	}
}

func (u *User) due(instant time.Time) bool { return !instant.IsZero() && !instant.After(u.Now) }
