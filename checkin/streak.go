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

// periodStreak counts weeks or months. Each uncounted day that an excuse names lowers
// what its period needs, and one that then needs none and has none only keeps the run.
func (u *User) periodStreak(unit days.Unit, minDays int) (streak Streak) {
	counted, periods := u.counted(), u.Program.Periods(unit)
	if counted.Empty() {
		return streak
	}
	named := u.Excuses.Union(u.Program.Excuses).Minus(counted)
	for period := periods.Period(counted.Span().From); period.From <= u.Today || streak.Current > 0; period = periods.Next(period) {
		has := counted.Count(period)
		switch enough := has+named.Count(period) >= minDays; {
		case enough && has > 0:
			if streak.Current == 0 {
				streak.StartedOn = new(counted.Next(period.From))
			}
			streak.Current++
			streak.Longest = max(streak.Longest, streak.Current)
		case enough:
		case period.To >= u.Today && streak.Current > 0:
			streak.ExpiresAt = new(u.timeline.End(period.To))
			return streak
		default:
			streak = Streak{Longest: streak.Longest}
		}
	}
	return streak
}

// SharedStreak returns the streak that two settled users share, from since on. A day
// counts if both counted it, and keeps the run if neither has missed it.
func (u *User) SharedStreak(friend *User, since *days.Day) Streak {
	today := max(u.Today, friend.Today)
	notMissed := func(user *User) days.Set {
		return user.covered().Union(days.In(days.Range{From: user.Today, To: today}))
	}
	kept := notMissed(u).Intersect(notMissed(friend))
	if since != nil {
		kept = kept.From(*since)
	}
	shared := Attendance{CheckedIn: kept.Intersect(u.counted()).Intersect(friend.counted())}
	shared.Excused = kept.Minus(shared.CheckedIn)

	run := shared.runTo(today)
	streak := Streak{Current: shared.CountIn(run), Longest: shared.LongestStreak()}
	if streak.Current > 0 {
		streak.StartedOn, streak.ExpiresAt = new(shared.CheckedIn.Next(run.From)), new(days.Earlier(u.expiry(), friend.expiry()))
	}
	return streak
}
