package checkin

import (
	"slices"

	"daymark/checkin/days"
)

// payout is what one call changes about a user's payments, before any cap.
type payout struct {
	lines      []line
	milestones []Milestone
	bonuses    []Bonus
	// onlyGains forgives each currency and item whose net is below zero.
	onlyGains bool
	// lots says where its points go, if they are not new.
	lots []Lot
}

// line is one part of a payout. What goes back is negative.
type line struct {
	change Reward
	// lot is that of the payment which it makes or corrects.
	lot days.Day
	// remember, if it is set, is given the change less what did not fit, and the payment's lot.
	remember func(Reward, days.Day)
}

func (p *payout) add(change Reward, lot days.Day, remember func(Reward, days.Day)) {
	if !change.empty() {
		p.lines = append(p.lines, line{change, lot, remember})
	}
}

// payOut credits the net of a payout, and returns what really changed, or nil if
// nothing did. Netting comes first, so that a freeze which only moves from one day
// to another is neither dropped at the cap nor paid again once it is spent.
func (u *User) payOut(due payout) *Reward {
	if len(due.lines) == 0 {
		return nil
	}
	changes := make([]Reward, len(due.lines))
	var soonestLoss days.Day
	for i, line := range due.lines {
		if changes[i] = line.change; line.change.Points < 0 {
			soonestLoss = soonerLot(soonestLoss, line.lot)
		}
	}
	total := sum(changes...)

	var done []Reward
	note := func(change *Reward) {
		if change != nil {
			done = append(done, *change)
		}
	}
	if owed := total.negated().gains(); !owed.empty() && !due.onlyGains {
		for _, line := range due.lines {
			if points := min(owed.Points, -line.change.Points); points > 0 {
				owed.Points -= points
				note(u.takeBack(line.lot, Reward{Points: points}))
			}
		}
		note(u.takeBack(0, owed))
	}
	gains := total.gains()
	dropped := sum(gains, u.fitting(gains).negated())
	if len(due.lots) > 0 {
		u.Lots = addLots(u.Lots, 1, due.lots...)
	}
	note(u.pay(gains))

	// The last lines are the ones that did not fit.
	for _, line := range slices.Backward(due.lines) {
		if line.change.Points > 0 {
			// Its points may be those that another line loses, which must not be taken once they have expired.
			line.lot = soonerLot(line.lot, soonestLoss)
		}
		if !dropped.empty() {
			cut := line.change.gains().atMost(dropped.Points, dropped.Freezes, dropped.MakeUpCards)
			cut.Items = nil
			line.change, dropped = sum(line.change, cut.negated()), sum(dropped, cut.negated())
		}
		if line.remember != nil {
			line.remember(line.change, line.lot)
		}
	}
	return sum(done...).orNil()
}
