package checkin

import "time"

// Record is all that is stored about a user in one program. Every count,
// bitmap and board entry is a function of it. The zero value is a new user.
type Record struct {
	History
	FirstDayUnknown bool

	DisplayName string
	Hidden      bool
	// OwnZone is empty for a user who follows the program's zone.
	OwnZone string
	Hold    Hold

	// WrittenAt is the earliest instant that a later read or write may use.
	WrittenAt     time.Time
	LastCheckInAt time.Time
	// SettledTo is the last day that can no longer spend a freeze.
	SettledTo Day
	// ExpiresAt is when the day streak ends; zero once its loss is settled.
	ExpiresAt time.Time
	// Arrivals holds only the days whose EARLIEST board can still be read.
	Arrivals []Arrival

	Points int
	// PointsEarned is what rewards have paid, whatever was spent since.
	PointsEarned int
	Freezes      int
	// MakeUpsUsed counts in the month that starts on MakeUpMonth.
	MakeUpsUsed int
	MakeUpMonth Day
	Claims      []Claim

	// Erasing marks a record that only holds days yet to leave the bitmaps.
	Erasing bool
}

// History is a user's calendar. No day is in two of its sets.
type History struct {
	CheckedIn, MadeUp, Frozen DaySet
}

// Arrival is how far into a day the user checked in.
type Arrival struct {
	Day   Day
	After time.Duration
}

// Claim is the last interval in which a gift was taken. The interval ends
// Hours into Day by the user's wall clock, which is the instant Until.
type Claim struct {
	Gift  string
	Day   Day
	Hours int
	Until time.Time
}

// counted returns the days that add to a streak's length.
func (h History) counted() DaySet { return h.CheckedIn.Union(h.MadeUp) }

// covered returns the days that keep a streak going.
func (h History) covered() DaySet { return h.counted().Union(h.Frozen) }

func (h History) covers(day Day) bool {
	return h.CheckedIn.Has(day) || h.MadeUp.Has(day) || h.Frozen.Has(day)
}

// TotalDays returns how many days are checked in or made up.
func (h History) TotalDays() int { return h.CheckedIn.Len() + h.MadeUp.Len() }

// CountIn returns how many days of the range are checked in or made up.
func (h History) CountIn(r Range) int { return h.CheckedIn.Count(r) + h.MadeUp.Count(r) }

// FirstCheckInOn returns the day of the first real check-in, if there is one.
func (h History) FirstCheckInOn() *Day {
	if h.CheckedIn.Empty() {
		return nil
	}
	return new(h.CheckedIn.Span().From)
}
