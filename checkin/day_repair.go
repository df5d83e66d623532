package checkin

import (
	"daymark/checkin/days"
)

// RepairOffer is what RepairStreak or MakeUp would do.
type RepairOffer struct {
	// From is the first day that it makes up.
	From days.Day
	// Days is how many days it makes up, and Streak the current streak after that.
	Days, Streak int
	// Price is in points, after make-up cards.
	Price  int
	Status Status
	// Reward is nil if the call would be refused, or would credit nothing.
	Reward *Reward
}

// RepairOffer returns a settled user's offer, or nil if there is no earlier run to join.
func (u *User) RepairOffer() *RepairOffer {
	p, found := u.planRepair()
	if !found {
		return nil
	}
	return u.offer(p, false)
}

// offer tries a plan on a copy of the user, so it cannot differ from the call.
func (u *User) offer(p plan, free bool) *RepairOffer {
	offer, other := &RepairOffer{From: p.bought.Span().From, Days: p.bought.Len()}, u.imagine()
	offer.Status, offer.Price = u.quote(p.bought, MakeUpTerms{Free: free})
	if offer.Status == StatusMadeUp {
		offer.Reward = other.fill(p, free).Reward
	} else {
		other.setState(p.rested, StateExcused)
		other.mark(u.snapshot(), p.bought, StateMadeUp)
	}
	offer.Streak = other.currentStreak()
	return offer
}

// RepairStreak makes up all the days of the offer, or none.
func (u *User) RepairStreak(terms MakeUpTerms) Outcome {
	u.Settle()
	if !u.openOn(u.Today) {
		return Outcome{Status: StatusClosed}
	}
	p, found := u.planRepair()
	if !found {
		return Outcome{Status: StatusDayNotMissed}
	}
	return u.buy(p, terms)
}

// planRepair buys only those days of the last gap that the weekly allowance cannot cover.
func (u *User) planRepair() (p plan, found bool) {
	gap, found := u.lastGap()
	if !found {
		return plan{}, false
	}
	var rested, bought []days.Day
	for day, rests := range u.missedIn(gap) {
		if rests {
			rested = append(rested, day)
		} else {
			bought = append(bought, day)
		}
	}
	if len(bought) == 0 {
		// The allowance has been raised since, which by itself changes no past day.
		rested, bought = rested[:len(rested)-1], rested[len(rested)-1:]
	}
	return plan{bought: days.Of(bought...), rested: days.Of(rested...)}, true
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
