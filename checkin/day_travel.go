package checkin

import (
	"cmp"
	"time"

	"daymark/checkin/days"
)

// settlingIn is how long after a change of zone a check-in is kept off EARLIEST,
// since a user could otherwise pick the zone in which the day has just begun.
const settlingIn = 24 * time.Hour

// move changes the user's zone. Once there is a calendar to protect, or the program
// has closed, today keeps its date until it has ended in both zones.
func (u *User) move(name string) error {
	zone, err := days.LoadZone(cmp.Or(name, u.Program.TimeZone))
	if err != nil {
		return err
	}
	if zone.String() != u.timeline.Zone().String() {
		u.MovedAt = u.Now
	}
	if u.covered().Empty() && u.programDate().Within(nil, u.Program.ClosesOn) {
		u.ZoneChange, u.Skipped = days.ZoneChange{}, days.Set{}
	} else {
		// The hold that is being replaced is all that shows which date it skipped.
		if day := u.ZoneChange.Day + 1; day < u.Today && u.skipped(day) {
			u.Skipped = u.Skipped.Union(days.Of(day))
		}
		endThere := days.NewTimeline(zone, u.Program.DayStartHour, days.ZoneChange{}).End(u.Today)
		u.ZoneChange = days.ZoneChange{Day: u.Today, From: u.timeline.Start(u.Today), Until: days.Later(u.DayEndsAt(), endThere)}
	}
	u.OwnZone = name
	if err := u.locate(); err != nil {
		return err
	}
	u.SettledTo = u.Today - 1
	u.postponeClaims()
	return nil
}

// skipped reports whether travel took the user past a date. The timeline knows
// that only for the days since the last change of zone.
func (u *User) skipped(day days.Day) bool {
	return u.Skipped.Has(day) || day > u.ZoneChange.Day && u.timeline.Skips(day)
}

func (u *User) justMoved() bool { return u.Now.Before(u.MovedAt.Add(settlingIn)) }

// forgetTravel drops what no longer bears on a settled user's days.
func (u *User) forgetTravel() {
	if !u.justMoved() {
		u.MovedAt = time.Time{}
	}
	if u.Today-u.FreeSkipOn >= freeSkipEvery {
		u.FreeSkipOn = 0
	}
}
