package checkin

import (
	"slices"
	"time"

	"daymark/checkin/days"
)

// Record is all that is stored about a user in one program. Every count,
// bitmap and board entry is a function of it. The zero value is a new user.
type Record struct {
	Attendance
	FirstDayUnknown bool
	// LongestCarried is the longest streak that the user had in another system.
	LongestCarried int
	// DaysCarried counts days from another system, up to CarriedTo, that the
	// calendar does not hold.
	DaysCarried int
	CarriedTo   days.Day
	// Excuses holds the dates, past and future, that are excused for this user alone.
	Excuses days.Set
	// Spared holds the excused days that neither a standing excuse nor the weekly
	// allowance covered. It is kept only while the program has an allowance.
	Spared days.Set
	// Amounts holds only the days that a late check-in can reach, or whose
	// WEEK_AMOUNT board can still be read.
	Amounts []DayAmount
	// Goals holds the goal of those days of Amounts that were begun under an earlier one.
	Goals []DayAmount
	// Undos counts the days that were ever undone.
	Undos int

	DisplayName string
	Hidden      bool
	Locked      bool
	Suspended   bool
	Group       string
	// FormerGroups is oldest first.
	FormerGroups []FormerGroup
	// TagIDs is sorted. It may hold a removed tag's id until the next write.
	TagIDs []TagID
	// OwnZone is empty for a user who follows the program's zone.
	OwnZone    string
	ZoneChange days.ZoneChange
	// Skipped holds the dates that changes of zone before the last one skipped.
	Skipped days.Set
	// PaidSkips holds the skipped dates that cost a freeze, and FreeSkipOn is the last that was free.
	PaidSkips  days.Set
	FreeSkipOn days.Day
	// MovedAt is when the user changed zone, if that was in the last 24 hours.
	MovedAt time.Time

	// WrittenAt is the earliest instant that a later read or write may use.
	WrittenAt     time.Time
	LastCheckInAt time.Time
	// SettledTo is the last day that has been given its state.
	SettledTo days.Day
	// LogApplied is the number of the last entry of the program's log that the record has applied.
	LogApplied int
	// ExpiresAt is when the day streak ends; zero once its loss is settled.
	ExpiresAt time.Time
	// RemindAt is when Sweep is next to report the streak at risk; zero if never.
	RemindAt time.Time
	// RemindedTo is the last day that needs no further reminder.
	RemindedTo days.Day
	// Arrivals holds only the days whose EARLIEST board can still be read,
	// oldest first.
	Arrivals []Arrival

	// Points is below zero if more was taken back than the user had left.
	Points int
	// PointsEarned is what rewards have paid, whatever was spent since.
	PointsEarned int
	// ImportedPoints is the balance in another system at the last import.
	ImportedPoints int
	Freezes        int
	MakeUpCards    int
	Paid           Payments
	// KnownFrom is the day after the last one whose payment is forgotten, or zero.
	KnownFrom days.Day
	Undone    *Undone
	// MakeUpsUsed counts in the month that starts on MakeUpMonth.
	MakeUpsUsed int
	MakeUpMonth days.Day
	Claims      []Claim
	// Purchases counts the claims of gifts that can be had at any time.
	Purchases int
	// Began is when the record was first written, if the program had a wheel then. It goes
	// into the draws of gifts, so that a user who is erased cannot play a win again.
	Began time.Time
	// Lots holds the points by their last day, soonest first, while points expire.
	// Expired holds the lots that did, for as long as their payments can be taken back.
	Lots, Expired []Lot
	// References holds the user's first few, in the store's own form. No rule reads them.
	References []string

	// Contests is in the order of their ids.
	Contests []Contestant

	// Erasing marks a record that only holds days yet to leave the bitmaps.
	Erasing bool
}

// TotalDays returns how many days are checked in, made up or carried over.
func (r *Record) TotalDays() int { return r.Attendance.TotalDays() + r.DaysCarried }

// LongestStreak returns the length of the longest run, here or carried over.
func (r *Record) LongestStreak() int { return max(r.Attendance.LongestStreak(), r.LongestCarried) }

// OffBoards reports whether the user is left off every board and table.
func (r *Record) OffBoards() bool { return r.Hidden || r.Suspended }

// Arrival is how far into a day the user checked in.
type Arrival struct {
	Day   days.Day
	After time.Duration
	// Unranked keeps it off EARLIEST, since the user had just changed zone.
	Unranked bool
}

func (r *Record) dropArrivals(days days.Range) {
	r.Arrivals = without(r.Arrivals, func(arrival Arrival) bool { return days.Contains(arrival.Day) })
}

// Claim is the last interval in which a gift was taken, which ends at Until.
type Claim struct {
	Gift string
	// Day is the interval's last day. An hourly interval ends Hours into it by
	// the wall clock; for any other, Hours is 0.
	Day   days.Day
	Hours int
	Until time.Time
}

// without returns list less the entries to drop, and nil if none is left. It
// never writes to list, which an earlier copy of the record may share.
func without[T any](list []T, drop func(T) bool) []T {
	if slices.ContainsFunc(list, drop) {
		list = slices.DeleteFunc(slices.Clone(list), drop)
	}
	if len(list) == 0 {
		return nil
	}
	return list
}
