package checkin

import (
	"slices"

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

// measures can only grow at its end, since records hold a place in it.
var measures = []Measure{MeasureStreak, MeasureTotalDays, MeasureMonthDays, MeasureLongestStreak, MeasureWeekDays}

// Milestone is paid when its measure reaches or jumps past Days.
type Milestone struct {
	Measure Measure `json:"measure"`
	Days    int     `json:"days"`
	Repeats bool    `json:"repeats"`
	Reward  Reward  `json:"reward"`
	Tag     *string `json:"tag,omitempty"`
}

// timesHeld returns how many times some counts reach the milestone between them.
func (m Milestone) timesHeld(tallies ...tally) (times int) {
	for _, t := range tallies {
		if m.Repeats {
			times += t.count / m.Days
		} else if t.count >= m.Days {
			times++
		}
	}
	return times
}

// tally is a measure's count, with the days that it covers: a run, a week, a month or all.
type tally struct {
	days.Range
	count int
}

// tallyAt returns the tally that holds day in one of the user's calendars.
func (u *User) tallyAt(a *Attendance, measure Measure, day days.Day) tally {
	span := days.Range{From: days.MinStored, To: days.MaxStored}
	switch measure {
	case MeasureTotalDays:
		return tally{span, a.TotalDays() + u.DaysCarried}
	case MeasureLongestStreak:
		return tally{span, max(a.LongestStreak(), u.LongestCarried)}
	case MeasureMonthDays:
		span = days.MonthOf(day)
	case MeasureWeekDays:
		span = u.weekOf(day)
	case MeasureStreak:
		span = days.Range{From: a.runTo(day).From, To: a.runFrom(day).To}
	}
	return tally{span, a.CountIn(span)}
}

// partsOf returns what a tally is in another calendar. Only a run can be several there.
func (u *User) partsOf(whole tally, measure Measure, other *Attendance) (parts []tally) {
	if measure != MeasureStreak {
		return []tally{u.tallyAt(other, measure, whole.From)}
	}
	for counted, rest := other.counted(), whole.Range; rest.From <= rest.To && counted.Count(rest) > 0; {
		part := u.tallyAt(other, measure, counted.Next(rest.From))
		parts, rest.From = append(parts, part), part.To+1
	}
	return parts
}

// rise is how a count has grown: its parts have become the whole.
type rise struct {
	parts []tally
	whole tally
}

// risesOf returns a measure's counts that hold a changed day.
func (u *User) risesOf(measure Measure, before *Attendance, changed days.Set) (rises []rise) {
	for day := range changed.All() {
		if len(rises) == 0 || day > rises[len(rises)-1].whole.To {
			whole := u.tallyAt(&u.Attendance, measure, day)
			rises = append(rises, rise{u.partsOf(whole, measure, before), whole})
		}
	}
	return rises
}

// addMilestones adds each milestone that a count now holds more often than its parts did.
func (u *User) addMilestones(due *payout, before *Attendance, changed, counted days.Set) {
	drawnFor, rises := changed.Span().From, map[Measure][]rise{}
	if !counted.Empty() {
		drawnFor = counted.Span().To
	}
	for i, milestone := range u.Program.Milestones {
		if !u.qualifies(milestone.Tag) {
			continue
		}
		if rises[milestone.Measure] == nil {
			rises[milestone.Measure] = u.risesOf(milestone.Measure, before, changed)
		}
		draw := ticket{list: "milestones", index: i, day: drawnFor}
		for _, r := range rises[milestone.Measure] {
			for turn := milestone.timesHeld(r.parts...) + 1; turn <= milestone.timesHeld(r.whole); turn++ {
				if u.wasPaid(milestone, turn, r.whole) {
					continue
				}
				paid := PaidMilestone{Milestone: milestone, Turn: turn, In: changed.Next(max(r.whole.From, changed.Span().From)), Day: u.Today}
				due.milestones = append(due.milestones, milestone)
				due.add(u.draw(milestone.Reward, draw), u.newLot(), func(credited Reward, lot days.Day) {
					paid.Reward, paid.Lot, paid.Tag = credited, lot, nil
					u.Paid.Milestones = append(u.Paid.Milestones, paid)
				})
				draw.turn++
			}
		}
	}
}

// wasPaid finds a payment that an undo with keepReward has left with the user.
func (u *User) wasPaid(m Milestone, turn int, whole tally) bool {
	return slices.ContainsFunc(u.Paid.Milestones, func(paid PaidMilestone) bool {
		return paid.Measure == m.Measure && paid.Days == m.Days && paid.Repeats == m.Repeats && paid.Turn == turn && whole.Contains(paid.In)
	})
}

// joinMilestones numbers the payments of runs that have joined as those of one run.
// That leaves no turn for a second payment of a milestone that does not repeat, so
// it goes back, unless due is nil.
func (u *User) joinMilestones(due *payout, before *Attendance, changed days.Set) {
	if len(u.Paid.Milestones) == 0 {
		return
	}
	for _, r := range u.risesOf(MeasureStreak, before, changed) {
		u.reviewMilestones(due, func(paid *PaidMilestone) (stands bool) {
			onlyGrew := len(r.parts) == 1 && r.parts[0].Contains(paid.In)
			if paid.Measure != MeasureStreak || !r.whole.Contains(paid.In) || onlyGrew {
				return true
			}
			stood := paid.Turn <= paid.timesHeld(u.tallyAt(before, MeasureStreak, paid.In))
			for _, part := range r.parts {
				if part.To < paid.In {
					paid.Turn += paid.timesHeld(part)
				}
			}
			return !stood || paid.Turn <= paid.timesHeld(r.whole)
		})
	}
}

// splitMilestones follows the undoing of a day. It shares the payments of the day's
// counts among what is left of them. Those that no part holds go back, unless due is nil.
func (u *User) splitMilestones(due *payout, before *Attendance, day days.Day) {
	u.reviewMilestones(due, func(paid *PaidMilestone) (stands bool) {
		whole := u.tallyAt(before, paid.Measure, day)
		if !whole.Contains(paid.In) || paid.Turn > paid.timesHeld(whole) {
			return true
		}
		turn := paid.Turn
		for _, part := range u.partsOf(whole, paid.Measure, &u.Attendance) {
			if paid.Turn = turn; paid.Measure == MeasureStreak {
				paid.In = u.counted().Next(part.From)
			}
			if turn -= paid.timesHeld(part); turn <= 0 {
				return true
			}
		}
		return false
	})
}

// reviewMilestones lets review change each remembered payment, and takes back
// those that no longer stand.
func (u *User) reviewMilestones(due *payout, review func(*PaidMilestone) (stands bool)) {
	var kept []PaidMilestone
	for _, paid := range u.Paid.Milestones {
		if review(&paid) || due == nil {
			kept = append(kept, paid)
		} else {
			due.add(paid.Reward.negated(), paid.Lot, nil)
		}
	}
	u.Paid.Milestones = kept
}
