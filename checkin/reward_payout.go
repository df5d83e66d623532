package checkin

import (
	"cmp"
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

// earnings is the one place that says what a user has earned since their calendar
// was as before, given the days that came to count and the freezes that came back.
// With it the user has what the same days would have paid in order.
func (u *User) earnings(before *Attendance, counted days.Set, freezes int) (due payout) {
	due.add(Reward{Freezes: freezes}, 0, nil)
	u.Paid, u.Undone = u.Paid.clone(), nil
	if !u.Program.paysForDays() && u.Paid.empty() && u.KnownFrom == 0 {
		return due
	}
	changed := u.covered().Minus(before.covered()).Union(counted)
	if changed.Empty() {
		return due
	}
	u.moveSteps(&due, before, changed.Span().From)
	for day := range counted.All() {
		u.addDay(&due, day, counted)
	}
	u.joinMilestones(&due, before, changed)
	u.addMilestones(&due, before, changed, counted)
	return due
}

// addDay adds the step and the bonuses of a day that has come to count.
func (u *User) addDay(due *payout, day days.Day, counted days.Set) {
	if i, found := u.Paid.find(day); found || u.forgot(day) {
		// Undoing with keepReward leaves a day paid, and it is not paid twice.
		if found && u.Paid.Days[i].paid() {
			u.Paid.Days[i].Cost = Cost{}
			return
		}
		*u.remember(day) = Payment{Day: day, PaidOn: u.programDate()}
	}
	p := u.Program
	if u.MadeUp.Has(day) && !p.MakeUp.PaysCycle {
		return
	}
	var step Reward
	if len(p.Cycle) > 0 {
		place := u.placeOf(day, counted)
		step, u.remember(day).Step = u.stepAt(day, place, place), Step{By: p.CycleBy, Place: place}
		due.add(step, 0, func(paid Reward) { u.remember(day).Reward = paid })
	}
	var bonuses []Reward
	for i, bonus := range p.Bonuses {
		if !bonus.fallsOn(day) || !u.qualifies(bonus.Tag) {
			continue
		}
		var reward Reward
		if bonus.Reward != nil {
			reward = u.drawFor(day, *bonus.Reward, "bonuses", i)
		}
		reward.Points += step.Points * bonus.Percent / 100
		bonuses, due.bonuses = append(bonuses, reward), append(due.bonuses, bonus)
	}
	due.add(sum(bonuses), 0, func(paid Reward) {
		if !paid.empty() {
			u.remember(day).Bonuses = &paid
		}
	})
}

// moveSteps gives each remembered day whose place in its run has changed the
// difference between today's steps there and where it was paid. So a change of the
// rules pays nothing for the past.
func (u *User) moveSteps(due *payout, before *Attendance, from days.Day) {
	if len(u.Program.Cycle) == 0 || u.Program.CycleBy != MeasureStreak {
		return
	}
	for i, _ := u.Paid.find(from); i < len(u.Paid.Days); i++ {
		paid, day := &u.Paid.Days[i], u.Paid.Days[i].Day
		if paid.By != MeasureStreak || !u.counts(day) {
			continue
		}
		place := u.CountIn(u.runTo(day))
		if before.counts(day) && place == before.CountIn(before.runTo(day)) {
			continue
		}
		was, drawnAt := paid.Reward, cmp.Or(paid.DrawnAt, paid.Place)
		now := net(was, u.stepAt(day, place, drawnAt), u.stepAt(day, paid.Place, drawnAt).negated()).gains()
		due.add(net(now, was.negated()), paid.PaidOn, func(change Reward) { u.remember(day).Reward = net(was, change) })
		if paid.Place = place; slices.ContainsFunc(u.Program.Cycle, Reward.drawn) {
			paid.DrawnAt = drawnAt
		}
	}
}

// takeDay adds the step and the bonuses that a day was paid, to go back. In a cycle
// by days the step is the last that was paid, since the next check-in pays it again.
func (u *User) takeDay(due *payout, day days.Day) {
	i, found := u.Paid.find(day)
	if !found {
		return
	}
	undone := u.Paid.Days[i]
	if undone.Bonuses != nil {
		due.add(undone.Bonuses.negated(), undone.PaidOn, nil)
	}
	last := &u.Paid.Days[i]
	if undone.Place > 0 && undone.By != MeasureStreak {
		period := u.tallyAt(&u.Attendance, undone.By, day)
		for j, other := range u.Paid.Days {
			if other.By == undone.By && other.Place > last.Place && period.Contains(other.Day) && u.counts(other.Day) {
				last = &u.Paid.Days[j]
			}
		}
	}
	due.add(last.Reward.negated(), last.PaidOn, nil)
	last.Step = undone.Step
	u.Paid.Days = slices.Delete(u.Paid.Days, i, i+1)
}

// placeOf returns the place in the cycle's measure, from 1, of one of the days that
// have just come to count. In a cycle by days, those take the next places in turn.
func (u *User) placeOf(day days.Day, counted days.Set) int {
	if u.Program.CycleBy == MeasureStreak {
		return u.CountIn(u.runTo(day))
	}
	period := u.tallyAt(&u.Attendance, u.Program.CycleBy, day)
	return period.count - counted.Count(days.Range{From: day + 1, To: period.To})
}

// stepAt returns what today's cycle pays a day at a place, with the draw of drawnAt.
func (u *User) stepAt(day days.Day, place, drawnAt int) Reward {
	return u.drawFor(day, u.Program.Cycle[u.Program.cycleIndex(place)], "cycle", u.Program.cycleIndex(drawnAt))
}

// drawFor draws a step or a bonus. A make-up pays no card, which would buy the next.
func (u *User) drawFor(day days.Day, reward Reward, list string, index int) Reward {
	if u.MadeUp.Has(day) {
		reward.MakeUpCards = 0
	}
	return u.draw(reward, ticket{list: list, index: index, day: day})
}

// cycleIndex returns the step, from 0, of a place.
func (p *Program) cycleIndex(place int) int {
	if p.CycleHolds {
		return min(place, len(p.Cycle)) - 1
	}
	return (place - 1) % len(p.Cycle)
}

// CycleStep returns today's step in the reward cycle, from 1, if there is a cycle.
func (u *User) CycleStep() *int {
	if len(u.Program.Cycle) == 0 {
		return nil
	}
	other := *u
	other.setState(days.Of(u.Today), StateCheckedIn)
	return new(u.Program.cycleIndex(other.placeOf(u.Today, days.Set{})) + 1)
}
