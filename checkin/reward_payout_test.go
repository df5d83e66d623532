package checkin_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

func pointsOf(reward *checkin.Reward) int {
	if reward == nil {
		return 0
	}
	return reward.Points
}

func TestWhatEachDayPays(t *testing.T) {
	steps := []checkin.Reward{{Points: 1}, {Points: 2}, {Points: 3}}
	milestone := func(measure checkin.Measure, days int, repeats bool) []checkin.Milestone {
		return []checkin.Milestone{{Measure: measure, Days: days, Repeats: repeats, Reward: checkin.Reward{Points: 9}}}
	}
	one := &checkin.Reward{Points: 1}
	// The check-ins are on Friday 26 June to Friday 3 July, but for the 28th.
	for name, test := range map[string]struct {
		rules func(*checkin.Program)
		want  []int
	}{
		"by the streak": {func(p *checkin.Program) { p.Cycle = steps }, []int{1, 2, 1, 2, 3, 1, 2}},
		"holding":       {func(p *checkin.Program) { p.Cycle, p.CycleHolds = steps, true }, []int{1, 2, 1, 2, 3, 3, 3}},
		"by the total":  {func(p *checkin.Program) { p.Cycle, p.CycleBy = steps, checkin.MeasureTotalDays }, []int{1, 2, 3, 1, 2, 3, 1}},
		"by the month":  {func(p *checkin.Program) { p.Cycle, p.CycleBy = steps, checkin.MeasureMonthDays }, []int{1, 2, 3, 1, 1, 2, 3}},
		"by weeks from Saturday": {func(p *checkin.Program) {
			p.Cycle, p.CycleBy, p.WeekStart = steps, checkin.MeasureWeekDays, days.Saturday
		}, []int{1, 1, 2, 3, 1, 2, 3}},
		"days of a week": {func(p *checkin.Program) { p.Milestones = milestone(checkin.MeasureWeekDays, 2, false) }, []int{0, 9, 0, 9, 0, 0, 0}},
		"each new record": {func(p *checkin.Program) {
			p.Milestones = milestone(checkin.MeasureLongestStreak, 2, true)
		}, []int{0, 9, 0, 0, 0, 9, 0}},
		"bonuses meet all their conditions": {func(p *checkin.Program) {
			p.Tags = []string{"vip"}
			p.Bonuses = []checkin.Bonus{
				{Key: "friday in July", From: new(date("07-01")), Weekdays: []days.Weekday{days.Friday}, Reward: one},
				{Key: "month's end", DaysOfMonth: []int{30, 31}, Reward: one},
				{Key: "opening", To: new(date("06-26")), Reward: one},
				{Key: "vip", Tag: new("vip"), Reward: one},
			}
		}, []int{1, 0, 0, 1, 0, 0, 1}},
		"each percent is of the step, rounded down": {func(p *checkin.Program) {
			p.Cycle, p.Bonuses = steps, []checkin.Bonus{{Key: "a", Percent: 50}, {Key: "b", Percent: 50}}
		}, []int{1, 4, 1, 4, 5, 1, 4}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, test.rules)
			var paid []int
			for _, day := range []string{"06-26", "06-27", "06-29", "06-30", "07-01", "07-02", "07-03"} {
				before := s.at(day).read()
				upcoming, err := before.UpcomingRewards(1)
				require.NoError(t, err)
				reward := s.checkIn().Reward
				paid = append(paid, pointsOf(reward))
				assert.Equal(t, []checkin.DayReward{{Date: date(day), Reward: reward}}, upcoming)
				assert.Equal(t, before.CycleStep(), s.read().CycleStep(), "checking in leaves today's step")
			}
			assert.Equal(t, test.want, paid)
		})
	}
}

func TestDraws(t *testing.T) {
	const faces, users, days = 10, 100, 100
	die := checkin.Reward{Points: 1, PointsUpTo: new(faces)}
	program := checkin.NewProgram("test")
	program.Cycle = []checkin.Reward{die}
	program.PrepareSave(nil, instant("06-01"), "one secret")
	other := program
	other.DrawSecret = "another"
	draw := func(p *checkin.Program, user, day int) int {
		u, err := checkin.NewUser(fmt.Sprint(user), checkin.Record{}, p, instant("06-01").AddDate(0, 0, day))
		require.NoError(t, err)
		reward := u.CheckIn().Reward
		require.Nil(t, reward.PointsUpTo)
		return reward.Points
	}

	counts, alike := map[int]int{}, map[string]int{}
	for user := range users {
		for day := range days {
			points := draw(&program, user, day)
			counts[points]++
			for name, second := range map[string]int{
				"user": draw(&program, user+1, day), "day": draw(&program, user, day+1), "secret": draw(&other, user, day),
			} {
				if second == points {
					alike[name]++
				}
			}
		}
	}
	// Each count has a standard deviation of 30.
	const expected, tolerance = users * days / faces, 120
	require.Len(t, counts, faces)
	for points := 1; points <= faces; points++ {
		assert.InDelta(t, expected, counts[points], tolerance, "%d points", points)
	}
	for _, name := range []string{"user", "day", "secret"} {
		assert.InDelta(t, expected, alike[name], tolerance, "another %s agrees only by chance", name)
	}
}

func TestADrawIsFixedByItsPlaceAndOccasion(t *testing.T) {
	lottery := checkin.Reward{PointsUpTo: new(1_000_000)}
	s := newStory(t, func(p *checkin.Program) {
		p.Cycle, p.Bonuses = []checkin.Reward{lottery}, []checkin.Bonus{{Key: "double", Percent: 100}}
		p.Gifts = []checkin.Gift{{Key: "a", Every: "HOUR_1", Reward: lottery}, {Key: "b", Every: "HOUR_1", Reward: lottery}}
	})
	first := s.at("06-01").checkIn().Reward.Points
	assert.Zero(t, first%2, "percent applies to the drawn points")
	assert.Equal(t, -first, s.undo("06-01").Reward.Points)
	s.edit(func(p *checkin.Program) { p.Name = "Saved again" })
	assert.Equal(t, first, s.at("06-01 09:00").checkIn().Reward.Points)

	s.claim("a")
	s.claim("b")
	s.at("06-01 10:00").claim("a")
	drawn := map[int]bool{first / 2: true}
	for _, event := range s.eventsOf(checkin.EventClaimed) {
		drawn[event.Reward.Points] = true
	}
	assert.Len(t, drawn, 4)
}

func TestAPreviewGivesTheLeastAndTheMost(t *testing.T) {
	p := checkin.NewProgram("draft")
	p.Tags, p.MaxFreezes, p.OpensOn, p.ClosesOn = []string{"vip"}, 1, new(date("06-02")), new(date("06-04"))
	p.Cycle = []checkin.Reward{{Points: 1, Freezes: 1}, {PointsUpTo: new(5)}}
	p.Bonuses = []checkin.Bonus{{Key: "vip", Tag: new("vip"), Percent: 100}}

	preview, err := p.PreviewRewards(date("06-01"), 5, []string{"vip"})
	require.NoError(t, err)
	none := []checkin.Item{}
	assert.Equal(t, []checkin.DayReward{
		{Date: date("06-01")},
		{Date: date("06-02"), Reward: &checkin.Reward{Points: 2, Freezes: 1, Items: none}},
		{Date: date("06-03"), Reward: &checkin.Reward{PointsUpTo: new(10), Items: none}},
		{Date: date("06-04"), Reward: &checkin.Reward{Points: 2, Items: none}},
		{Date: date("06-05")},
	}, preview)

	_, err = p.PreviewRewards(date("06-01"), 5, []string{"gold"})
	assert.ErrorContains(t, err, `tags[0]: "gold" is not one of the tags`)
}

func TestALongestStreakThatJumpsPaysEveryMultipleThatItPasses(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) {
		p.Milestones = []checkin.Milestone{{Measure: checkin.MeasureLongestStreak, Days: 2, Repeats: true, Reward: checkin.Reward{Points: 1}}}
	})
	s.checkInDaily("06-01", "111101111")
	assert.Equal(t, 2, s.makeUp("06-05", true).Reward.Points)
	assert.Equal(t, 4, s.read().Points, "as much as nine days in a row would have paid")
}

func TestInACycleByDaysAMakeUpEarnsTheSameCardsInAnyOrder(t *testing.T) {
	card := checkin.Reward{MakeUpCards: 1}
	for name, test := range map[string]struct {
		cycle []checkin.Reward
		holds bool
		want  int
	}{
		"a card on the third day":   {[]checkin.Reward{{}, {}, card, {}}, false, 1},
		"and no more after it":      {[]checkin.Reward{{}, {}, card, {}}, true, 1},
		"a card every day":          {[]checkin.Reward{card}, false, 3},
		"every day from the second": {[]checkin.Reward{{}, card}, true, 2},
	} {
		for _, late := range []bool{false, true} {
			s := newStory(t, func(p *checkin.Program) {
				p.CycleBy, p.Cycle, p.CycleHolds, p.MakeUp.PaysCycle = checkin.MeasureMonthDays, test.cycle, test.holds, true
			})
			if s.checkInDaily("06-01", "1100"); late {
				s.checkIn()
			}
			s.makeUp("06-03", true)
			s.checkIn()
			assert.Equal(t, test.want, s.read().MakeUpCards, "%s, late: %v", name, late)
		}
	}
}
