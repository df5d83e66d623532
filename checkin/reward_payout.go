package checkin

import (
	"slices"

	"daymark/checkin/days"
)

// Bonus is paid with each check-in that meets all the conditions that are set.
type Bonus struct {
	Key         string         `json:"key"`
	From        *days.Day      `json:"from,omitempty"`
	To          *days.Day      `json:"to,omitempty"`
	Weekdays    []days.Weekday `json:"weekdays,omitempty"`
	DaysOfMonth []int          `json:"daysOfMonth,omitempty"`
	Tag         *string        `json:"tag,omitempty"`
	// Percent is more points, as a share of the cycle step's.
	Percent int     `json:"percent"`
	Reward  *Reward `json:"reward,omitempty"`
}

func (b Bonus) fallsOn(day days.Day) bool {
	return day.Within(b.From, b.To) &&
		(b.Weekdays == nil || slices.Contains(b.Weekdays, day.Weekday())) &&
		(b.DaysOfMonth == nil || slices.Contains(b.DaysOfMonth, day.Midnight().Day()))
}

// payout is what is due to a user, with its points drawn and no cap applied.
type payout struct {
	rewards    []Reward
	milestones []Milestone
	bonuses    []Bonus
}

// payoutFor says what a day pays if it becomes checked in or made up. Check-ins,
// make-ups, undoing and previews all ask here.
func (u *User) payoutFor(day days.Day, state DayState) (due payout) {
	p := u.Program
	if len(p.Cycle) == 0 && len(p.Bonuses) == 0 && len(p.Milestones) == 0 {
		return due
	}
	g := u.growthByCounting(day)
	if state == StateCheckedIn || p.MakeUp.PaysCycle {
		u.addCycleAndBonuses(&due, g)
	}
	if state == StateMadeUp {
		// A make-up that paid a card would pay for the next make-up.
		for i := range due.rewards {
			due.rewards[i].MakeUpCards = 0
		}
	}
	u.addMilestones(&due, g)
	return due
}

func (u *User) addCycleAndBonuses(due *payout, g growth) {
	var step Reward
	if len(u.Program.Cycle) > 0 {
		i := u.cycleIndex(g)
		step = u.draw(u.Program.Cycle[i], ticket{list: "cycle", index: i, day: g.day})
		due.rewards = append(due.rewards, step)
	}
	for i, bonus := range u.Program.Bonuses {
		if !bonus.fallsOn(g.day) || !u.qualifies(bonus.Tag) {
			continue
		}
		var reward Reward
		if bonus.Reward != nil {
			reward = u.draw(*bonus.Reward, ticket{list: "bonuses", index: i, day: g.day})
		}
		reward.Points += step.Points * bonus.Percent / 100
		due.rewards, due.bonuses = append(due.rewards, reward), append(due.bonuses, bonus)
	}
}

// cycleIndex returns the step, from 0, of the count that a day brings the cycle's measure to.
func (u *User) cycleIndex(g growth) int {
	count, steps := u.riseOf(u.Program.CycleBy, g).to, len(u.Program.Cycle)
	if u.Program.CycleHolds {
		return min(count, steps) - 1
	}
	return (count - 1) % steps
}

// CycleStep returns today's step in the reward cycle, from 1, if there is a cycle.
func (u *User) CycleStep() *int {
	if len(u.Program.Cycle) == 0 {
		return nil
	}
	return new(u.cycleIndex(u.growthByCounting(u.Today)) + 1)
}
