package naive

import (
	"fmt"
	"maps"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
)

const maxCards = 1000

// due is what something pays, before any cap and with its draws still open.
type due struct {
	// occasion names the day or interval, and each reward that has a draw.
	occasion       string
	least, most    int
	freezes, cards int
	items          []checkin.Item
}

func mostOf(reward checkin.Reward) int {
	if reward.PointsUpTo == nil {
		return reward.Points
	}
	return *reward.PointsUpTo
}

// add takes in the reward at a place in the rules.
func (d *due) add(place string, reward checkin.Reward) {
	d.addPoints(place, reward.Points, mostOf(reward))
	d.freezes += reward.Freezes
	d.cards += reward.MakeUpCards
	d.items = append(d.items, reward.Items...)
}

func (d *due) addPoints(place string, least, most int) {
	d.least += least
	d.most += most
	d.occasion += fmt.Sprintf(", %s of %d to %d", place, least, most)
}

func (u *User) meets(bonus checkin.Bonus, day days.Day) bool {
	return u.carries(bonus.Tag) && within(day, bonus.From, bonus.To) &&
		(bonus.Weekdays == nil || slices.Contains(bonus.Weekdays, weekday(day))) &&
		(bonus.DaysOfMonth == nil || slices.Contains(bonus.DaysOfMonth, midnight(day).Day()))
}

func within(day days.Day, from, to *days.Day) bool {
	return (from == nil || day >= *from) && (to == nil || day <= *to)
}

// draw returns the points that are due. The model cannot know the program's secret, so
// it believes what the subject has shown if that is in bounds, and holds it to that.
func (u *User) draw(owed due, shown func() int) int {
	if owed.least == owed.most {
		return owed.least
	}
	if _, drawn := u.draws[owed.occasion]; !drawn {
		u.draws[owed.occasion] = min(max(shown(), owed.least), owed.most)
	}
	return u.draws[owed.occasion]
}

func (u *User) pay(owed due) *checkin.Reward {
	points := u.draw(owed, func() int { return u.world.shownPoints(u) - u.points })
	paid := u.credit(points, owed)
	return orNil(paid)
}

// credit adds to the balances, and drops what does not fit.
func (u *User) credit(points int, owed due) checkin.Reward {
	paid := checkin.Reward{Points: points, Items: sumItems(owed.items)}
	u.book("REWARD", "", points)
	u.earned += points
	for range owed.freezes {
		if u.freezes < u.world.Program.MaxFreezes {
			u.freezes++
			paid.Freezes++
		}
	}
	for range owed.cards {
		if u.cards < maxCards {
			u.cards++
			paid.MakeUpCards++
		}
	}
	return paid
}

// takeBack is the opposite of pay, and forgives the freezes and cards that the user lacks.
func (u *User) takeBack(lot days.Day, owed due) *checkin.Reward {
	points := u.unexpired(lot, owed.least)
	taken := checkin.Reward{
		Points: -points, Freezes: -min(u.freezes, owed.freezes), MakeUpCards: -min(u.cards, owed.cards), Items: sumItems(owed.items),
	}
	for i := range taken.Items {
		taken.Items[i].Quantity *= -1
	}
	u.book("REWARD", "", taken.Points)
	u.earned = max(0, u.earned-owed.least)
	u.freezes += taken.Freezes
	u.cards += taken.MakeUpCards
	return orNil(taken)
}

// sumItems lists each name once, in alphabetical order.
func sumItems(items []checkin.Item) []checkin.Item {
	quantities := map[string]int{}
	for _, item := range items {
		quantities[item.Name] += item.Quantity
	}
	sums := []checkin.Item{}
	for _, name := range slices.Sorted(maps.Keys(quantities)) {
		sums = append(sums, checkin.Item{Name: name, Quantity: quantities[name]})
	}
	return sums
}

func orNil(reward checkin.Reward) *checkin.Reward {
	if mostOf(reward) == 0 && reward.Freezes == 0 && reward.MakeUpCards == 0 && len(reward.Items) == 0 {
		return nil
	}
	return &reward
}

// upcomingRewards imagines a check-in on each of the next days.
func (u *User) upcomingRewards(length int) (rewards []checkin.DayReward) {
	other := u.imagine()
	if other.counts(other.today) {
		other.endDay()
	}
	for range length {
		next := checkin.DayReward{Date: other.today}
		if !u.world.closed(other.today) && other.dayStart.Before(other.dayEnd) {
			owed := other.count([]days.Day{other.today}, checkedIn)
			if next.Reward = other.settle(owed, true); owed.luck > 0 {
				next.Reward.PointsUpTo = new(next.Reward.Points + owed.luck)
			}
		}
		rewards = append(rewards, next)
		other.endDay()
	}
	return rewards
}
