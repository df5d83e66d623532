package days

import "time"

// Timeline says when each day starts and ends for a program or a user. Days
// follow one another with no gap or overlap; a date that was skipped, by the
// date line or a change of zone, has no length.
type Timeline struct {
	zone      *time.Location
	startHour int
	change    ZoneChange
}

// ZoneChange is the day on which a user last changed zone. That day keeps its start
// and ends at the later of its two ends, so today never goes back.
type ZoneChange struct {
	Day         Day
	From, Until time.Time
}

// NewTimeline returns the days of a zone that begin at an hour. The change is zero
// for someone who has always lived there.
func NewTimeline(zone *time.Location, startHour int, change ZoneChange) Timeline {
	return Timeline{zone, startHour, change}
}

// Zone returns the zone that the days follow.
func (t Timeline) Zone() *time.Location { return t.zone }

// Start returns the first instant of day.
func (t Timeline) Start(day Day) time.Time {
	switch {
	case t.change.Until.IsZero():
		return t.Wall(day, 0)
	case day < t.change.Day:
		return Earlier(t.Wall(day, 0), t.change.From)
	case day == t.change.Day:
		return t.change.From
	case day == t.change.Day+1:
		return t.change.Until
	default:
		return Later(t.Wall(day, 0), t.change.Until)
	}
}

// End returns the first instant after day.
func (t Timeline) End(day Day) time.Time { return t.Start(day + 1) }

// DayAt returns the day that holds instant.
func (t Timeline) DayAt(instant time.Time) Day {
	day := Date(instant.In(t.zone).Date())
	for instant.Before(t.Start(day)) {
		day--
	}
	for !instant.Before(t.End(day)) {
		day++
	}
	return day
}

// Skips reports whether day has no length.
func (t Timeline) Skips(day Day) bool { return t.Start(day).Equal(t.End(day)) }

// WithoutChange returns the days of someone who has always lived in the zone.
func (t Timeline) WithoutChange() Timeline { return Timeline{zone: t.zone, startHour: t.startHour} }

// Wall returns when the zone's clocks first show that day is so many hours old.
func (t Timeline) Wall(day Day, hours int) time.Time {
	return FirstShows(t.zone, day.Midnight().Add(time.Duration(t.startHour+hours)*time.Hour))
}

// FirstShows returns the first instant at which zone's clocks show wall, or
// jump past it. time.Date will not do: it promises nothing about an hour that
// is skipped or comes twice.
func FirstShows(zone *time.Location, wall time.Time) time.Time {
	const furthestAhead = 15 * time.Hour
	for from := wall.Add(-furthestAhead).In(zone); ; {
		_, offset := from.Zone()
		_, until := from.ZoneBounds()
		instant := Later(from, wall.Add(-time.Duration(offset)*time.Second))
		// Past the end of the zone's table of changes, ZoneBounds cuts at each
		// New Year, and in a leap year a day early: no change lies there.
		if !until.After(from) || instant.Before(until) {
			return instant.UTC()
		}
		from = until
	}
}

// Earlier returns the first of two instants.
func Earlier(a, b time.Time) time.Time {
	if a.Before(b) {
		return a
	}
	return b
}

// Later returns the last of two instants.
func Later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
