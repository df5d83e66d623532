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

// earnings is the one place that says what a user has earned since their calendar
// was as before, given the days that came to count and the freezes that came back.
// With it the user has what the same days would have paid in order.
func (u *User) earnings(before *Attendance, counted days.Set, freezes int) (due payout) {
	due.add(Reward{Freezes: freezes}, 0, nil)
	u.Undone = nil
	if !u.Program.paysForDays() && u.Paid.empty() && u.KnownFrom == 0 {
		return due
	}
	changed := u.covered().Minus(before.covered()).Union(counted)
	if changed.Empty() {
		return due
	}
	u.Paid = u.Paid.clone()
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
		*u.remember(day) = u.newPayment(day)
	}
	p := u.Program
	if u.MadeUp.Has(day) && !p.MakeUp.PaysCycle {
		return
	}
	var step Reward
	lot := u.newLot()
	if len(p.Cycle) > 0 {
		place := u.placeOf(day, counted)
		step, u.remember(day).Step = u.stepAt(day, place, place), Step{By: p.CycleBy, Place: place, Lot: lot}
		due.add(step, lot, func(paid Reward, lot days.Day) { u.remember(day).Reward, u.remember(day).Lot = paid, lot })
	}
	var bonuses []Reward
	for i, bonus := range p.Bonuses {
		if !bonus.fallsOn(day) || !u.qualifies(bonus.Tag) {
			continue
		}
		var reward Reward
		if bonus.Reward != nil {
			reward = u.draw(*bonus.Reward, ticket{list: "bonuses", index: i, day: day})
		}
		if u.MadeUp.Has(day) {
			reward.MakeUpCards = 0 // It would buy the next make-up.
		}
		reward.Points += step.Points * bonus.Percent / 100
		bonuses, due.bonuses = append(bonuses, reward), append(due.bonuses, bonus)
	}
	due.add(sum(bonuses...), lot, func(paid Reward, lot days.Day) {
		if !paid.empty() {
			u.remember(day).Bonuses, u.remember(day).BonusLot = &paid, lot
		}
	})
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
		due.add(undone.Bonuses.negated(), undone.BonusLot, nil)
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
	due.add(last.Reward.negated(), last.Lot, nil)
	last.Step = undone.Step
	u.Paid.Days = slices.Delete(u.Paid.Days, i, i+1)
}
