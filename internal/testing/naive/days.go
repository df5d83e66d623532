package naive

import (
	"maps"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

const (
	beforeStart checkin.DayState = "BEFORE_START"
	checkedIn   checkin.DayState = "CHECKED_IN"
	madeUp      checkin.DayState = "MADE_UP"
	frozen      checkin.DayState = "FROZEN"
	excused     checkin.DayState = "EXCUSED"
	missed      checkin.DayState = "MISSED"
)

func (u *User) liveUntil(now time.Time) {
	for !u.dayEnd.After(now) {
		u.endDay()
	}
	u.now = now
}

func (u *User) endDay() {
	u.skipped[u.today] = u.dayStart.Equal(u.dayEnd)
	if _, started := u.start(); started && !u.counts(u.today) {
		state, streak := u.verdict(), u.streak()
		switch {
		case u.skipsForFree():
			u.freeSkip = u.today
		case state == frozen:
			u.freezes--
			u.paidSkips[u.today] = u.skipped[u.today]
		case state == excused && !u.isDayOff(u.today):
			u.rested[u.today] = true
		}
		u.days[u.today] = state
		if state == missed && streak > 0 {
			u.events = append(u.events, checkin.Event{Type: "STREAK_LOST", At: u.dayEnd, Streak: &streak, PointsAfter: new(u.points)})
		}
	}
	u.today++
	u.dayStart, u.dayEnd = u.dayEnd, latest(u.dayEnd, u.shows(u.today+1, 0))
	u.starts[u.today] = u.dayStart
	u.forget()
}

func (u *User) skipsForFree() bool {
	return u.streak() > 0 && u.skipped[u.today] && u.today-u.freeSkip >= 30
}

// verdict returns what today becomes if it ends without a check-in.
func (u *User) verdict() checkin.DayState {
	live := u.streak() > 0
	switch {
	case u.skipsForFree():
		return frozen
	case u.isDayOff(u.today):
		return excused
	case live && u.restsLeft(u.today) > 0:
		return excused
	case live && u.freezes > 0:
		return frozen
	}
	return missed
}

func (u *User) isDayOff(day days.Day) bool {
	return slices.Contains(u.world.Program.RestDays, weekday(day)) || u.excuses[day] || u.world.excuses[day]
}

// judgeBackwards gives a state to the past days that have none, once the calendar
// has changed behind them.
func (u *User) judgeBackwards() {
	start, started := u.start()
	maps.DeleteFunc(u.days, func(day days.Day, state checkin.DayState) bool {
		return state == missed && (!started || day < start)
	})
	for day := start; started && day < u.today; day++ {
		switch {
		case u.days[day] != "":
		case u.isDayOff(day):
			u.days[day] = excused
		default:
			u.days[day] = missed
		}
	}
}

func (u *User) state(day days.Day) checkin.DayState {
	first := u.firstCheckIn()
	switch {
	case u.inRun(day):
		return u.days[day]
	case day == u.today:
		return "OPEN"
	case day > u.today:
		return "FUTURE"
	case first != nil && day > *first:
		return missed
	}
	return beforeStart
}

func (u *User) counts(day days.Day) bool { return u.days[day] == checkedIn || u.days[day] == madeUp }

func (u *User) inRun(day days.Day) bool { return u.days[day] != "" && u.days[day] != missed }

// earliest returns the first day that has one of the states, if any has.
func (u *User) earliest(states ...checkin.DayState) (first days.Day, found bool) {
	for day, state := range u.days {
		if slices.Contains(states, state) && (!found || day < first) {
			first, found = day, true
		}
	}
	return first, found
}

// start returns the first counted day.
func (u *User) start() (days.Day, bool) { return u.earliest(checkedIn, madeUp) }

func (u *User) firstCheckIn() *days.Day {
	if first, found := u.earliest(checkedIn); found {
		return &first
	}
	return nil
}

func (u *User) checkedInAfter(day days.Day) bool {
	for later := day + 1; later <= u.today; later++ {
		if u.days[later] == checkedIn {
			return true
		}
	}
	return false
}

// run counts from day, in the direction of step, until a day that is in no run.
func (u *User) run(day, step days.Day) (length int) {
	for ; u.inRun(day); day += step {
		if u.counts(day) {
			length++
		}
	}
	return length
}

// runs returns the length of every run.
func (u *User) runs() (lengths []int) {
	for day := range u.days {
		if u.inRun(day) && !u.inRun(day-1) {
			lengths = append(lengths, u.run(day, 1))
		}
	}
	return lengths
}

func (u *User) streak() int { return u.run(u.today-1, -1) + u.run(u.today, 1) }

func (u *User) longest() int { return slices.Max(append(u.runs(), u.longestBefore)) }

func (u *User) total() int {
	count := u.daysBefore
	for day := range u.days {
		if u.counts(day) {
			count++
		}
	}
	return count
}

// countIn returns the counted days of the week or month that holds day.
func (u *User) countIn(unit days.Unit, day days.Day) (count int) {
	for other, last := u.world.startOf(unit, day), u.world.endOf(unit, day); other <= last; other++ {
		if u.counts(other) {
			count++
		}
	}
	return count
}

// dayStreak lets the user idle until the streak is lost, to see when that is.
func (u *User) dayStreak() checkin.Streak {
	streak := checkin.Streak{Current: u.streak(), Longest: u.longest()}
	if streak.Current == 0 {
		return streak
	}
	for day := u.today; day == u.today || u.inRun(day); day-- {
		if u.counts(day) {
			streak.StartedOn = new(day)
		}
	}
	idle := u.imagine()
	for len(idle.events) == 0 {
		idle.endDay()
	}
	streak.ExpiresAt = &idle.events[0].At
	return streak
}

// needs returns how many counted days the period that holds day needs.
func (u *User) needs(unit days.Unit, day days.Day, minDays int) int {
	for other, last := u.world.startOf(unit, day), u.world.endOf(unit, day); other <= last; other++ {
		if !u.counts(other) && (u.excuses[other] || u.world.excuses[other]) {
			minDays--
		}
	}
	return minDays
}

func (u *User) periodStreak(unit days.Unit, minDays int) (streak checkin.Streak) {
	start, started := u.start()
	for day := u.world.startOf(unit, start); started && streak.ExpiresAt == nil; day = u.world.endOf(unit, day) + 1 {
		has, end := u.countIn(unit, day), u.world.endOf(unit, day)
		switch {
		case has < u.needs(unit, day, minDays) && end < u.today:
			streak = checkin.Streak{Longest: streak.Longest}
		case has < u.needs(unit, day, minDays) && streak.Current == 0:
			return streak
		case has < u.needs(unit, day, minDays):
			streak.ExpiresAt = new(u.endOfDay(end))
		case has > 0:
			streak.Current++
			streak.Longest = max(streak.Longest, streak.Current)
			for first := day; streak.StartedOn == nil; first++ {
				if u.counts(first) {
					streak.StartedOn = new(first)
				}
			}
		}
	}
	return streak
}

// StreakWith returns the current and the longest streak that two users share.
func (u *User) StreakWith(friend *User) (current, longest int) {
	start, started := u.start()
	for day := start; started && day <= max(u.today, friend.today); day++ {
		switch {
		case u.counts(day) && friend.counts(day):
			current++
		case day < u.today && !u.inRun(day), day < friend.today && !friend.inRun(day):
			current = 0
		}
		longest = max(longest, current)
	}
	return current, longest
}
