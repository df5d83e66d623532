package checkin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"daymark/checkin/fault"
)

// CheckWhole is Check for a program that comes from a file. It also covers the
// fields that no caller sets, which the rules otherwise take on trust.
func (p *Program) CheckWhole() error {
	return cmp.Or(p.Check(), p.checkTagIDs(), p.checkLog(), p.checkSchedules())
}

func (p *Program) checkTagIDs() error {
	taken := map[TagID]bool{}
	for _, tag := range p.Tags {
		id := p.TagIDs[tag]
		if id < 1 || id > p.LastTagID || taken[id] {
			return fault.Invalid("tagIds", "%.64q needs an id of its own, from 1 to lastTagId", tag)
		}
		taken[id] = true
	}
	if len(p.TagIDs) != len(p.Tags) || p.LastTagID < 0 {
		return fault.Invalid("tagIds", "does not match tags and lastTagId")
	}
	return nil
}

func (p *Program) checkLog() error {
	if p.LogEnd < len(p.Log) {
		return fault.Invalid("logEnd", "is %d, and the log has %d entries", p.LogEnd, len(p.Log))
	}
	for i, entry := range p.Log {
		if err := entry.check(); err != nil {
			return fmt.Errorf("log[%d]: %w", i, err)
		}
	}
	return nil
}

// check holds the settings in an entry to the limits that they had in the program.
// With every day a rest day, for one, the search for a streak's end would never stop.
func (e LogEntry) check() error {
	then := NewProgram(DefaultProgram)
	then.RestDays, then.RestDaysPerWeek = e.RestBefore.Days, e.RestBefore.PerWeek
	then.PointsExpireMonths = e.ExpireMonths
	then.DailyGoal = e.GoalBefore
	if e.Excuse == nil {
		return then.Check()
	}
	then.MaxFreezes, then.Milestones, then.Tags = e.Excuse.MaxFreezes, e.Excuse.Milestones, slices.Collect(maps.Keys(e.Excuse.TagIDs))
	then.Cycle = e.Excuse.Cycle
	return cmp.Or(e.Excuse.Days.CheckLength(maxExcuseDays), then.Check())
}
