package checkin

import (
	"slices"
	"time"

	"daymark/checkin/days"
)

// LogEntry is a change to how every user's days are judged, or to whether points
// expire. Records settle lazily, so it keeps what one needs to replay it at its own instant.
type LogEntry struct {
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	// RestBefore is the rest days that held until At.
	RestBefore Rest `json:"restBefore,omitzero"`
	// GoalBefore is set if the daily goal changed at At.
	GoalBefore *int `json:"goalBefore,omitempty"`
	// Toggled holds the dates that became excused for everyone, or ceased to be.
	Toggled days.Set `json:"toggled,omitzero"`
	// ExpireMonths is the pointsExpireMonths that holds from At.
	ExpireMonths *int `json:"expireMonths,omitempty"`
	// Excuse is set if dates were excused.
	Excuse *LoggedExcuse `json:"excuse,omitempty"`
}

// LoggedExcuse is an excuse for everyone, with the settings of its time that
// decide what it pays. A later save thus cannot change what a user was shown.
type LoggedExcuse struct {
	Days       days.Range       `json:"days"`
	MaxFreezes int              `json:"maxFreezes,omitempty"`
	Milestones []Milestone      `json:"milestones,omitempty"`
	TagIDs     map[string]TagID `json:"tagIds,omitempty"`
	// Cycle is left out unless it went by the streak, since an excuse moves no other.
	Cycle      []Reward `json:"cycle,omitempty"`
	CycleHolds bool     `json:"cycleHolds,omitempty"`
}

func (p *Program) addToLog(entry LogEntry) {
	p.LogEnd++
	entry.Number, entry.At = p.LogEnd, entry.At.Truncate(time.Millisecond).UTC()
	entry.ExpireMonths = p.PointsExpireMonths
	p.Log = append(slices.Clip(p.Log), entry)
}

// TrimLog drops the entries up to that number, which every record has applied.
func (p *Program) TrimLog(applied int) {
	p.Log = p.logAfter(applied)
	if len(p.Log) == 0 {
		p.Log = nil
	}
}

func (p *Program) logAfter(number int) []LogEntry {
	pending := min(max(0, p.LogEnd-number), len(p.Log))
	return p.Log[len(p.Log)-pending:]
}

// applyLog applies the entries that the record has not, in order. Each finds
// the user as they were at its instant, with the days before it settled.
func (u *User) applyLog() {
	pending := u.Program.logAfter(u.LogApplied)
	u.LogApplied = u.Program.LogEnd
	if len(pending) == 0 {
		return
	}
	program, now, today := u.Program, u.Now, u.Today
	then := *program
	for _, entry := range pending {
		then.Excuses = then.Excuses.Toggle(entry.Toggled)
	}
	u.Program = &then
	for _, entry := range pending {
		// Servers' clocks differ, and a record's time never goes back.
		u.Now = days.Earlier(days.Later(entry.At, u.WrittenAt), now)
		u.Today = u.timeline.DayAt(u.Now)
		then.RestDays, then.RestDaysPerWeek = entry.RestBefore.Days, entry.RestBefore.PerWeek
		u.expirePoints()
		u.closeDays()

		then.PointsExpireMonths = entry.ExpireMonths
		u.followExpiry()
		if entry.GoalBefore != nil {
			u.keepGoal(*entry.GoalBefore)
		}
		// Whatever the rules become, the days that were excused for nothing stay so.
		before := u.snapshot()
		u.Spared = u.Excused.Minus(before.rested)
		then.Excuses = then.Excuses.Toggle(entry.Toggled)
		if excuse := entry.Excuse; excuse != nil {
			then.MaxFreezes, then.Milestones, then.TagIDs = excuse.MaxFreezes, excuse.Milestones, excuse.TagIDs
			then.Cycle, then.CycleBy, then.CycleHolds = excuse.Cycle, MeasureStreak, excuse.CycleHolds
			u.excusePast(before, excuse.Days)
			u.ExpiresAt = u.expiry()
		}
	}
	u.Program, u.Now, u.Today = program, now, today
}

// CatchUp brings a stored record up to the program's present rules. It sets
// Changed only if they make a difference to what is stored.
func (u *User) CatchUp() {
	if !u.HasRecord() || u.Erasing {
		return
	}
	stored := u.Record
	u.Settle()
	u.derive()
	if u.LogApplied != stored.LogApplied || len(u.TagIDs) != len(stored.TagIDs) ||
		!u.ExpiresAt.Equal(stored.ExpiresAt) || !u.RemindAt.Equal(stored.RemindAt) {
		u.touch()
	}
}
