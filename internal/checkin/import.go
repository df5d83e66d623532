package checkin

import (
	"slices"
	"time"

	"daymark/internal/fault"
)

// sliceDays is how many days one write adds to, or takes from, the day bitmaps,
// so that no commit holds Redis for long.
const sliceDays = 64

// Past is one user's history from another system.
type Past struct {
	History
	// Instants are check-ins that are yet to be dated in the user's zone.
	Instants []time.Time
	// LocalTimes are the same for times that came without a zone: their UTC
	// fields are what the user's wall clock showed.
	LocalTimes []time.Time
	// FirstDayUnknown says that the source kept only the latest run.
	FirstDayUnknown bool
	// TimeZone and Points apply to a new user only.
	TimeZone string
	Points   int
}

// Import merges a slice of past into the record, and reports whether that was
// the last. It pays nothing, and a rerun changes nothing. The newest days go
// first, so that they are merged before any day is settled.
func (u *User) Import(past Past) (done bool, err error) {
	if err := u.adopt(past); err != nil {
		return false, err
	}
	history, lastAt := u.date(past)
	if days := history.covered(); !days.Empty() && days.Span().To > u.Today {
		return false, fault.Invalid("date", "%s is in the future for user %q", days.Span().To, u.UserID)
	}
	if history.MadeUp.Union(history.Frozen).Minus(history.CheckedIn).Has(u.Today) {
		return false, fault.Invalid("state", "%s has not ended for user %q, so it cannot be made up or frozen", u.Today, u.UserID)
	}

	missing := slices.Collect(history.CheckedIn.Minus(u.CheckedIn).All())
	held := max(0, len(missing)-sliceDays)
	for held > 0 && !u.ExpiresAt.IsZero() && missing[held-1] > u.SettledTo {
		held--
	}
	merged := History{CheckedIn: u.CheckedIn.Union(DaysOf(missing[held:]...))}
	merged.MadeUp = u.MadeUp.Union(history.MadeUp).Minus(merged.CheckedIn)
	merged.Frozen = u.Frozen.Union(history.Frozen).Minus(merged.counted())

	// An earlier check-in on record shows that the first day is known after all.
	unknown := u.FirstDayUnknown || past.FirstDayUnknown && !history.CheckedIn.Empty() &&
		(u.CheckedIn.Empty() || history.CheckedIn.Span().From <= u.CheckedIn.Span().From)

	changed := u.Changed || len(missing) > 0 || unknown != u.FirstDayUnknown || lastAt.After(u.LastCheckInAt) ||
		merged.MadeUp.Len() != u.MadeUp.Len() || merged.Frozen.Len() != u.Frozen.Len()
	u.History, u.FirstDayUnknown, u.LastCheckInAt = merged, unknown, later(u.LastCheckInAt, lastAt)
	u.Settle()
	if changed {
		u.touch()
	}
	return held == 0, nil
}

// adopt gives a new user the zone and points that they had elsewhere.
func (u *User) adopt(past Past) error {
	if !u.WrittenAt.IsZero() {
		return nil
	}
	if err := fault.Between("points", past.Points, 0, MaxBalance); err != nil {
		return err
	}
	u.Points, u.OwnZone = past.Points, past.TimeZone
	u.Changed = past.Points != 0 || past.TimeZone != ""
	if err := u.locate(); err != nil {
		return fault.Invalid("time_zone", "%v", err)
	}
	return nil
}

// date returns past's history with each instant on the day that a check-in then
// would have had, and the latest of those instants.
func (u *User) date(past Past) (history History, lastAt time.Time) {
	instants := slices.Clone(past.Instants)
	for _, wall := range past.LocalTimes {
		instants = append(instants, firstShows(u.timeline.zone, wall))
	}
	days := make([]Day, len(instants))
	for i, instant := range instants {
		days[i], lastAt = u.timeline.DayAt(instant), later(lastAt, instant)
	}
	past.CheckedIn = past.CheckedIn.Union(DaysOf(days...))
	return past.History, lastAt.Truncate(time.Millisecond).UTC()
}
