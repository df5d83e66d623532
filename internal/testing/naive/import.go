package naive

import (
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
)

// importDays keeps the better of a day's own state and its imported one.
func (u *User) importDays(days map[days.Day]checkin.DayState) {
	worstFirst := []checkin.DayState{frozen, excused, madeUp, checkedIn}
	for day, state := range days {
		wasCounted := u.counts(day)
		if slices.Index(worstFirst, state) > slices.Index(worstFirst, u.days[day]) {
			u.days[day] = state
		}
		if u.counts(day) && !wasCounted && day <= u.carriedTo {
			// The total that was carried over holds this day already.
			u.daysBefore = max(0, u.daysBefore-1)
		}
	}
	u.judgeBackwards()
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
	u.points, u.importedPoints[u.erasures] = row.Points, row.Points
}
