package checkin

import (
	"daymark/checkin/days"
)

// RepairOffer is what RepairStreak would do.
type RepairOffer struct {
	// Days is how many days it makes up, and Streak the current streak after that.
	Days, Streak int
	// Price is in points, after make-up cards.
	Price  int
	Status Status
}

// RepairOffer returns a settled user's offer, or nil if there is no earlier run to join.
func (u *User) RepairOffer() *RepairOffer {
	gap, found := u.lastGap()
	if !found {
		return nil
	}
	days := gap.Days() - u.Frozen.Count(gap) - u.Excused.Count(gap)
	status, _ := u.quoteRepair(gap)
	return &RepairOffer{
		Days:   days,
		Streak: u.CountIn(u.runTo(gap.From-1)) + days + u.currentStreak(),
		Price:  min(max(0, days-u.MakeUpCards)*u.Program.MakeUp.Price, MaxBalance),
		Status: status,
	}
}

// RepairStreak makes up all the days of the offer, oldest first, or none.
func (u *User) RepairStreak() Outcome {
	u.Settle()
	if !u.openOn(u.Today) {
		return Outcome{Status: StatusClosed}
	}
	gap, found := u.lastGap()
	if !found {
		return Outcome{Status: StatusDayNotMissed}
	}
	status, quotes := u.quoteRepair(gap)
	if status != StatusMadeUp {
		return Outcome{Status: status}
	}
	outcome := Outcome{Status: StatusMadeUp}
	var paid []Reward
	for _, quote := range quotes {
		filled := u.fill(quote.day, quote.cost)
		outcome.Milestones = append(outcome.Milestones, filled.Milestones...)
		if filled.Reward != nil {
			paid = append(paid, *filled.Reward)
		}
	}
	outcome.Reward = sum(paid).atMost(MaxBalance, MaxBalance, MaxBalance).orNil()
	u.touch()
	return outcome
}

// lastGap returns the days from the end of the last run that has lapsed to the
// start of the live one, or to yesterday. Only runs with a counted day end it.
func (u *User) lastGap() (gap days.Range, found bool) {
	gap.To = u.liveRun().From - 1
	earlier := u.counted().Before(gap.To)
	if earlier.Empty() {
		return days.Range{}, false
	}
	gap.From = u.runFrom(earlier.Span().To).To + 1
	return gap, u.State(gap.From) == StateMissed
}

type quote struct {
	day  days.Day
	cost funds
}

// quoteRepair prices each missed day of the gap, or gives the first refusal. All
// is paid from what the user holds now, so one day's reward cannot buy the next.
func (u *User) quoteRepair(gap days.Range) (Status, []quote) {
	var quotes []quote
	left := u.funds()
	for day := gap.From; day <= gap.To; day++ {
		if u.covers(day) {
			continue
		}
		status, cost := u.quoteMakeUp(day, false, left)
		if status != StatusMadeUp {
			return status, nil
		}
		quotes, left = append(quotes, quote{day, cost}), left.minus(cost)
	}
	return StatusMadeUp, quotes
}
