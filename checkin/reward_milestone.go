package checkin

import (
	"daymark/checkin/days"
)

// Measure is a count of days that a milestone or the cycle watches.
type Measure string

// The measures.
const (
	MeasureStreak        Measure = "STREAK"
	MeasureTotalDays     Measure = "TOTAL_DAYS"
	MeasureMonthDays     Measure = "MONTH_DAYS"
	MeasureLongestStreak Measure = "LONGEST_STREAK"
	MeasureWeekDays      Measure = "WEEK_DAYS"
)

var measures = []Measure{MeasureStreak, MeasureTotalDays, MeasureMonthDays, MeasureLongestStreak, MeasureWeekDays}

// Milestone is paid when its measure reaches or jumps past Days.
type Milestone struct {
	Measure Measure `json:"measure"`
	Days    int     `json:"days"`
	Repeats bool    `json:"repeats"`
	Reward  Reward  `json:"reward"`
	Tag     *string `json:"tag,omitempty"`
}

// rise is how a measure changes: counts of a and b become one count of to.
// Only a streak has a second count, when a day joins two runs.
type rise struct{ a, b, to int }

// timesReached returns how many more times the new count reaches the milestone
// than the old ones did between them. Only the longest streak can jump past
// several multiples at once.
func (m Milestone) timesReached(r rise) int {
	switch {
	case m.Repeats:
		return r.to/m.Days - r.a/m.Days - r.b/m.Days
	case max(r.a, r.b) < m.Days && m.Days <= r.to:
		return 1
	default:
		return 0
	}
}

// growth is what giving a day a new state does to the user's counts.
type growth struct {
	day days.Day
	run rise
	// added is 1 if the day comes to count, and 0 if it is only excused.
	added int
}

// growthByCounting returns what checking in or making up day does. A frozen or
// excused day is in one run already, so it joins nothing.
func (u *User) growthByCounting(day days.Day) growth {
	run := u.growthByExcusing(day).run
	if u.covers(day) {
		run.a, run.b = run.to, 0
	}
	run.to++
	return growth{day: day, run: run, added: 1}
}

// growthByExcusing returns what excusing a missed day does.
func (u *User) growthByExcusing(day days.Day) growth {
	before, after := u.CountIn(u.runTo(day-1)), u.CountIn(u.runFrom(day+1))
	return growth{day: day, run: rise{before, after, before + after}}
}

// riseOf returns how a growth changes one measure.
func (u *User) riseOf(measure Measure, g growth) rise {
	var count int
	switch measure {
	case MeasureStreak:
		return g.run
	case MeasureLongestStreak:
		longest := u.LongestStreak()
		return rise{a: longest, to: max(longest, g.run.to)}
	case MeasureTotalDays:
		count = u.TotalDays()
	case MeasureMonthDays:
		count = u.CountIn(days.MonthOf(g.day))
	case MeasureWeekDays:
		count = u.CountIn(u.Program.Periods(days.UnitWeek).Period(g.day))
	}
	// CycleStep asks about today also once it is counted.
	if u.counts(g.day) {
		count--
	}
	return rise{a: count, to: count + g.added}
}

// addMilestones adds the milestones that a growth reaches to what is due.
func (u *User) addMilestones(due *payout, g growth) {
	for i, milestone := range u.Program.Milestones {
		if !u.qualifies(milestone.Tag) {
			continue
		}
		for turn := range milestone.timesReached(u.riseOf(milestone.Measure, g)) {
			due.milestones = append(due.milestones, milestone)
			due.rewards = append(due.rewards, u.draw(milestone.Reward, ticket{list: "milestones", index: i, day: g.day, turn: turn}))
		}
	}
}
