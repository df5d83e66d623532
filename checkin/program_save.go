package checkin

import (
	"cmp"
	"slices"
	"time"

	"daymark/checkin/days"
)

// PrepareSave completes an edited copy of old, which has passed Check, so that it
// can be saved in old's place. It reports whether the change touches every
// user, whose records must then catch up. Old is nil for a new program. The
// secret is fresh random text, which is kept if the program has none yet.
func (p *Program) PrepareSave(old *Program, now time.Time, secret string) (touchesEveryone bool) {
	p.normalize()
	p.numberTags()
	p.scheduleContests(old, now)
	p.DrawSecret = cmp.Or(p.DrawSecret, secret)
	if old == nil {
		return false
	}
	p.HadRewards = !p.paysForDays() && (old.paysForDays() || old.HadRewards)
	entry := LogEntry{At: now, RestBefore: old.rest()}
	if !same(p.DailyGoal, old.DailyGoal) {
		entry.GoalBefore = old.DailyGoal
	}
	if !same(p.rest(), old.rest()) || entry.GoalBefore != nil || (p.PointsExpireMonths == nil) != (old.PointsExpireMonths == nil) {
		p.addToLog(entry)
	}
	return p.LogEnd != old.LogEnd ||
		!subset(p.Leaderboards, old.Leaderboards) ||
		!subset(p.GroupLeaderboards, old.GroupLeaderboards) ||
		!subset(old.Tags, p.Tags) ||
		!same(p.reminderSettings(), old.reminderSettings())
}

// normalize gives one form to each setting that can be written in several.
func (p *Program) normalize() {
	p.TimeZone = days.ZoneName(p.TimeZone)
	p.normalizeGifts()
	p.RestDays = slices.Sorted(slices.Values(p.RestDays))
	p.UserMay = without(userActions, func(action UserAction) bool { return !p.Allows(action) })
}

// FixedChange names a setting that differs in next and that users' stored days
// and keys depend on, or returns "".
func (p *Program) FixedChange(next *Program) string {
	switch {
	case days.ZoneName(p.TimeZone) != days.ZoneName(next.TimeZone):
		return "timeZone"
	case p.DayStartHour != next.DayStartHour:
		return "dayStartHour"
	case p.Partitions != next.Partitions:
		return "partitions"
	case p.WeekStart != next.WeekStart:
		return "weekStart"
	default:
		return ""
	}
}

func subset[T comparable](part, whole []T) bool {
	return !slices.ContainsFunc(part, func(entry T) bool { return !slices.Contains(whole, entry) })
}
