package checkin

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"daymark/internal/fault"
)

// User is a record seen at one instant under a program's rules. Each rule is a
// method that settles the days that have ended and then changes the record in
// memory. Slices in the record are replaced, never written to, so the record
// that a User was made from stays as it was.
type User struct {
	Record
	UserID  string
	Program *Program
	Now     time.Time
	Today   Day

	// Changed reports that a rule left something to store, with its Events.
	// Settling alone does not set it: a refusal writes nothing.
	Changed bool
	Events  []Event

	timeline Timeline
}

// NewUser places a record in time. Servers' clocks differ, so an instant
// before the record's last write counts as the instant of that write.
func NewUser(userID string, record Record, program *Program, now time.Time) (*User, error) {
	u := &User{Record: record, UserID: userID, Program: program}
	u.Now = later(now.Truncate(time.Millisecond).UTC(), record.WrittenAt)
	if err := u.locate(); err != nil {
		return nil, fmt.Errorf("user %q: %w", userID, err)
	}
	return u, nil
}

// locate finds today from the user's zone and hold.
func (u *User) locate() error {
	zone, err := LoadZone(u.TimeZone())
	if err != nil {
		return err
	}
	u.timeline = Timeline{zone, u.Program.DayStartHour, u.Hold}
	u.Today = u.timeline.DayAt(u.Now)
	return nil
}

// touch ends every rule that changes the record.
func (u *User) touch() {
	u.Changed = true
	u.WrittenAt = u.Now
	u.ExpiresAt = u.expiry()
	u.dropOldArrivals()
}

// dropOldArrivals keeps the days whose EARLIEST board can still be read: from
// the day before the program's today.
func (u *User) dropOldArrivals() {
	today := u.Today
	if u.OwnZone != "" || u.Now.Before(u.Hold.Until) {
		today = u.Program.Timeline().DayAt(u.Now)
	}
	for len(u.Arrivals) > 0 && u.Arrivals[0].Day < today-1 {
		u.Arrivals = u.Arrivals[1:]
	}
	if len(u.Arrivals) == 0 {
		u.Arrivals = nil
	}
}

// ID is unique across programs, whose ids hold no colon.
func (u *User) ID() string { return u.Program.ID + ":" + u.UserID }

// TimeZone returns the user's own zone, else the program's.
func (u *User) TimeZone() string { return cmp.Or(u.OwnZone, u.Program.TimeZone) }

// DayEndsAt returns the end of the user's today.
func (u *User) DayEndsAt() time.Time { return u.timeline.End(u.Today) }

// CheckedInToday reports whether today is counted already.
func (u *User) CheckedInToday() bool { return u.CheckedIn.Has(u.Today) }

// Profile is a change to what a user sets for themselves. A nil field stays as
// it is, and an empty text clears it.
type Profile struct {
	DisplayName *string
	TimeZone    *string
	Hidden      *bool
}

const maxNameLength = 64

// Update applies a change of profile.
func (u *User) Update(profile Profile) error {
	u.Settle()
	if name := profile.DisplayName; name != nil && *name != u.DisplayName {
		if err := checkText("displayName", *name, 0, maxNameLength); err != nil {
			return err
		}
		u.DisplayName = *name
		u.touch()
	}
	if hidden := profile.Hidden; hidden != nil && *hidden != u.Hidden {
		u.Hidden = *hidden
		u.touch()
	}
	if zone := profile.TimeZone; zone != nil && *zone != u.OwnZone {
		if err := u.move(*zone); err != nil {
			return fault.Invalid("timeZone", "%v", err)
		}
		u.touch()
	}
	return nil
}

// move changes the user's zone. Once there is a calendar to protect, today
// keeps its date until it has ended in both zones.
func (u *User) move(name string) error {
	zone, err := LoadZone(cmp.Or(name, u.Program.TimeZone))
	if err != nil {
		return err
	}
	if !u.covered().Empty() {
		endThere := Timeline{zone: zone, startHour: u.Program.DayStartHour}.End(u.Today)
		u.Hold = Hold{u.Today, u.timeline.Start(u.Today), later(u.DayEndsAt(), endThere)}
	}
	u.OwnZone = name
	if err := u.locate(); err != nil {
		return err
	}
	u.SettledTo = u.Today - 1
	u.postponeClaims()
	return nil
}

const maxIDBytes = 128

// CheckID refuses a user id or an idempotency key that is not 1 to 128 bytes
// of text without control characters.
func CheckID(argument, id string) error {
	if len(id) == 0 || len(id) > maxIDBytes {
		return fault.Invalid(argument, "must have 1 to %d bytes, not %d", maxIDBytes, len(id))
	}
	return checkText(argument, id, 1, maxIDBytes)
}

func checkText(argument, text string, shortest, longest int) error {
	if length := utf8.RuneCountInString(text); length < shortest || length > longest {
		return fault.Invalid(argument, "must have %d to %d characters, not %d", shortest, longest, length)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return fault.Invalid(argument, "must be UTF-8 text without control characters")
	}
	return nil
}
