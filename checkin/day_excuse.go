package checkin

import (
	"crypto/sha256"
	"fmt"
	"time"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// maxExcuseDays is the longest excuse, and how far from today it may reach.
const maxExcuseDays = 366

// changeExcuses returns excuses with the days added, or with those that have
// not ended taken away.
func changeExcuses(excuses days.Set, dates days.Range, excused bool, today days.Day) (days.Set, error) {
	if err := dates.CheckLength(maxExcuseDays); err != nil {
		return days.Set{}, err
	}
	switch {
	case dates.From < today-maxExcuseDays:
		return days.Set{}, fault.Invalid("from", "%s is more than %d days before today, %s", dates.From, maxExcuseDays, today)
	case dates.To > today+maxExcuseDays:
		return days.Set{}, fault.Invalid("to", "%s is more than %d days after today, %s", dates.To, maxExcuseDays, today)
	case excused:
		return excuses.Union(days.In(dates)), nil
	default:
		return excuses.Minus(days.In(days.Range{From: max(dates.From, today), To: dates.To})), nil
	}
}

// ExcuseEveryone excuses days for all users, or withdraws the excuse from those
// that have not ended in the program's zone. Records learn of it from the log.
func (p *Program) ExcuseEveryone(days days.Range, excused bool, now time.Time) error {
	excuses, err := changeExcuses(p.Excuses, days, excused, p.Timeline().DayAt(now))
	if err != nil {
		return err
	}
	entry := LogEntry{At: now, RestBefore: p.rest(), Toggled: p.Excuses.Toggle(excuses)}
	if entry.Toggled.Empty() {
		return nil
	}
	if excused {
		entry.Excuse = &LoggedExcuse{
			Days: days, MaxFreezes: p.MaxFreezes, Milestones: p.Milestones, TagIDs: p.TagIDs,
		}
		if p.CycleBy == MeasureStreak {
			entry.Excuse.Cycle, entry.Excuse.CycleHolds = p.Cycle, p.CycleHolds
		}
	}
	p.Excuses = excuses
	p.addToLog(entry)
	return nil
}

// Excuse excuses days for this user, or withdraws the excuse from those that
// have not ended.
func (u *User) Excuse(days days.Range, excused bool) error {
	u.Settle()
	excuses, err := changeExcuses(u.Excuses, days, excused, u.Today)
	if err != nil {
		return err
	}
	before, changed := u.snapshot(), excuses.Len() != u.Excuses.Len()
	u.Excuses = excuses
	if excused && u.excusePast(before, days) || changed {
		u.touch()
	}
	return nil
}

// ExcusedAhead returns the dates from today on that are excused for this user alone.
func (u *User) ExcusedAhead() []days.Range { return u.Excuses.From(u.Today).Ranges() }

// excusePast follows the naming of dates in an excuse. Their missed and frozen days
// become excused, and the user gets back whatever those dates cost. It reports
// whether that changed anything.
func (u *User) excusePast(before *snapshot, dates days.Range) bool {
	refunded := u.refundMakeUps(dates)
	if refunded {
		u.Undone = nil
	}
	var changed []days.Day
	for day := dates.From; day <= min(dates.To, u.Today-1); day++ {
		if state := u.State(day); state == StateMissed || state == StateFrozen || before.rested.Has(day) {
			changed = append(changed, day)
		}
	}
	if len(changed) == 0 {
		return refunded
	}
	current, longest := u.currentStreak(), u.LongestStreak()
	u.setState(days.Of(changed...), StateExcused)
	due := u.earnings(&before.Attendance, days.Set{}, u.judgeAgain(before, changed[0]))
	// An outage never costs the user.
	due.onlyGains = true
	if reward := u.payOut(due); reward != nil || u.currentStreak() != current || u.LongestStreak() != longest {
		digest := sha256.Sum256(fmt.Append(nil, changed))
		u.report(Event{Type: EventExcused, Date: &changed[0], Reward: reward, Occasion: fmt.Sprintf("%x", digest[:8])})
	}
	return true
}
