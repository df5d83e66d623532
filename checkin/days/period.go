package days

import (
	"fmt"
	"slices"
)

// Unit is a length of period.
type Unit string

// The units.
const (
	UnitDay   Unit = "DAY"
	UnitWeek  Unit = "WEEK"
	UnitMonth Unit = "MONTH"
)

// Periods cuts the calendar into days, weeks or months.
type Periods struct {
	Unit      Unit
	WeekStart Weekday
}

// Period returns the day, week or month that holds day.
func (p Periods) Period(day Day) Range {
	switch p.Unit {
	case UnitWeek:
		first := day - Day((day.Weekday()-p.WeekStart+PerWeek)%PerWeek)
		return Range{first, first + PerWeek - 1}
	case UnitMonth:
		return MonthOf(day)
	default:
		return Range{day, day}
	}
}

// Next returns the period after period.
func (p Periods) Next(period Range) Range { return p.Period(period.To + 1) }

// Previous returns the period before period.
func (p Periods) Previous(period Range) Range { return p.Period(period.From - 1) }

// MonthOf returns the month that holds day.
func MonthOf(day Day) Range {
	year, month, dayOfMonth := day.Midnight().Date()
	return Range{day - Day(dayOfMonth-1), Date(year, month+1, 0)}
}

// Weekday is a day of the week. Its zero value is Monday, on which weeks start
// unless a program says otherwise.
type Weekday int

// The days of the week.
const (
	Monday Weekday = iota
	Tuesday
	Wednesday
	Thursday
	Friday
	Saturday
	Sunday
)

// PerWeek is how many days a week has.
const PerWeek = 7

var weekdayNames = []string{"MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"}

// Weekday returns the date's day of the week. Day 0 was a Thursday.
func (d Day) Weekday() Weekday { return (Weekday(d%PerWeek) + Thursday + PerWeek) % PerWeek }

func (w Weekday) String() string { return weekdayNames[w] }

// MarshalText writes the weekday's name in the schema.
func (w Weekday) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

// UnmarshalText reads back what MarshalText wrote.
func (w *Weekday) UnmarshalText(text []byte) error {
	i := slices.Index(weekdayNames, string(text))
	if i < 0 {
		return fmt.Errorf("%.40q is not a weekday", text)
	}
	*w = Weekday(i)
	return nil
}
