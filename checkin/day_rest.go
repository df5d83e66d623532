package checkin

import (
	"slices"

	"daymark/checkin/days"
)

// Rest is a program's rest days: fixed weekdays, or so many of each week.
type Rest struct {
	Days    []days.Weekday `json:"days,omitempty"`
	PerWeek int            `json:"perWeek,omitempty"`
}

func (p *Program) rest() Rest { return Rest{p.RestDays, p.RestDaysPerWeek} }

func (u *User) weekOf(day days.Day) days.Range { return u.Program.Periods(days.UnitWeek).Period(day) }

// dayOff reports whether day is a fixed rest day, or is excused for the user or
// for everyone.
func (u *User) dayOff(day days.Day) bool {
	return u.Excuses.Has(day) || u.Program.Excuses.Has(day) || slices.Contains(u.Program.RestDays, day.Weekday())
}

func (u *User) hasDaysOff() bool {
	return !u.Excuses.Empty() || !u.Program.Excuses.Empty() || len(u.Program.RestDays) > 0
}

// rested returns the days that have used the weekly allowance. They are most of a
// member's excused days, so the record stores only the others.
func (u *User) rested() days.Set {
	if u.Program.RestDaysPerWeek == 0 {
		return days.Set{}
	}
	return u.Excused.Minus(u.Spared).Minus(u.Excuses).Minus(u.Program.Excuses)
}

// restsLeft returns what is left of the allowance of day's week.
func (u *User) restsLeft(day days.Day) int {
	left := u.Program.RestDaysPerWeek
	for week := u.weekOf(day); left > 0 && week.From <= week.To; week.From++ {
		if u.Excused.Has(week.From) && !u.Spared.Has(week.From) && !u.dayOff(week.From) {
			left--
		}
	}
	return left
}

// RestDaysLeft returns what a settled user has left of this week's allowance.
func (u *User) RestDaysLeft() int { return u.restsLeft(u.Today) }

// dropNeedlessSpared leaves in Spared only the days that would seem rested without it.
func (u *User) dropNeedlessSpared() {
	if spared := u.Spared; !spared.Empty() {
		u.Spared = days.Set{}
		u.Spared = spared.Intersect(u.rested())
	}
}
