package checkin

import (
	"time"

	"daymark/checkin/days"
)

// nextReminder returns when a settled user is next to be told that their streak
// is at risk, or zero if never. It is in the past while today's is overdue.
func (u *User) nextReminder() time.Time {
	hours := u.Program.RemindHours
	if hours == nil {
		return time.Time{}
	}
	for j := u.judgeAhead(); j.alive; {
		verdict := j.next()
		// Nobody can check in on a date that travel skips.
		atRisk := (verdict == dayFrozen || verdict == dayLost) && !u.timeline.Skips(j.day)
		if atRisk && j.day > u.RemindedTo && u.openOn(j.day) {
			// Travel can leave a day shorter than the notice.
			return days.Later(j.end.Add(-time.Duration(*hours)*time.Hour), u.timeline.Start(j.day))
		}
	}
	return time.Time{}
}

// remind reports that today is at risk, if it is time to.
func (u *User) remind() {
	if u.due(u.nextReminder()) {
		u.RemindedTo = u.Today
		u.report(Event{Type: EventStreakAtRisk, Date: new(u.Today), Occasion: u.Today.String()})
	}
}

// reminderSettings is what nextReminder reads of a program, apart from its log.
type reminderSettings struct {
	hours             *int
	opensOn, closesOn *days.Day
}

func (p *Program) reminderSettings() reminderSettings {
	if p.RemindHours == nil {
		return reminderSettings{}
	}
	return reminderSettings{p.RemindHours, p.OpensOn, p.ClosesOn}
}
