package naive

import (
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
)

// importDays keeps the better of a day's own state and its imported one.
func (u *User) importDays(dates map[days.Day]checkin.DayState) {
	worstFirst := []checkin.DayState{frozen, excused, madeUp, checkedIn}
	before, from := u.imagine(), u.today+1
	for day, state := range dates {
		wasCounted := u.counts(day)
		if slices.Index(worstFirst, state) > slices.Index(worstFirst, u.days[day]) {
			u.days[day], from = state, min(from, day)
		}
		if u.counts(day) && !wasCounted && day <= u.carriedTo {
			// The total that was carried over holds this day already.
			u.daysBefore = max(0, u.daysBefore-1)
		}
	}
	if from > u.today {
		return
	}
	u.freezes = max(u.freezes, min(u.freezes+u.judgeAgain(before, from), u.world.Program.MaxFreezes))
	u.joinMilestones(nil, before)
	u.lastUndo = nil
	for day := range dates {
		if u.counts(day) && !before.counts(day) && u.today-day <= 35 && day <= u.forgotten {
			u.edit(day, func(p *payment) { p.on = day })
		}
	}
}

// importStreak brings in a row of a streak table, for a user who is new.
func (u *User) importStreak(row Action) {
	dates := map[days.Day]checkin.DayState{}
	for back := range days.Day(row.Streak) {
		dates[row.Date-back] = checkedIn
	}
	u.importDays(dates)
	u.daysBefore, u.carriedTo = row.Total-row.Streak, row.Date-days.Day(row.Streak)
	if row.Longest > row.Streak {
		u.longestBefore = row.Longest
	}
	u.book("IMPORT", "", row.Points)
	u.importedPoints[u.erasures] = row.Points
}
