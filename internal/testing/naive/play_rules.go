package naive

import (
	"fmt"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
)

// weekdays are in the order of time.Weekday.
var weekdays = []days.Weekday{
	days.Sunday, days.Monday, days.Tuesday, days.Wednesday, days.Thursday, days.Friday, days.Saturday,
}

// some returns each of the choices or not, as a coin falls.
func some[T any](g *game, choices ...T) (chosen []T) {
	for _, choice := range choices {
		if g.oneIn(2) {
			chosen = append(chosen, choice)
		}
	}
	return chosen
}

// firstRules also chooses what stays the same throughout a story.
func (g *game) firstRules() {
	g.Program = new(checkin.NewProgram("model"))
	g.Program.TimeZone, g.Program.DayStartHour = pick(g, Zones...), pick(g, 0, 0, 0, 1, 2, 3, 4, 12, 23)
	g.Program.Partitions, g.Program.HistoryLength = pick(g, 1, 2, 3), pick(g, 0, 7, 150)
	g.Program.WeekStart = pick(g, days.Monday, days.Sunday, pick(g, weekdays...))
	g.drawn = g.oneIn(3)
	g.changeRules()
}

func (g *game) changeRules() {
	p := *g.Program
	g.chooseDays(&p)
	p.Tags = pick(g, nil, []string{"vip"}, []string{"vip", "iOS 小"}, []string{"iOS 小", "vip"}, []string{"iOS 小"})
	g.chooseRewards(&p)
	g.chooseShop(&p)

	rankings := []checkin.Ranking{"CURRENT_STREAK", "LONGEST_STREAK", "TOTAL_DAYS", "MONTH_DAYS", "POINTS", "EARLIEST", "WEEK_DAYS"}
	if p.DailyGoal != nil {
		rankings = append(rankings, "WEEK_AMOUNT")
	}
	p.Leaderboards, p.GroupLeaderboards = pick(g, rankings, rankings, some(g, rankings...)), some(g, rankings...)

	g.note(p)
	g.subject.SaveProgram(p)
	g.saveProgram(p)
}

func (g *game) chooseDays(p *checkin.Program) {
	p.RestDays, p.RestDaysPerWeek = nil, 0
	switch g.random.IntN(4) {
	case 0:
		p.RestDays = some(g, slices.Delete(slices.Clone(weekdays), 3, 4)...)
	case 1:
		p.RestDaysPerWeek = pick(g, 1, 2, 4, 6)
	}
	p.DailyGoal = pick(g, nil, nil, p.DailyGoal, new(3), new(5))
	p.LateDays, p.RemindHours = pick(g, 0, 1, 3, 7), pick(g, nil, new(1), new(12))
	p.OpensOn, p.ClosesOn = nil, nil
	if g.oneIn(6) {
		today := g.Today()
		p.OpensOn, p.ClosesOn = pick(g, nil, new(today-3), new(today+1)), pick(g, nil, new(today+1), new(today+5))
	}
	p.MakeUp = checkin.MakeUpRules{
		WindowDays: pick(g, 0, 2, 7, 40), PerMonth: pick(g, 1, 2, 9), Price: pick(g, 0, 4),
		BeforeStart: g.oneIn(2), PaysCycle: g.oneIn(2),
	}
}

func (g *game) chooseRewards(p *checkin.Program) {
	p.MaxFreezes, p.FreezePrice = g.random.IntN(4), nil
	if p.MaxFreezes > 0 {
		p.FreezePrice = pick(g, nil, new(0), new(5))
	}
	p.CycleBy, p.CycleHolds = pick[checkin.Measure](g, "STREAK", "STREAK", "TOTAL_DAYS", "MONTH_DAYS", "WEEK_DAYS"), g.oneIn(3)
	p.Cycle, p.Milestones, p.Bonuses = nil, nil, nil
	for range g.random.IntN(4) {
		p.Cycle = append(p.Cycle, g.reward(p))
	}
	for range g.random.IntN(5) {
		p.Milestones = append(p.Milestones, checkin.Milestone{
			Measure: pick[checkin.Measure](g, "STREAK", "STREAK", "LONGEST_STREAK", "TOTAL_DAYS", "MONTH_DAYS", "WEEK_DAYS"),
			Days:    1 + g.random.IntN(5), Repeats: g.oneIn(2), Tag: g.tag(p), Reward: g.reward(p),
		})
	}
	for i := range g.random.IntN(3) {
		p.Bonuses = append(p.Bonuses, g.bonus(p, fmt.Sprint("bonus ", i)))
	}
	if p.Bonuses != nil && p.Bonuses[0].Reward != nil {
		p.Bonuses[0].Reward = new(g.lucky(*p.Bonuses[0].Reward))
	}
	p.Gifts = []checkin.Gift{
		{Key: Chest, Every: pick[checkin.Interval](g, "DAY", "DAY", "WEEK", "MONTH", "HOUR_6"), Tag: g.tag(p), Reward: g.lucky(g.reward(p))},
		{Key: Spin, Every: pick[checkin.Interval](g, "HOUR_1", "HOUR_2", "HOUR_3", "HOUR_4", "HOUR_8", "HOUR_12"), Reward: g.lucky(g.reward(p))},
	}
}

func (g *game) bonus(p *checkin.Program, key string) checkin.Bonus {
	bonus := checkin.Bonus{Key: key, Tag: g.tag(p)}
	if len(p.Cycle) > 0 {
		bonus.Percent = pick(g, 0, 25, 100, 150)
	}
	if bonus.Percent == 0 || g.oneIn(2) {
		bonus.Reward = new(g.reward(p))
		bonus.Reward.Points = max(1, bonus.Reward.Points)
	}
	switch today := g.Today(); g.random.IntN(4) {
	case 0:
		bonus.From, bonus.To = pick(g, nil, new(today-1), new(today+2)), pick(g, nil, new(today+2), new(today+6))
	case 1:
		bonus.Weekdays = append(some(g, weekdays[:6]...), days.Saturday)
	case 2:
		bonus.DaysOfMonth = append(some(g, 1, 2, 3, 5, 6, 7, 8, 9, 27, 28, 29, 30), 31)
	}
	return bonus
}

// tag returns a condition on one of the program's tags, or more often none.
func (g *game) tag(p *checkin.Program) *string {
	if len(p.Tags) == 0 || !g.oneIn(3) {
		return nil
	}
	return new(pick(g, p.Tags...))
}

func (g *game) reward(p *checkin.Program) checkin.Reward {
	coupon, data := checkin.Item{Name: "coupon", Quantity: 1}, checkin.Item{Name: "MB", Quantity: 100}
	return checkin.Reward{
		Points: pick(g, 0, 1, 10), Freezes: min(p.MaxFreezes, pick(g, 0, 0, 1, 2)), MakeUpCards: pick(g, 0, 0, 0, 0, 1),
		Items: pick(g, []checkin.Item{}, []checkin.Item{}, []checkin.Item{coupon}, []checkin.Item{data, coupon}),
	}
}

// lucky may make a reward a draw.
func (g *game) lucky(reward checkin.Reward) checkin.Reward {
	if g.drawn && g.oneIn(2) {
		reward.PointsUpTo = new(reward.Points + pick(g, 2, 50))
	}
	return reward
}
