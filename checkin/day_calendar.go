package checkin

import (
	"cmp"

	"daymark/checkin/days"
)

// DayState is what a day is in a user's calendar.
type DayState string

// The states of a day.
const (
	StateBeforeStart DayState = "BEFORE_START"
	StateCheckedIn   DayState = "CHECKED_IN"
	StateMadeUp      DayState = "MADE_UP"
	StateFrozen      DayState = "FROZEN"
	StateExcused     DayState = "EXCUSED"
	StateMissed      DayState = "MISSED"
	StateOpen        DayState = "OPEN"
	StateFuture      DayState = "FUTURE"
)

// State returns what day is for a settled user.
func (u *User) State(day days.Day) DayState {
	switch {
	case u.CheckedIn.Has(day):
		return StateCheckedIn
	case u.MadeUp.Has(day):
		return StateMadeUp
	case u.Frozen.Has(day):
		return StateFrozen
	case u.Excused.Has(day):
		return StateExcused
	case day > u.Today:
		return StateFuture
	case day == u.Today:
		return StateOpen
	case u.CheckedIn.Empty() || day < u.CheckedIn.Span().From:
		return StateBeforeStart
	default:
		return StateMissed
	}
}

// Calendar is a range of a user's days.
type Calendar struct {
	days.Range
	user *User
}

// CalendarDay is one day of a Calendar.
type CalendarDay struct {
	Date  days.Day
	State DayState
	user  *User
}

// Calendar returns a settled user's days. An end that is left out is that of
// the other end's month, or of this month.
func (u *User) Calendar(from, to *days.Day) (*Calendar, error) {
	dates := days.MonthOf(u.Today)
	switch {
	case from != nil && to != nil:
		dates = days.Range{From: *from, To: *to}
	case from != nil:
		dates = days.Range{From: *from, To: days.MonthOf(*from).To}
	case to != nil:
		dates = days.Range{From: days.MonthOf(*to).From, To: *to}
	}
	if err := dates.Check(); err != nil {
		return nil, err
	}
	return &Calendar{dates, u}, nil
}

// Bits returns a 1 for each day that is checked in or made up, else a 0.
func (c *Calendar) Bits() string {
	counted := c.user.counted()
	bits := make([]byte, c.Range.Days())
	for i := range bits {
		bits[i] = '0'
		if counted.Has(c.From + days.Day(i)) {
			bits[i] = '1'
		}
	}
	return string(bits)
}

// Count returns the number of ones in Bits.
func (c *Calendar) Count() int { return c.user.CountIn(c.Range) }

// Days returns each day's state.
func (c *Calendar) Days() []CalendarDay {
	dates := make([]CalendarDay, c.Range.Days())
	for i := range dates {
		day := c.From + days.Day(i)
		dates[i] = CalendarDay{day, c.user.State(day), c.user}
	}
	return dates
}

// DayOff reports whether the day is a fixed rest day, or is named in an excuse.
func (d CalendarDay) DayOff() bool { return d.user.dayOff(d.Date) }

// MakeUpStatus returns what MakeUp would answer.
func (d CalendarDay) MakeUpStatus() Status {
	status, _ := d.user.quote(days.Of(d.Date), MakeUpTerms{})
	return status
}

// MakeUpOffer returns what MakeUp would do, or nil if neither points nor quota would help.
func (d CalendarDay) MakeUpOffer(free bool) *RepairOffer {
	p := plan{bought: days.Of(d.Date)}
	if status, _ := d.user.quote(p.bought, MakeUpTerms{Free: free}); status == StatusClosed || status == StatusDayNotMissed || status == StatusOutsideWindow {
		return nil
	}
	return d.user.offer(p, free)
}

// UndoReward returns what UndoDay would take back, or nil if it would be refused.
func (d CalendarDay) UndoReward() *Reward {
	if !d.user.counts(d.Date) || !d.user.knowsPayment(d.Date) {
		return nil
	}
	return cmp.Or(d.user.imagine().uncount(d.Date, false), &Reward{Items: []Item{}})
}
