package checkin

import (
	"slices"
	"time"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// maxVisitAmount is the most that one call adds to a day.
const maxVisitAmount = 1_000_000

// DayAmount is a day's total towards the daily goal, or that goal.
type DayAmount struct {
	Day    days.Day
	Amount int
}

// amountOf returns what a visit adds to its day.
func (p *Program) amountOf(visit Visit) (int, error) {
	switch {
	case p.DailyGoal == nil && visit.Amount != nil:
		return 0, fault.Invalid("amount", "program %q has no dailyGoal", p.ID)
	case p.DailyGoal != nil && !visit.Keyed:
		return 0, fault.Invalid("idempotencyKey", "is needed in a program with a dailyGoal, so that a retry does not add its amount twice")
	case visit.Amount == nil:
		return 1, nil
	default:
		return *visit.Amount, fault.Between("amount", *visit.Amount, 1, maxVisitAmount)
	}
}

// progress adds an amount to a day, and checks the day in if it reaches the goal.
func (u *User) progress(day days.Day, at time.Time, amount int) Outcome {
	total := u.AmountIn(days.Range{From: day, To: day})
	total += min(amount, MaxBalance-total)
	u.Amounts = append(slices.Clip(without(u.Amounts, func(entry DayAmount) bool { return entry.Day == day })), DayAmount{day, total})

	outcome := Outcome{Status: StatusProgressed, Date: day}
	switch {
	case u.counts(day):
		outcome.Status = StatusAlreadyCheckedIn
	case total >= u.goalOn(day):
		outcome = u.arrive(day, at)
	}
	// The program may allow later check-ins by the time of a retry.
	outcome.KeyUntil = u.timeline.End(day + maxLateDays)
	u.touch()
	return outcome
}

// goalOn returns the goal that a day had when its first amount was added. The program must have one.
func (u *User) goalOn(day days.Day) int {
	if i := slices.IndexFunc(u.Goals, func(goal DayAmount) bool { return goal.Day == day }); i >= 0 {
		return u.Goals[i].Amount
	}
	return *u.Program.DailyGoal
}

// keepGoal lets the days that were begun under a goal keep it when it changes.
func (u *User) keepGoal(goal int) {
	for _, begun := range u.Amounts {
		if !slices.ContainsFunc(u.Goals, func(kept DayAmount) bool { return kept.Day == begun.Day }) {
			u.Goals = append(slices.Clip(u.Goals), DayAmount{begun.Day, goal})
		}
	}
}

// GoalToday returns the goal that a settled user's today is judged by, if there is one.
func (u *User) GoalToday() *int {
	if u.Program.DailyGoal == nil {
		return nil
	}
	return new(u.goalOn(u.Today))
}

// AmountToday returns today's total towards the daily goal.
func (u *User) AmountToday() int { return u.AmountIn(days.Range{From: u.Today, To: u.Today}) }

// AmountIn returns the sum of the amounts that the record holds for those days.
func (r *Record) AmountIn(days days.Range) (sum int) {
	for _, entry := range r.Amounts {
		if days.Contains(entry.Day) {
			sum += min(entry.Amount, MaxBalance-sum)
		}
	}
	return sum
}

func (r *Record) dropAmounts(days days.Range) {
	within := func(entry DayAmount) bool { return days.Contains(entry.Day) }
	r.Amounts, r.Goals = without(r.Amounts, within), without(r.Goals, within)
}
