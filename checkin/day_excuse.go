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
		entry.Excuse = &LoggedExcuse{Days: days, MaxFreezes: p.MaxFreezes, Milestones: p.Milestones, TagIDs: p.TagIDs}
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
	before := u.Excuses.Len() + u.Excused.Len()
	u.Excuses = excuses
	if excused {
		u.excusePast(days)
	}
	if u.Excuses.Len()+u.Excused.Len() != before {
		u.touch()
	}
	return nil
}

// ExcusedAhead returns the dates from today on that are excused for this user alone.
func (u *User) ExcusedAhead() []days.Range { return u.Excuses.From(u.Today).Ranges() }

// excusePast turns the missed and frozen days of a range into excused ones,
// oldest first, and reports it if that made a difference to the user.
func (u *User) excusePast(dates days.Range) {
	current, longest := u.currentStreak(), u.LongestStreak()
	var changed []days.Day
	var due payout
	for day := dates.From; day <= min(dates.To, u.Today-1); day++ {
		switch u.State(day) {
		case StateFrozen:
			due.rewards = append(due.rewards, u.refundFor(day))
		case StateMissed:
			u.addMilestones(&due, u.growthByExcusing(day))
		default:
			continue
		}
		u.setState(day, StateExcused)
		changed = append(changed, day)
	}
	reward := u.pay(due.rewards...)
	if reward != nil || u.currentStreak() != current || u.LongestStreak() != longest {
		digest := sha256.Sum256(fmt.Append(nil, changed))
		u.report(Event{Type: EventExcused, Reward: reward, Occasion: fmt.Sprintf("%x", digest[:8])})
	}
}

// refundFor returns the freeze that day has cost, if it has cost one.
func (u *User) refundFor(day days.Day) Reward {
	if u.Frozen.Has(day) && !u.skipped(day) {
		return Reward{Freezes: 1}
	}
	return Reward{}
}
