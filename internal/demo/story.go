package demo

import (
	"cmp"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// Each user has one platform, and one of two reward schemes that are being compared.
const (
	tagIOS     = "ios"
	tagAndroid = "android"
	tagWeb     = "web"
	tagSchemeA = "rewards-a"
	tagSchemeB = "rewards-b"
)

const (
	bonusDaysAgo  = 24
	outageDaysAgo = 11
	// drawSecret is fixed, so that the same instant always gives the same history.
	drawSecret = "sample"
)

// story is what happened to the sample program itself.
type story struct {
	now      time.Time
	timeline days.Timeline
	// versions holds the rules after each of changes, and then the first rules. Both
	// lists have the newest first.
	versions []*checkin.Program
	changes  []checkin.ProgramChange
}

func newStory(now time.Time) (*story, error) {
	first := firstRules()
	first.PrepareSave(nil, now, drawSecret)
	s := &story{now: now, timeline: first.Timeline(), versions: []*checkin.Program{&first}}

	monthlyErr := s.change(monthlyDaysAgo, "Each guild gets a member of the month", adding(memberOfTheMonth()))
	bonusErr := s.change(bonusDaysAgo, "Double points at weekends, to fill the dip", func(p *checkin.Program, _ time.Time) error {
		weekend := checkin.Bonus{Key: "weekend", Weekdays: []days.Weekday{days.Saturday, days.Sunday}, Percent: 100}
		p.Bonuses = append(slices.Clip(p.Bonuses), weekend)
		return nil
	})
	leagueErr := s.change(leagueDaysAgo, "Weekly leagues begin", adding(weeklyLeague()))
	outageErr := s.change(outageDaysAgo-1, "The app was down for most of yesterday", func(p *checkin.Program, at time.Time) error {
		outage := s.daysAgo(outageDaysAgo)
		return p.ExcuseEveryone(days.Range{From: outage, To: outage}, true, at)
	})
	return s, cmp.Or(monthlyErr, bonusErr, leagueErr, outageErr)
}

// change saves an edit of the rules on the morning of a past day.
func (s *story) change(daysAgo int, note string, edit func(*checkin.Program, time.Time) error) error {
	day, old := s.daysAgo(daysAgo), s.versions[0]
	at, next := s.timeline.Start(day).Add(9*time.Hour).UTC(), *old
	if err := edit(&next, at); err != nil {
		return err
	}
	next.PrepareSave(old, at, drawSecret)
	s.versions = slices.Insert(s.versions, 0, &next)
	s.changes = slices.Insert(s.changes, 0, checkin.ProgramChange{At: at, Date: day, Fields: old.ChangedFields(&next), Note: &note})
	return nil
}

func (s *story) daysAgo(n int) days.Day {
	return max(days.Min, s.timeline.DayAt(s.now)-days.Day(n))
}

func (s *story) rulesAt(instant time.Time) *checkin.Program {
	for i, change := range s.changes {
		if !instant.Before(change.At) {
			return s.versions[i]
		}
	}
	return s.versions[len(s.changes)]
}

// down reports whether the app could not be reached at an instant.
func (s *story) down(instant time.Time) bool {
	outage := s.daysAgo(outageDaysAgo)
	return s.timeline.DayAt(instant) == outage && instant.Sub(s.timeline.Start(outage)) > 6*time.Hour
}

func firstRules() checkin.Program {
	p := checkin.NewProgram(checkin.DefaultProgram)
	p.Name, p.Sample = "Daily check-in", true
	// Analytics repeat each step for each partition, and the embedded engine's steps are slow.
	p.Partitions = 1
	p.Tags = []string{tagIOS, tagAndroid, tagWeb, tagSchemeA, tagSchemeB}
	p.Leaderboards = append(p.Leaderboards, checkin.ByWeekDays)
	p.GroupLeaderboards = []checkin.Ranking{checkin.ByCurrentStreak, checkin.ByWeekDays, checkin.ByPoints}
	p.HistoryLength = 30

	p.Cycle = []checkin.Reward{
		{Points: 5}, {Points: 5}, {Points: 10}, {Points: 10}, {Points: 15}, {Points: 20}, {Points: 50, Freezes: 1},
	}
	// Scheme A is the cycle alone, and scheme B adds a small surprise to each day.
	p.Bonuses = []checkin.Bonus{{Key: "surprise", Tag: new(tagSchemeB), Reward: &checkin.Reward{Points: 1, PointsUpTo: new(10)}}}
	p.Milestones = []checkin.Milestone{
		{Measure: checkin.MeasureStreak, Days: 3, Reward: checkin.Reward{Items: []checkin.Item{{Name: "Coupon", Quantity: 1}}}},
		{Measure: checkin.MeasureStreak, Days: 30, Repeats: true, Reward: checkin.Reward{Points: 200}},
		{Measure: checkin.MeasureMonthDays, Days: 20, Reward: checkin.Reward{Items: []checkin.Item{{Name: "Mobile data (MB)", Quantity: 500}}}},
		{Measure: checkin.MeasureTotalDays, Days: 100, Reward: checkin.Reward{Points: 500}},
	}
	p.Gifts = []checkin.Gift{
		{Key: "chest", Every: "HOUR_4", Reward: checkin.Reward{Points: 2}},
		{Key: "weekly", Every: checkin.Interval(days.UnitWeek), Reward: checkin.Reward{Points: 25}},
	}
	addShop(&p)
	p.MakeUp = checkin.MakeUpRules{WindowDays: 7, PerMonth: 3, Price: 20}
	p.MaxFreezes, p.FreezePrice = 2, new(100)
	return p
}
