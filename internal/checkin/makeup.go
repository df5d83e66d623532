package checkin

// MakeUp fills a missed day and pays the milestones that it reaches. A free
// one skips the window, the quota and the price.
func (u *User) MakeUp(day Day, free bool) Outcome {
	u.Settle()
	if status := u.makeUpStatus(day, free); status != StatusMadeUp {
		return Outcome{Status: status}
	}
	milestones := u.milestonesFor(day)
	u.MadeUp = u.MadeUp.Union(DaysOf(day))

	if !free {
		u.MakeUpsUsed, u.MakeUpMonth = u.makeUpsThisMonth()+1, UnitMonth.Period(u.Today).From
		u.adjust(-u.Program.MakeUp.Price, 0, day.String())
	}
	reward := u.pay(rewardsOf(milestones)...)

	u.report(Event{Type: EventMadeUp, Date: &day, Reward: reward, Occasion: day.String()})
	u.touch()
	return Outcome{StatusMadeUp, day, reward, milestones}
}

func (u *User) makeUpStatus(day Day, free bool) Status {
	switch rules := u.Program.MakeUp; {
	case u.State(day) != StateMissed:
		return StatusDayNotMissed
	case free:
		return StatusMadeUp
	case int(u.Today-day) > rules.WindowDays:
		return StatusOutsideWindow
	case u.MakeUpsLeft() == 0:
		return StatusQuotaUsed
	case u.Points < rules.Price:
		return StatusNotEnoughPoints
	default:
		return StatusMadeUp
	}
}

// MakeUpsLeft returns how many make-ups the user may still spend this month.
func (u *User) MakeUpsLeft() int {
	if u.Program.MakeUp.WindowDays == 0 {
		return 0
	}
	return max(0, u.Program.MakeUp.PerMonth-u.makeUpsThisMonth())
}

func (u *User) makeUpsThisMonth() int {
	if u.MakeUpMonth != UnitMonth.Period(u.Today).From {
		return 0
	}
	return u.MakeUpsUsed
}
