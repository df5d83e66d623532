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
	if profile.Group != nil && *profile.Group != u.Group {
		u.leaveGroup()
	}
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
