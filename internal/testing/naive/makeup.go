package naive

import (
	"daymark/checkin"
	"daymark/checkin/days"
)

// quote imagines paying for the days one by one, with nothing that they pay.
func (u *User) quote(dates []days.Day, terms checkin.MakeUpTerms) (checkin.Status, int) {
	rules, refusals := u.world.Program.MakeUp, map[checkin.Status]bool{}
	cards, quota, price := u.cards, u.makeUpsLeft(), 0
	for _, day := range dates {
		state := u.state(day)
		if state != missed && (state != beforeStart || !rules.BeforeStart || u.firstCheckIn() == nil) {
			refusals["DAY_NOT_MISSED"] = true
		}
		if terms.Free {
			continue
		}
		refusals["CLOSED"] = refusals["CLOSED"] || u.world.closed(u.today) || u.world.closed(day)
		refusals["OUTSIDE_WINDOW"] = refusals["OUTSIDE_WINDOW"] || day < u.today-days.Day(rules.WindowDays)
		if cards--; cards < 0 {
			quota, price = quota-1, price+rules.Price
		}
	}
	refusals["QUOTA_USED"] = quota < 0
	refusals["OFFER_CHANGED"] = terms.MaxPrice != nil && price > *terms.MaxPrice || terms.From != nil && *terms.From != dates[0]
	refusals["NOT_ENOUGH_POINTS"] = price > 0 && price > u.points
	for _, status := range []checkin.Status{"CLOSED", "DAY_NOT_MISSED", "OUTSIDE_WINDOW", "QUOTA_USED", "OFFER_CHANGED", "NOT_ENOUGH_POINTS"} {
		if refusals[status] {
			return status, price
		}
	}
	return "MADE_UP", price
}

func (u *User) makeUpsLeft() int {
	if u.world.Program.MakeUp.WindowDays == 0 {
		return 0
	}
	return max(0, u.world.Program.MakeUp.PerMonth-u.makeUps[u.world.startOf(days.UnitMonth, u.today)])
}

// buy makes up the dates, and lets the weekly allowance cover the rests.
func (u *User) buy(dates, rests []days.Day, terms checkin.MakeUpTerms) Answer {
	if status, _ := u.quote(dates, terms); status != "MADE_UP" {
		return Answer{Status: status}
	}
	if terms.MaxPrice != nil && u.loses(dates, rests, terms.Free) > *terms.MaxPrice {
		return Answer{Status: "OFFER_CHANGED"}
	}
	owed := u.count(dates, madeUp, rests...)
	answer := Answer{Status: "MADE_UP", Milestones: owed.milestones}
	for i, day := range dates {
		if !terms.Free {
			u.charge(day)
		}
		if i == len(dates)-1 {
			answer.Reward = u.settle(owed, true)
		}
		u.report(checkin.Event{Type: "MADE_UP", Date: &day, Reward: answer.Reward})
	}
	return answer
}

// loses returns by how much making up the dates would lower the user's points.
func (u *User) loses(dates, rests []days.Day, free bool) int {
	other := u.imagine()
	other.buy(dates, rests, checkin.MakeUpTerms{Free: free})
	return u.points - other.points
}

func (u *User) charge(day days.Day) {
	if u.cards > 0 {
		u.adjust(checkin.Reward{MakeUpCards: -1}, "MAKE_UP")
		u.edit(day, func(p *payment) { p.card = true })
		return
	}
	month, price := u.world.startOf(days.UnitMonth, u.today), u.world.Program.MakeUp.Price
	u.makeUps[month]++
	u.adjust(checkin.Reward{Points: -price}, "MAKE_UP")
	u.edit(day, func(p *payment) { p.price, p.bought = price, month })
}

func (u *User) refundMakeUp(day days.Day) {
	switch p := u.payments[day]; {
	case u.days[day] != madeUp, !p.card && p.bought == 0:
		return
	case p.card:
		u.adjust(checkin.Reward{MakeUpCards: 1}, "MAKE_UP")
	default:
		u.makeUps[p.bought]--
		u.adjust(checkin.Reward{Points: p.price}, "MAKE_UP")
	}
	u.edit(day, (*payment).forgetCost)
	u.lastUndo = nil
}

// repairDays shares out the last gap.
func (u *User) repairDays() (dates, rests []days.Day) {
	gaps := u.gaps()
	if gaps == nil {
		return nil, nil
	}
	rests, dates = u.shareRests(gaps[len(gaps)-1])
	if dates == nil {
		return rests[len(rests)-1:], rests[:len(rests)-1]
	}
	return dates, rests
}

func (u *User) offer(dates, rests []days.Day) *checkin.RepairOffer {
	if dates == nil {
		return nil
	}
	offer := checkin.RepairOffer{From: dates[0], Days: len(dates), Reward: u.imagine().buy(dates, rests, checkin.MakeUpTerms{}).Reward}
	offer.Status, offer.Price = u.quote(dates, checkin.MakeUpTerms{})
	other := u.imagine()
	other.count(dates, madeUp, rests...)
	offer.Streak = other.streak()
	return &offer
}

func (u *User) repair(terms checkin.MakeUpTerms) Answer {
	dates, rests := u.repairDays()
	switch {
	case u.world.closed(u.today):
		return Answer{Status: "CLOSED"}
	case dates == nil:
		return Answer{Status: "DAY_NOT_MISSED"}
	}
	return u.buy(dates, rests, terms)
}
