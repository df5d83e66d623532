package naive

import (
	"maps"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
)

func (u *User) makeUpStatus(day days.Day, free bool) checkin.Status {
	rules, state := u.world.Program.MakeUp, u.state(day)
	canFill := state == missed || state == beforeStart && rules.BeforeStart && u.firstCheckIn() != nil
	switch {
	case !free && (u.world.closed(u.today) || u.world.closed(day)):
		return "CLOSED"
	case !canFill:
		return "DAY_NOT_MISSED"
	case free:
	case day < u.today-days.Day(rules.WindowDays):
		return "OUTSIDE_WINDOW"
	case u.cards > 0:
	case u.makeUpsLeft() == 0:
		return "QUOTA_USED"
	case rules.Price > 0 && u.points < rules.Price:
		return "NOT_ENOUGH_POINTS"
	}
	return "MADE_UP"
}

func (u *User) makeUpsLeft() int {
	if u.world.Program.MakeUp.WindowDays == 0 {
		return 0
	}
	return max(0, u.world.Program.MakeUp.PerMonth-u.makeUps[u.world.startOf(days.UnitMonth, u.today)])
}

func (u *User) makeUp(day days.Day, free bool) Answer {
	if status := u.makeUpStatus(day, free); status != "MADE_UP" {
		return Answer{Status: status}
	}
	return u.fill(day, !free, u.cards > 0)
}

// fill makes up a day that can be made up.
func (u *User) fill(day days.Day, charged, byCard bool) Answer {
	owed := u.count(day, madeUp)
	if charged {
		u.charge(byCard)
	}
	reward := u.pay(owed)
	u.report(checkin.Event{Type: "MADE_UP", Date: &day, Reward: reward})
	return Answer{Status: "MADE_UP", Reward: reward, Milestones: owed.milestones}
}

func (u *User) charge(byCard bool) {
	if byCard {
		u.adjust(checkin.Reward{MakeUpCards: -1}, "MAKE_UP", nil)
		return
	}
	u.makeUps[u.world.startOf(days.UnitMonth, u.today)]++
	u.adjust(checkin.Reward{Points: -u.world.Program.MakeUp.Price}, "MAKE_UP", nil)
}

// gap returns the days, oldest first, that part the live run or today from the run before it.
func (u *User) gap() (days []days.Day) {
	start, started := u.start()
	for day := u.today - 1; started && day >= start; day-- {
		switch {
		case u.state(day) == beforeStart:
			return nil
		case !u.inRun(day):
			days = append(days, day)
		case u.counts(day) && len(days) > 0:
			slices.Reverse(days)
			return days
		}
	}
	return nil
}

// repairOffer imagines the make-ups, with nothing that they pay.
func (u *User) repairOffer() *checkin.RepairOffer {
	gap := u.gap()
	if gap == nil {
		return nil
	}
	offer := checkin.RepairOffer{Days: len(gap), Status: "MADE_UP"}
	other := u.imagine()
	other.makeUps = maps.Clone(u.makeUps)
	for _, day := range gap {
		if offer.Status == "MADE_UP" {
			offer.Status = other.makeUpStatus(day, false)
		}
		if other.cards == 0 {
			offer.Price += u.world.Program.MakeUp.Price
		}
		other.charge(other.cards > 0)
		other.days[day] = madeUp
	}
	offer.Streak = other.streak()
	return &offer
}

func (u *User) repair() Answer {
	offer := u.repairOffer()
	switch {
	case u.world.closed(u.today):
		return Answer{Status: "CLOSED"}
	case offer == nil:
		return Answer{Status: "DAY_NOT_MISSED"}
	case offer.Status != "MADE_UP":
		return Answer{Status: offer.Status}
	}
	answer, cards := Answer{Status: "MADE_UP"}, u.cards
	var sum checkin.Reward
	for i, day := range u.gap() {
		filled := u.fill(day, true, i < cards)
		answer.Milestones = append(answer.Milestones, filled.Milestones...)
		if paid := filled.Reward; paid != nil {
			sum.Points += paid.Points
			sum.Freezes += paid.Freezes
			sum.MakeUpCards += paid.MakeUpCards
			sum.Items = sumItems(slices.Concat(sum.Items, paid.Items))
		}
	}
	answer.Reward = orNil(sum)
	return answer
}
