package checkin

import (
	"daymark/checkin/days"
)

// MakeUp fills a missed day and pays for it. A free one skips the window, the
// quota and the price, and uses no card.
func (u *User) MakeUp(day days.Day, free bool) Outcome {
	u.Settle()
	status, cost := u.quoteMakeUp(day, free, u.funds())
	if status != StatusMadeUp {
		return Outcome{Status: status}
	}
	outcome := u.fill(day, cost)
	u.touch()
	return outcome
}

// funds is what a user can pay for make-ups with.
type funds struct{ cards, quota, points int }

func (u *User) funds() funds {
	return funds{cards: u.MakeUpCards, quota: u.MakeUpsLeft(), points: max(0, u.Points)}
}

func (f funds) minus(cost funds) funds {
	return funds{cards: f.cards - cost.cards, quota: f.quota - cost.quota, points: f.points - cost.points}
}

// quoteMakeUp returns what making up day would answer with those funds left,
// and what it would cost.
func (u *User) quoteMakeUp(day days.Day, free bool, left funds) (status Status, cost funds) {
	switch rules := u.Program.MakeUp; {
	case !free && (!u.openOn(u.Today) || !u.openOn(day)):
		return StatusClosed, funds{}
	case !u.canFill(day):
		return StatusDayNotMissed, funds{}
	case free:
		return StatusMadeUp, funds{}
	case int(u.Today-day) > rules.WindowDays:
		return StatusOutsideWindow, funds{}
	case left.cards > 0:
		return StatusMadeUp, funds{cards: 1}
	case left.quota == 0:
		return StatusQuotaUsed, funds{}
	case left.points < rules.Price:
		return StatusNotEnoughPoints, funds{}
	default:
		return StatusMadeUp, funds{quota: 1, points: rules.Price}
	}
}

func (u *User) canFill(day days.Day) bool {
	state := u.State(day)
	return state == StateMissed || state == StateBeforeStart && u.Program.MakeUp.BeforeStart && !u.CheckedIn.Empty()
}

// fill makes up a day at the cost that was quoted for it.
func (u *User) fill(day days.Day, cost funds) Outcome {
	due, occasion := u.count(day, StateMadeUp), u.occasionOf(day)
	if cost.quota > 0 {
		u.MakeUpsUsed, u.MakeUpMonth = u.makeUpsThisMonth()+cost.quota, days.MonthOf(u.Today).From
	}
	u.spend(Reward{Points: cost.points, MakeUpCards: cost.cards}, ReasonMakeUp, occasion)
	reward := u.pay(due.rewards...)

	u.report(Event{Type: EventMadeUp, Date: &day, Reward: reward, Occasion: occasion})
	return Outcome{Status: StatusMadeUp, Date: day, Reward: reward, Milestones: due.milestones, Bonuses: due.bonuses}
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
