package checkin

import (
	"time"

	"daymark/checkin/days"
)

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
	u.forgetOldPayments()
	settledTo := u.SettledTo
	u.SettledTo = max(settledTo, u.Today-1)
	counted, started := u.countedSpan()
	if !started {
		return
	}
	var skipped, frozen, excused []days.Day
	var lost Event
	j := u.judgeAfter(max(settledTo, counted.From), !u.ExpiresAt.IsZero())
	for j.day+1 < u.Today && (j.alive || u.hasDaysOff()) {
		switch j.next() {
		case daySkipped:
			skipped = append(skipped, j.day)
		case dayFrozen:
			frozen = append(frozen, j.day)
		case dayExcused:
			excused = append(excused, j.day)
		case dayLost:
			lost = Event{Type: EventStreakLost, At: j.end, Today: j.day, Occasion: j.day.String()}
		case dayCovered, dayMissed:
		}
	}
	u.freeze(frozen)
	u.Frozen, u.Excused = u.Frozen.Union(days.Of(skipped...)), u.Excused.Union(days.Of(excused...))
	u.Freezes, u.FreeSkipOn = j.freezes, j.freeSkipOn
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
