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
	// Arrivals holds only the days whose EARLIEST board can still be read,
	// oldest first.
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

// Arrival is how far into a day the user checked in.
type Arrival struct {
	Day   Day
	After time.Duration
}

// Claim is the last interval in which a gift was taken, which ends at Until.
type Claim struct {
	Gift string
	// Day is the interval's last day. An hourly interval ends Hours into it by
	// the wall clock; for any other, Hours is 0.
	Day   Day
	Hours int
	Until time.Time
}
