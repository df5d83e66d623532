package checkin

import (
	"time"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// Streak is a run of days, weeks or months that each hold a check-in or a make-up.
type Streak struct {
	Current, Longest int
	StartedOn        *days.Day
	ExpiresAt        *time.Time
}

// Streak returns a settled user's streak.
func (u *User) Streak(unit days.Unit) Streak {
	if unit != days.UnitDay {
		return u.periodStreak(unit, 1)
	}
	streak := Streak{Longest: u.LongestStreak()}
	run := u.liveRun()
	streak.Current = u.CountIn(run)
	if streak.Current > 0 {
		streak.StartedOn = new(u.counted().Next(run.From))
		streak.ExpiresAt = new(u.expiry())
	}
	return streak
}

// StreakOf is Streak for weeks or months that each need minDays to count.
func (u *User) StreakOf(unit days.Unit, minDays int) (Streak, error) {
	switch {
	case minDays == 1:
		return u.Streak(unit), nil
	case unit == days.UnitDay:
		return Streak{}, fault.Invalid("minDays", "must be 1 for a streak of days, not %d", minDays)
	}
	longest := longestMonth
	if unit == days.UnitWeek {
		longest = days.PerWeek
	}
	if err := fault.Between("minDays", minDays, 1, longest); err != nil {
		return Streak{}, err
	}
	return u.periodStreak(unit, minDays), nil
}

// liveRun returns the run that reaches today or yesterday, which may be empty.
func (u *User) liveRun() days.Range {
	if u.covers(u.Today) {
		return u.runTo(u.Today)
	}
	return u.runTo(u.Today - 1)
}

func (u *User) currentStreak() int { return u.CountIn(u.liveRun()) }

// periodStreak counts weeks or months, in which frozen and excused days play no part.
func (u *User) periodStreak(unit days.Unit, minDays int) (streak Streak) {
	counted, periods := u.counted(), u.Program.Periods(unit)
	if counted.Empty() {
		return streak
	}
	// lastChance is the end of the period after the last one that counted.
	var startedOn, lastChance days.Day
	for rest := counted.Span(); rest.From <= rest.To; {
		day := counted.Next(rest.From)
		period := periods.Period(day)
		rest.From = period.To + 1
		if counted.Count(period) < minDays {
			continue
		}
		if streak.Current == 0 || day > lastChance {
			startedOn, streak.Current = day, 0
		}
		streak.Current++
		streak.Longest, lastChance = max(streak.Longest, streak.Current), periods.Next(period).To
	}
	if streak.Current == 0 || u.Today > lastChance {
		return Streak{Longest: streak.Longest}
	}
	streak.StartedOn, streak.ExpiresAt = &startedOn, new(u.timeline.End(lastChance))
	return streak
}
