package checkin

import (
	"math"
	"slices"
)

// MaxBalance is the most points that a user can hold: GraphQL's Int has 32 bits.
const MaxBalance = math.MaxInt32

// Reward is what a cycle step, milestone or gift pays.
type Reward struct {
	Points  int    `json:"points"`
	Freezes int    `json:"freezes"`
	Items   []Item `json:"items"`
}

// Item is a thing that the app's own system hands out.
type Item struct {
	Name     string `json:"name"`
	Quantity int    `json:"quantity"`
}

// Measure is the count of days that a Milestone watches.
type Measure string

// The measures.
const (
	MeasureStreak    Measure = "STREAK"
	MeasureTotalDays Measure = "TOTAL_DAYS"
	MeasureMonthDays Measure = "MONTH_DAYS"
)

var measures = []Measure{MeasureStreak, MeasureTotalDays, MeasureMonthDays}

// Milestone is paid when its measure reaches or jumps past Days.
type Milestone struct {
	Measure Measure `json:"measure"`
	Days    int     `json:"days"`
	Repeats bool    `json:"repeats"`
	Reward  Reward  `json:"reward"`
}

// reachedBy reports whether one more day, joining counts of a and b, reaches
// the milestone once more than they had between them.
func (m Milestone) reachedBy(a, b int) bool {
	if m.Repeats {
		return (a+b+1)/m.Days > a/m.Days+b/m.Days
	}
	return max(a, b) < m.Days && m.Days <= a+b+1
}

// milestonesFor returns the milestones that counting day would reach.
func (u *User) milestonesFor(day Day) (reached []Milestone) {
	if len(u.Program.Milestones) == 0 {
		return nil
	}
	runBefore, runAfter := u.CountIn(u.runTo(day-1)), u.CountIn(u.runFrom(day+1))
	total, inMonth := u.TotalDays(), u.CountIn(UnitMonth.Period(day))
	for _, milestone := range u.Program.Milestones {
		var before, after int
		switch milestone.Measure {
		case MeasureStreak:
			before, after = runBefore, runAfter
		case MeasureTotalDays:
			before = total
		case MeasureMonthDays:
			before = inMonth
		}
		if milestone.reachedBy(before, after) {
			reached = append(reached, milestone)
		}
	}
	return reached
}

func rewardsOf(milestones []Milestone) []Reward {
	rewards := make([]Reward, len(milestones))
	for i, milestone := range milestones {
		rewards[i] = milestone.Reward
	}
	return rewards
}

// pay credits rewards and returns their sum as it was credited, or nil if
// nothing was. Points and freezes that do not fit are dropped.
func (u *User) pay(rewards ...Reward) *Reward {
	paid := Reward{Items: []Item{}}
	for _, reward := range rewards {
		paid.Points += min(reward.Points, MaxBalance-u.Points-paid.Points)
		paid.Freezes += min(reward.Freezes, max(0, u.Program.MaxFreezes-u.Freezes-paid.Freezes))
		for _, item := range reward.Items {
			paid.add(item)
		}
	}
	if paid.Points == 0 && paid.Freezes == 0 && len(paid.Items) == 0 {
		return nil
	}
	u.Points += paid.Points
	u.PointsEarned += min(paid.Points, MaxBalance-u.PointsEarned)
	u.Freezes += paid.Freezes
	return &paid
}

// add lists an item once under its name, unless the quantity would overflow.
func (r *Reward) add(item Item) {
	i := slices.IndexFunc(r.Items, func(held Item) bool {
		return held.Name == item.Name && held.Quantity <= MaxBalance-item.Quantity
	})
	if i < 0 {
		r.Items = append(r.Items, item)
	} else {
		r.Items[i].Quantity += item.Quantity
	}
}
