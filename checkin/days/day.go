// Package days holds dates, sets of dates, periods, and when a date starts and
// ends in a zone. It knows nothing of check-ins.
package days

import (
	"fmt"
	"time"

	"daymark/checkin/fault"
)

// Day is a calendar date, counted from 1970-01-01. It has no zone: a Timeline
// says when it starts and ends for someone.
type Day int32

// The dates that Daymark accepts: 1970-01-01 to 2199-12-31.
const (
	Min Day = 0
	Max Day = 84005
)

// The dates that a record can hold. A zone can put today just outside the accepted
// dates, and a streak's end lies further still: past two years of excuses, and a
// week of rest for each of 365 freezes.
const (
	MinStored = Min - 32
	MaxStored = Max + 2*366 + PerWeek*365
)

// Only UTC has days of a fixed length, so this never meets a real instant.
const secondsPerUTCDay = 24 * 60 * 60

// Date returns the Day of a date. Like time.Date, it carries overflow.
func Date(year int, month time.Month, day int) Day {
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerUTCDay)
}

// Parse reads a date as YYYY-MM-DD.
func Parse(text string) (Day, error) {
	date, err := time.Parse(time.DateOnly, text)
	day := Date(date.Date())
	if err != nil || day < Min || day > Max {
		return 0, fmt.Errorf("%.40q is not a date as YYYY-MM-DD, from 1970 to 2199", text)
	}
	return day, nil
}

// CheckInstant refuses an instant outside the years that Daymark accepts.
func CheckInstant(argument string, instant time.Time) error {
	if day := Date(instant.UTC().Date()); day < Min || day > Max {
		return fault.Invalid(argument, "%s is not from 1970 to 2199", instant.Format(time.RFC3339))
	}
	return nil
}

// Midnight is the date's start in UTC, for calendar arithmetic only.
func (d Day) Midnight() time.Time { return time.Unix(int64(d)*secondsPerUTCDay, 0).UTC() }

func (d Day) String() string { return d.Midnight().Format(time.DateOnly) }

// MarshalText writes the date as YYYY-MM-DD.
func (d Day) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads back what MarshalText wrote. Unlike Parse it takes any
// year, since a zone can put today a date outside those that callers may name.
func (d *Day) UnmarshalText(text []byte) error {
	date, err := time.Parse(time.DateOnly, string(text))
	*d = Date(date.Date())
	return err
}

// Within reports whether the date lies between two ends, either of which may be open.
func (d Day) Within(first, last *Day) bool {
	return (first == nil || *first <= d) && (last == nil || d <= *last)
}

// Range is the days from From to To, both included.
type Range struct {
	From Day `json:"from"`
	To   Day `json:"to"`
}

// MaxRangeDays is the longest range that a caller may ask about.
const MaxRangeDays = 3660

// MaxTableCells is the largest table, of periods by periods, that a caller may ask for.
const MaxTableCells = 50_000

// Days returns how many days the range holds.
func (r Range) Days() int { return int(r.To-r.From) + 1 }

// Contains reports whether day is in the range.
func (r Range) Contains(day Day) bool { return r.From <= day && day <= r.To }

// Check refuses a caller's range that runs backwards or is too long.
func (r Range) Check() error { return r.CheckLength(MaxRangeDays) }

// CheckLength is Check with another limit.
func (r Range) CheckLength(longest int) error {
	if r.From > r.To {
		return fault.Invalid("from", "%s is after to, %s", r.From, r.To)
	}
	if r.Days() > longest {
		return fault.TooMany.At("to", "from and to span %d days, and the limit is %d", r.Days(), longest)
	}
	return nil
}
