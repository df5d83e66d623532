package checkin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// sliceDays is how many days one write adds to, or takes from, the day bitmaps,
// so that no commit holds Redis for long.
const sliceDays = 64

// maxCarried is the most days that a Past may claim without listing them.
const maxCarried = 36_600

// Past is one user's history from another system.
type Past struct {
	Entries []Entry
	// FirstDayUnknown says that the source kept only the latest run.
	FirstDayUnknown bool
	// TimeZone applies to a new user only.
	TimeZone string
	// Points is the balance there, or nil if the source has none.
	Points *int
	// LongestStreak is a floor for the user's longest streak. TotalDays is their
	// total up to the last entry, to which later days add. Zero means not known.
	LongestStreak, TotalDays int
}

// Entry is a day of a Past, or a run of days that ends on it.
type Entry struct {
	At   time.Time
	Form Form
	// State is StateCheckedIn, StateMadeUp, StateFrozen or StateExcused.
	State DayState
	// DaysBefore is how many days lead up to this one in the same state.
	DaysBefore int
}

// Form says how much an Entry knows about its time.
type Form uint8

const (
	// BareDate is that day in every zone: the date of At in UTC.
	BareDate Form = iota
	// LocalTime is what the user's wall clock showed: the fields of At in UTC.
	LocalTime
	// Instant is At itself.
	Instant
	// OwnDate is a BareDate from the user's own calendar, in a zone that the source
	// does not name. It may be ahead of the today that they have here.
	OwnDate
)

// EntryOn returns the entry of a check-in that has only a date.
func EntryOn(day days.Day) Entry { return Entry{At: day.Midnight(), State: StateCheckedIn} }

// SafeAt reports that Import takes the entry from now on, whatever the user's
// zone, so that nobody need read the user to check it.
func (e Entry) SafeAt(now time.Time) bool {
	// A day ends at most 24 + 12 + 23 hours after its midnight in UTC.
	const margin = 3
	day := days.Date(e.At.UTC().Date())
	return day <= days.Date(now.UTC().Date())-margin && day-days.Day(e.DaysBefore) >= days.Min+margin
}

// Import merges a slice of past into the record. It returns how many days
// gained a state or a better one, and whether that slice was the last. It pays
// nothing, and a rerun changes nothing.
func (u *User) Import(past Past) (added int, done bool, err error) {
	if err := u.Adopt(past); err != nil {
		return 0, false, err
	}
	history, lastAt, err := u.historyOf(past.Entries)
	if err := cmp.Or(err, past.CheckTotals()); err != nil {
		return 0, false, fault.New(fault.BadUserInput, "user %q: %v", u.UserID, err)
	}

	// Earlier changes of the rules apply to the calendar as it was, so that the import pays nothing.
	u.applyLog()
	u.moveAheadTo(history)

	merged := Attendance{CheckedIn: u.CheckedIn.Union(history.CheckedIn)}
	merged.MadeUp = u.MadeUp.Union(history.MadeUp).Minus(merged.CheckedIn)
	merged.Excused = u.Excused.Union(history.Excused).Minus(merged.counted())
	merged.Frozen = u.Frozen.Union(history.Frozen).Minus(merged.counted()).Minus(merged.Excused)
	changes := merged.CheckedIn.Minus(u.CheckedIn).Union(merged.MadeUp.Minus(u.MadeUp)).
		Union(merged.Excused.Minus(u.Excused)).Union(merged.Frozen.Minus(u.Frozen))

	// Every slice judges the whole past, and then holds back its oldest new check-ins.
	fresh := slices.Collect(history.CheckedIn.Minus(u.covered()).All())
	held := days.Of(fresh[:max(0, len(fresh)-sliceDays)]...)
	added = changes.Len() - held.Len()

	// An earlier check-in on record shows that the first day is known after all.
	unknown := u.FirstDayUnknown || past.FirstDayUnknown && !history.CheckedIn.Empty() &&
		(u.CheckedIn.Empty() || history.CheckedIn.Span().From <= u.CheckedIn.Span().From)

	before := u.Record
	u.takeDays(merged, changes)
	u.CheckedIn, u.FirstDayUnknown, u.LastCheckInAt = u.CheckedIn.Minus(held), unknown, days.Later(u.LastCheckInAt, lastAt)
	u.carryOver(past, history, u.counted().Minus(before.counted()))
	u.expirePoints()
	u.followBalance(past.Points)

	changed := u.Changed || added > 0 || unknown != before.FirstDayUnknown || lastAt.After(before.LastCheckInAt) ||
		u.LongestCarried != before.LongestCarried || u.DaysCarried != before.DaysCarried || u.CarriedTo != before.CarriedTo
	if changed {
		u.touch()
	}
	return added, held.Empty(), nil
}

// takeDays replaces the calendar with one in which those days are better, and only
// then settles, so that a day which it fills spends no freeze and loses no streak.
func (u *User) takeDays(merged Attendance, changes days.Set) {
	before, oldFirstDay := u.snapshot(), u.firstDay()
	u.Attendance, u.Spared = merged, u.Spared.Union(merged.Excused.Minus(u.Excused))
	u.closeDays()
	if changes.Empty() {
		return
	}
	u.excuseUnjudged(days.Range{From: u.firstDay() + 1, To: oldFirstDay - 1})
	u.Freezes += min(u.judgeAgain(before, changes.Span().From), u.roomForFreezes())

	u.Paid, u.Undone = u.Paid.clone(), nil
	u.joinMilestones(nil, &before.Attendance, u.covered().Minus(before.covered()).Union(changes))
	for day := range u.counted().Minus(before.counted()).From(u.Today - rememberedDays).All() {
		if u.forgot(day) {
			u.remember(day).PaidOn = day
		}
	}
}

// easternmost is the zone in which a date begins first.
var easternmost = time.FixedZone("", 14*60*60)

// moveAheadTo starts a later day at once if the imported days show that the user
// has reached it elsewhere. As after a move west, it lasts until it has ended here.
func (u *User) moveAheadTo(imported Attendance) {
	today := u.Today
	if !imported.CheckedIn.Empty() {
		today = max(today, imported.CheckedIn.Span().To)
	}
	if ended := imported.covered().Minus(imported.CheckedIn); !ended.Empty() {
		today = max(today, ended.Span().To+1)
	}
	if today > u.Today {
		u.ZoneChange, u.Today, u.Changed = days.ZoneChange{Day: today, From: u.Now, Until: u.timeline.End(today)}, today, true
		u.timeline = days.NewTimeline(u.timeline.Zone(), u.Program.DayStartHour, u.ZoneChange)
	}
}

// CheckTotals says why Import would refuse the totals, if it would.
func (p Past) CheckTotals() error {
	return cmp.Or(
		fault.Between("points", *cmp.Or(p.Points, new(0)), 0, MaxBalance),
		fault.Between("longest_streak", p.LongestStreak, 0, maxCarried),
		fault.Between("total_days", p.TotalDays, 0, maxCarried),
	)
}

// carryOver keeps the part of a past's totals that the calendar will not show
// once all of the imported days are merged. This slice has merged those gained.
func (u *User) carryOver(past Past, imported Attendance, gained days.Set) {
	// Days that turn up from the time that a total covers were part of it.
	u.DaysCarried = max(0, u.DaysCarried-gained.Count(days.Range{From: days.MinStored, To: u.CarriedTo}))

	whole := u.Attendance
	whole.CheckedIn = whole.CheckedIn.Union(imported.CheckedIn)
	if past.LongestStreak > max(whole.LongestStreak(), u.LongestCarried) {
		u.LongestCarried = past.LongestStreak
	}
	// A total runs to the last imported day, and what it does not list lies before
	// the first. With no day at all, it lies before the calendar.
	listed, found := imported.countedSpan()
	if !found {
		listed = days.Range{From: u.firstDay(), To: u.firstDay() - 1}
	}
	if unlisted := past.TotalDays - whole.counted().Count(days.Range{From: days.MinStored, To: listed.To}); unlisted > u.DaysCarried {
		u.DaysCarried, u.CarriedTo = unlisted, max(u.CarriedTo, listed.From-1)
	}
	if u.DaysCarried == 0 {
		u.CarriedTo = 0
	}
}

// Adopt gives a new user the zone that they had elsewhere.
func (u *User) Adopt(past Past) error {
	if u.HasRecord() || past.TimeZone == "" {
		return nil
	}
	u.OwnZone, u.Changed = days.ZoneName(past.TimeZone), true
	if err := u.locate(); err != nil {
		return fault.Invalid("time_zone", "%v", err)
	}
	// Nothing is settled for a new user, whose today may just have moved back.
	u.SettledTo = u.Today - 1
	return nil
}

// CheckEntry says why Import would refuse the entry for this user, if it would.
func (u *User) CheckEntry(entry Entry) error {
	_, _, err := u.place(entry)
	return err
}

// historyOf returns the entries' days, which may be in more than one state, and
// the instant of the latest check-in that has one.
func (u *User) historyOf(entries []Entry) (history Attendance, lastAt time.Time, err error) {
	checkedIn := make([]days.Day, 0, len(entries))
	var madeUp, frozen, excused []days.Day
	for _, entry := range entries {
		run, instant, err := u.place(entry)
		if err != nil {
			return Attendance{}, time.Time{}, fmt.Errorf("%s %w", run.To, err)
		}
		dates := &checkedIn
		switch entry.State {
		case StateMadeUp:
			dates = &madeUp
		case StateFrozen:
			dates = &frozen
		case StateExcused:
			dates = &excused
		default:
			lastAt = days.Later(lastAt, instant)
		}
		for day := run.From; day <= run.To; day++ {
			*dates = append(*dates, day)
		}
	}
	history = Attendance{CheckedIn: days.Of(checkedIn...), MadeUp: days.Of(madeUp...), Frozen: days.Of(frozen...), Excused: days.Of(excused...)}
	return history, lastAt, nil
}

// place dates an entry as a check-in then would have been. The instant is zero
// for a bare date.
func (u *User) place(entry Entry) (run days.Range, instant time.Time, err error) {
	day := days.Date(entry.At.UTC().Date())
	today := u.Today
	if entry.Form == OwnDate {
		today = max(today, days.NewTimeline(easternmost, u.Program.DayStartHour, days.ZoneChange{}).DayAt(u.Now))
	} else if entry.Form != BareDate {
		instant = entry.At.Truncate(time.Millisecond).UTC()
		if entry.Form == LocalTime {
			instant = days.FirstShows(u.timeline.Zone(), instant)
		}
		day = u.timeline.DayAt(instant)
	}
	run = days.Range{From: day - days.Day(entry.DaysBefore), To: day}
	switch {
	case instant.After(u.Now):
		err = fmt.Errorf("is in the future: it is %s in %s", u.Now.In(u.timeline.Zone()).Format(time.DateTime), u.TimeZone())
	case day > today:
		err = fmt.Errorf("is in the future: today is %s in %s", u.Today, u.TimeZone())
	case day == today && entry.State != StateCheckedIn:
		err = fmt.Errorf("has not ended in %s, so it cannot be %s", u.TimeZone(), entry.State)
	case run.From < days.Min:
		err = errors.New("reaches back before 1970")
	}
	return run, instant, err
}
