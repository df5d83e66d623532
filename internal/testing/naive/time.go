package naive

import (
	"time"

	"daymark/checkin/days"
)

// Shows returns when zone's clocks first show the hour of day, or something
// later, by watching them. Every zone has changed on a quarter hour since 2012.
func Shows(zone *time.Location, day days.Day, hour int) time.Time {
	wall := midnight(day).Add(time.Duration(hour) * time.Hour)
	for instant := wall.Add(-14 * time.Hour); ; instant = instant.Add(15 * time.Minute) {
		if _, offset := instant.In(zone).Zone(); instant.Unix()+int64(offset) >= wall.Unix() {
			return instant
		}
	}
}

func midnight(day days.Day) time.Time { return time.Date(1970, 1, 1+int(day), 0, 0, 0, 0, time.UTC) }

func (u *User) shows(day days.Day, hours int) time.Time {
	return Shows(u.zone, day, u.world.Program.DayStartHour+hours)
}

// wallDay returns the date that the user's zone is on, whatever their today is.
func (u *User) wallDay() days.Day {
	day := days.Date(u.now.Date()) + 1
	for u.shows(day, 0).After(u.now) {
		day--
	}
	return day
}

func (u *User) move(name string) {
	u.ownZone = name
	if name == "" {
		name = u.world.Program.TimeZone
	}
	zone, err := days.LoadZone(name)
	if err != nil {
		panic(err)
	}
	moves := u.zone != nil
	if moves && u.zone.String() != zone.String() {
		u.movedAt = u.now
	}
	u.zone = zone
	if !moves || len(u.days) == 0 && within(u.world.Today(), nil, u.world.Program.ClosesOn) {
		clear(u.skipped)
		u.today = u.wallDay()
		u.dayStart, u.dayEnd = u.shows(u.today, 0), u.shows(u.today+1, 0)
	}
	u.dayEnd = latest(u.dayEnd, u.shows(u.today+1, 0))
	u.starts = map[days.Day]time.Time{u.today: u.dayStart}
	u.forget()
	for key, claim := range u.claims {
		claim.until = latest(claim.until, claim.end())
		u.claims[key] = claim
	}
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// dayAt returns the date that a past instant has for the user. Since their last move
// that is the day which they lived then, and before it the date in their present zone.
func (u *User) dayAt(instant time.Time) days.Day {
	for day := u.today; ; day-- {
		start, lived := u.starts[day]
		if !lived {
			start = u.shows(day, 0)
		}
		if !start.After(instant) {
			return day
		}
	}
}

// endOfDay returns when day will end. For a day that is over, that is any
// instant that is over too.
func (u *User) endOfDay(day days.Day) time.Time {
	if day < u.today {
		return u.dayStart
	}
	return latest(u.dayEnd, u.shows(day+1, 0))
}

// startOf returns the first day of the period that holds day.
func (w *World) startOf(unit days.Unit, day days.Day) days.Day {
	if unit == days.UnitMonth {
		return day + 1 - days.Day(midnight(day).Day())
	}
	for unit == days.UnitWeek && weekday(day) != w.Program.WeekStart {
		day--
	}
	return day
}

// endOf returns the last day of the period that holds day.
func (w *World) endOf(unit days.Unit, day days.Day) days.Day {
	for w.startOf(unit, day+1) != day+1 {
		day++
	}
	return day
}

func weekday(day days.Day) days.Weekday {
	return weekdays[midnight(day).Weekday()]
}
