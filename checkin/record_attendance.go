package checkin

import (
	"daymark/checkin/days"
)

// Attendance is a user's calendar. No day is in two of its sets.
//
// A day is counted if it is checked in or made up, and covered if it is counted,
// frozen or excused. A run is a stretch of covered days; its length is its
// counted days.
type Attendance struct {
	CheckedIn, MadeUp, Frozen, Excused days.Set
}

func (a *Attendance) counted() days.Set { return a.CheckedIn.Union(a.MadeUp) }

func (a *Attendance) covered() days.Set { return a.counted().Union(a.Frozen).Union(a.Excused) }

func (a *Attendance) counts(day days.Day) bool { return a.CheckedIn.Has(day) || a.MadeUp.Has(day) }

func (a *Attendance) covers(day days.Day) bool {
	return a.counts(day) || a.Frozen.Has(day) || a.Excused.Has(day)
}

// setState puts days in the set of that state, if it has one, and in no other.
func (a *Attendance) setState(dates days.Set, state DayState) {
	place := func(set *days.Set, of DayState) {
		if state == of {
			*set = set.Union(dates)
		} else if set.Meets(dates) {
			*set = set.Minus(dates)
		}
	}
	place(&a.CheckedIn, StateCheckedIn)
	place(&a.MadeUp, StateMadeUp)
	place(&a.Frozen, StateFrozen)
	place(&a.Excused, StateExcused)
}

// TotalDays returns how many days are checked in or made up.
func (a *Attendance) TotalDays() int { return a.CheckedIn.Len() + a.MadeUp.Len() }

// CountIn returns how many days of the range are checked in or made up.
func (a *Attendance) CountIn(r days.Range) int { return a.CheckedIn.Count(r) + a.MadeUp.Count(r) }

// FirstCheckInOn returns the day of the first real check-in, if there is one.
func (a *Attendance) FirstCheckInOn() *days.Day {
	if a.CheckedIn.Empty() {
		return nil
	}
	return new(a.CheckedIn.Span().From)
}

// countedSpan returns the first and last counted day, if there are any.
func (a *Attendance) countedSpan() (days.Range, bool) {
	switch {
	case a.CheckedIn.Empty() && a.MadeUp.Empty():
		return days.Range{}, false
	case a.MadeUp.Empty():
		return a.CheckedIn.Span(), true
	case a.CheckedIn.Empty():
		return a.MadeUp.Span(), true
	}
	checkedIn, madeUp := a.CheckedIn.Span(), a.MadeUp.Span()
	return days.Range{From: min(checkedIn.From, madeUp.From), To: max(checkedIn.To, madeUp.To)}, true
}

// LastStreak returns the length of the run that holds the last counted day,
// live or not.
func (a *Attendance) LastStreak() int {
	span, ok := a.countedSpan()
	if !ok {
		return 0
	}
	return a.CountIn(a.runTo(span.To))
}

// LongestStreak returns the length of the longest run.
func (a *Attendance) LongestStreak() int {
	span, ok := a.countedSpan()
	if !ok {
		return 0
	}
	return a.runs().Longest(span)
}

func (a *Attendance) runs() days.Runs {
	return days.Runs{Counted: [2]*days.Set{&a.CheckedIn, &a.MadeUp}, Bridging: [2]*days.Set{&a.Frozen, &a.Excused}}
}

// runTo returns the covered days that end at day; none if it is not covered.
func (a *Attendance) runTo(day days.Day) days.Range { return a.runs().To(day) }

// runFrom returns the covered days that start at day; none if it is not covered.
func (a *Attendance) runFrom(day days.Day) days.Range { return a.runs().From(day) }
