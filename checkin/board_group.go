package checkin

import (
	"slices"

	"daymark/checkin/days"
)

// FormerGroup is a group that a user has left, or "" if they had none.
type FormerGroup struct {
	Group string
	// LeftOn is the program's date.
	LeftOn days.Day
}

// GroupOn returns the group in whose table of a board the user stands: the one that
// they were in when its period ended, or else their present one.
func (r *Record) GroupOn(board Board) string {
	if len(r.FormerGroups) == 0 {
		return r.Group
	}
	if unit, dated := board.By.Unit(); dated {
		period := days.Periods{Unit: unit, WeekStart: board.Day.Weekday()}.Period(board.Day)
		for _, former := range r.FormerGroups {
			if former.LeftOn > period.To {
				return former.Group
			}
		}
	}
	return r.Group
}

// leaveGroup notes the user's group, if a table that has ended may hold them.
func (u *User) leaveGroup() {
	today := u.programDate()
	leftToday := slices.ContainsFunc(u.FormerGroups, func(former FormerGroup) bool { return former.LeftOn == today })
	if !leftToday && (u.Attendance.TotalDays() > 0 || u.AmountIn(days.Range{From: u.weekOf(today).From - days.PerWeek, To: u.Today}) > 0) {
		u.FormerGroups = append(slices.Clip(u.FormerGroups), FormerGroup{u.Group, today})
	}
}

// dropFormerGroups keeps those that decide a board which can be read on the program's today.
func (u *User) dropFormerGroups(today days.Day) {
	u.FormerGroups = without(u.FormerGroups, func(former FormerGroup) bool {
		return former.LeftOn < min(days.MonthOf(today).From, u.weekOf(today).From)
	})
}
