package checkin

import (
	"slices"

	"daymark/checkin/days"
)

// MakeUpTerms is what a caller may say about a make-up or a repair.
type MakeUpTerms struct {
	// Free skips the window, the quota and the price, and uses no card.
	Free bool
	// MaxPrice is the most that the user agreed to lose: the price, and any points that the reward takes back.
	MaxPrice *int
	// From is that of the offer which they agreed to.
	From *days.Day
}

// Check refuses terms that no offer could meet.
func (t MakeUpTerms) Check() error { return checkOptional("maxPrice", t.MaxPrice, 0, MaxBalance) }

// Cost is what one make-up took from the user.
type Cost struct {
	Points, Cards int
	// Month is the first day of the month whose quota it used, and zero if none.
	Month days.Day
}

func (c Cost) reward() Reward { return Reward{Points: c.Points, MakeUpCards: c.Cards} }

// MakeUp fills a missed day and pays for it.
func (u *User) MakeUp(day days.Day, terms MakeUpTerms) Outcome {
	u.Settle()
	return u.buy(plan{bought: days.Of(day)}, terms)
}

// plan is the days that a make-up or a repair fills.
type plan struct {
	bought days.Set
	// rested holds those that the weekly allowance covers once the others are bought.
	rested days.Set
}

func (u *User) buy(p plan, terms MakeUpTerms) Outcome {
	if status, _ := u.quote(p.bought, terms); status != StatusMadeUp {
		return Outcome{Status: status}
	}
	if terms.MaxPrice != nil {
		if offer := u.offer(p, terms.Free); offer.Reward != nil && offer.Price-offer.Reward.Points > *terms.MaxPrice {
			return Outcome{Status: StatusOfferChanged}
		}
	}
	outcome := u.fill(p, terms.Free)
	u.touch()
	return outcome
}

// quote returns what making up the dates would answer, and their price. All is paid
// from what the user holds now, so one day's reward cannot buy the next.
func (u *User) quote(dates days.Set, terms MakeUpTerms) (status Status, price int) {
	rules, span := u.Program.MakeUp, dates.Span()
	beyondCards := max(0, dates.Len()-u.MakeUpCards)
	if !terms.Free {
		price = beyondCards * rules.Price
	}
	switch {
	case !terms.Free && (!u.openOn(u.Today) || !u.openOn(span.From) || !u.openOn(span.To)):
		status = StatusClosed
	case !u.canFill(span.From):
		status = StatusDayNotMissed
	case !terms.Free && int(u.Today-span.From) > rules.WindowDays:
		status = StatusOutsideWindow
	case !terms.Free && beyondCards > u.MakeUpsLeft():
		status = StatusQuotaUsed
	case terms.MaxPrice != nil && price > *terms.MaxPrice, terms.From != nil && *terms.From != span.From:
		status = StatusOfferChanged
	case !u.affords(price):
		status = StatusNotEnoughPoints
	default:
		status = StatusMadeUp
	}
	return status, min(price, MaxBalance)
}

func (u *User) canFill(day days.Day) bool {
	state := u.State(day)
	return state == StateMissed || state == StateBeforeStart && u.Program.MakeUp.BeforeStart && !u.CheckedIn.Empty()
}

// fill makes up days that the user affords. They pay together, so the last day's
// event holds the reward.
func (u *User) fill(p plan, free bool) Outcome {
	before := u.snapshot()
	u.setState(p.rested, StateExcused)
	due := u.count(before, p.bought, StateMadeUp)

	outcome, last := Outcome{Status: StatusMadeUp, Milestones: due.milestones, Bonuses: due.bonuses}, p.bought.Span().To
	for day := range p.bought.All() {
		if !free {
			u.charge(day)
		}
		if day == last {
			outcome.Date, outcome.Reward = day, u.payOut(due)
		}
		u.report(Event{Type: EventMadeUp, Date: &day, Reward: outcome.Reward, Occasion: u.occasionOf(day)})
	}
	return outcome
}

// charge takes a card for a make-up, or else its price and one of the month's quota.
func (u *User) charge(day days.Day) {
	cost := Cost{Cards: 1}
	if u.MakeUpCards == 0 {
		cost = Cost{Points: u.Program.MakeUp.Price, Month: days.MonthOf(u.Today).From}
		u.MakeUpsUsed, u.MakeUpMonth = u.makeUpsThisMonth()+1, cost.Month
	}
	u.trade(cost.reward().negated(), Event{Reason: new(ReasonMakeUp), Occasion: u.occasionOf(day)})
	u.remember(day).Cost = cost
}

// refundMakeUps returns what the user is remembered to have spent on making up those
// dates, and reports whether there was anything.
func (u *User) refundMakeUps(dates days.Range) (refunded bool) {
	for i, payment := range u.Paid.Days {
		cost := payment.Cost
		if cost == (Cost{}) || !dates.Contains(payment.Day) || !u.MadeUp.Has(payment.Day) {
			continue
		}
		if !refunded {
			u.Paid.Days, refunded = slices.Clone(u.Paid.Days), true
		}
		u.Paid.Days[i].Cost = Cost{}
		if cost.Month != 0 && cost.Month == u.MakeUpMonth {
			u.MakeUpsUsed = max(0, u.MakeUpsUsed-1)
		}
		u.trade(u.fitting(cost.reward()), Event{Reason: new(ReasonMakeUp), Occasion: "refund " + u.occasionOf(payment.Day)})
	}
	return refunded
}

// MakeUpsLeft returns how many make-ups the user may still spend this month.
func (u *User) MakeUpsLeft() int {
	if u.Program.MakeUp.WindowDays == 0 {
		return 0
	}
	return max(0, u.Program.MakeUp.PerMonth-u.makeUpsThisMonth())
}

func (u *User) makeUpsThisMonth() int {
	if u.MakeUpMonth != days.MonthOf(u.Today).From {
		return 0
	}
	return u.MakeUpsUsed
}
