package checkin

import "time"

// Streak is a run of days, weeks or months that each hold a check-in or a make-up.
type Streak struct {
	Current, Longest int
	StartedOn        *Day
	ExpiresAt        *time.Time
}

// Streak returns a settled user's streak.
func (u *User) Streak(unit Unit) Streak {
	if unit != UnitDay {
		return u.periodStreak(unit)
	}
	streak := Streak{Longest: u.LongestStreak()}
	run := u.liveRun()
	if streak.Current = u.CountIn(run); streak.Current > 0 {
		streak.StartedOn = new(u.counted().next(run.From))
		streak.ExpiresAt = new(u.expiry())
	}
	return streak
}

// liveRun returns the run that reaches today or yesterday, which may be empty.
func (u *User) liveRun() Range {
	if u.covers(u.Today) {
		return u.runTo(u.Today)
	}
	return u.runTo(u.Today - 1)
}

func (u *User) currentStreak() int { return u.CountIn(u.liveRun()) }

// periodStreak counts weeks or months, in which frozen days play no part.
func (u *User) periodStreak(unit Unit) (streak Streak) {
	counted := u.counted()
	if counted.Empty() {
		return streak
	}
	var startedOn Day
	var period Range
	for rest, length := counted.Span(), 0; rest.From <= rest.To; rest.From = period.To + 1 {
		day := counted.next(rest.From)
		if length == 0 || day > unit.Next(period).To {
			startedOn, length = day, 0
		}
		period = unit.Period(day)
		length++
		streak.Current, streak.Longest = length, max(streak.Longest, length)
	}
	lastChance := unit.Next(period).To
	if u.Today > lastChance {
		return Streak{Longest: streak.Longest}
	}
	streak.StartedOn, streak.ExpiresAt = &startedOn, new(u.timeline.End(lastChance))
	return streak
}

// expiry returns when the day streak ends if the user does nothing more, or
// zero without one.
func (u *User) expiry() time.Time {
	run := u.liveRun()
	if u.CountIn(run) == 0 {
		return time.Time{}
	}
	end := u.timeline.End(run.To)
	for day, daysLeft := run.To+1, u.Freezes+1; daysLeft > 0; day++ {
		// A skipped date ends when the day before it does, and costs nothing.
		if next := u.timeline.End(day); next.After(end) {
			end = next
			daysLeft--
		}
	}
	return end
}

// Settle closes the days that have ended. While the streak is alive each missed
// day spends a freeze, and the first that finds none loses the streak.
func (u *User) Settle() {
	for day := u.SettledTo + 1; day < u.Today && !u.ExpiresAt.IsZero(); day++ {
		switch {
		case u.covers(day):
		case u.timeline.skips(day):
			u.Frozen = u.Frozen.Union(DaysOf(day))
		case u.Freezes > 0:
			u.Freezes--
			u.Frozen = u.Frozen.Union(DaysOf(day))
		default:
			u.ExpiresAt = time.Time{}
			u.Events = append(u.Events, Event{
				Type: EventStreakLost, At: u.timeline.End(day), Occasion: day.String(),
				Streak: new(u.CountIn(u.runTo(day - 1))),
			})
		}
	}
	u.SettledTo = max(u.SettledTo, u.Today-1)
}

// Sweep settles a user whose stored streak has expired, to be written.
func (u *User) Sweep() {
	if !u.ExpiresAt.IsZero() && !u.ExpiresAt.After(u.Now) {
		u.Settle()
		u.touch()
	}
}
