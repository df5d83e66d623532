package checkin

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"daymark/checkin/days"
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
	Today   days.Day

	// Changed reports that a rule left something to store, with its Events.
	// Settling alone does not set it: a refusal writes nothing.
	Changed bool
	Events  []Event
	// Actor is who the rule runs for, and goes on the events that it reports.
	Actor *string
	// Movements holds each change of the user's points.
	Movements []Movement

	timeline days.Timeline
	luck     luck
}

// NewUser places a record in time. Servers' clocks differ, so an instant
// before the record's last write counts as the instant of that write.
func NewUser(userID string, record Record, program *Program, now time.Time) (*User, error) {
	u := &User{Record: record, UserID: userID, Program: program}
	u.Now = days.Later(now.Truncate(time.Millisecond).UTC(), record.WrittenAt)
	if !u.HasRecord() && slices.ContainsFunc(program.Gifts, Gift.isWheel) {
		u.Began = u.Now
	}
	if err := u.locate(); err != nil {
		return nil, fmt.Errorf("user %q: %w", userID, err)
	}
	return u, nil
}

// locate finds today from the user's zone and its last change.
func (u *User) locate() error {
	zone, err := days.LoadZone(u.TimeZone())
	if err != nil {
		return err
	}
	u.timeline = days.NewTimeline(zone, u.Program.DayStartHour, u.ZoneChange)
	u.Today = u.timeline.DayAt(u.Now)
	return nil
}

// imagine returns a copy on which a rule can be tried.
func (u *User) imagine() *User {
	other := *u
	other.Events, other.Movements = nil, nil
	return &other
}

// touch ends every rule that changes the record.
func (u *User) touch() {
	u.Changed = true
	u.WrittenAt = u.Now
	u.derive()
}

// derive brings up to date what a settled record holds only for the index's
// sake, and drops what nobody can ask for any more.
func (u *User) derive() {
	u.ExpiresAt, u.RemindAt = u.expiry(), u.nextReminder()
	u.dropRemovedTags()
	u.tidyContests()
	u.dropNeedlessSpared()
	u.forgetTravel()
	if !u.mayHaveBeenPaid() {
		u.KnownFrom = 0
	}

	// A board can be read for one period after its own, by the program's date.
	today := u.programDate()
	u.dropFormerGroups(today)
	u.dropArrivals(days.Range{From: days.MinStored, To: today - 2})
	lastWeek := u.Program.Periods(days.UnitWeek).Period(today - days.PerWeek)
	u.dropAmounts(days.Range{From: days.MinStored, To: min(lastWeek.From, u.Today-maxLateDays) - 1})
}

// ID is unique across programs, whose ids hold no colon.
func (u *User) ID() string { return u.Program.ID + ":" + u.UserID }

// HasRecord reports whether anything was ever written for the user.
func (u *User) HasRecord() bool { return !u.WrittenAt.IsZero() }

// TimeZone returns the user's own zone, else the program's.
func (u *User) TimeZone() string { return cmp.Or(u.OwnZone, u.Program.TimeZone) }

// DayEndsAt returns the end of the user's today.
func (u *User) DayEndsAt() time.Time { return u.timeline.End(u.Today) }

// CheckedInToday reports whether today is counted already.
func (u *User) CheckedInToday() bool { return u.CheckedIn.Has(u.Today) }

// openOn reports whether the user can take part on that date.
func (u *User) openOn(day days.Day) bool {
	return !u.Suspended && day.Within(u.Program.OpensOn, u.Program.ClosesOn)
}
