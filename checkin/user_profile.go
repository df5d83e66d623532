package checkin

import (
	"cmp"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// Profile is a change to what is set about a user. A nil field stays as it is,
// and an empty text clears it.
type Profile struct {
	DisplayName *string
	TimeZone    *string
	Hidden      *bool

	// The fields below are never for a user's own token.
	AddTags, RemoveTags []string
	Group               *string
	Locked, Suspended   *bool
}

// Update applies a change of profile.
func (u *User) Update(profile Profile) error {
	u.Settle()
	err := cmp.Or(
		checkOptionalText("displayName", profile.DisplayName, maxNameLength),
		checkOptionalText("group", profile.Group, maxNameLength),
	)
	if err != nil {
		return err
	}
	update(u, &u.DisplayName, profile.DisplayName)
	update(u, &u.Hidden, profile.Hidden)
	update(u, &u.Group, profile.Group)
	update(u, &u.Locked, profile.Locked)
	update(u, &u.Suspended, profile.Suspended)
	if zone := profile.TimeZone; zone != nil && days.ZoneName(*zone) != u.OwnZone {
		if err := u.move(days.ZoneName(*zone)); err != nil {
			return fault.UnknownZone.At("timeZone", "%v", err)
		}
		u.touch()
	}
	return u.retag(profile.AddTags, profile.RemoveTags)
}

func update[T comparable](u *User, field, given *T) {
	if given != nil && *given != *field {
		*field = *given
		u.touch()
	}
}

// move changes the user's zone. Once there is a calendar to protect, today
// keeps its date until it has ended in both zones.
func (u *User) move(name string) error {
	zone, err := days.LoadZone(cmp.Or(name, u.Program.TimeZone))
	if err != nil {
		return err
	}
	if u.covered().Empty() {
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
