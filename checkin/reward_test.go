package checkin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/testing/naive"
)

func TestMilestonesReachedByAMakeUp(t *testing.T) {
	const streak, total, month = checkin.MeasureStreak, checkin.MeasureTotalDays, checkin.MeasureMonthDays
	for _, test := range []struct {
		name          string
		measure       checkin.Measure
		days          int
		repeats, paid bool
	}{
		{"both runs had reached it", streak, 2, false, false},
		{"one run had reached it", streak, 4, false, false},
		{"the join jumps past it", streak, 5, false, true},
		{"the join lands on it", streak, 7, false, true},
		{"the join falls short", streak, 8, false, false},
		{"the runs held every multiple", streak, 2, true, false},
		{"the join holds one more multiple", streak, 3, true, true},
		{"every day", streak, 1, true, true},
		{"the total", total, 7, false, true},
		{"a total that is past", total, 6, false, false},
		{"the filled day's month", month, 5, false, true},
		{"not this month", month, 3, false, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newStory(t, nil)
			s.checkInDaily("04-26", "1111011")
			s.program.Milestones = []checkin.Milestone{
				{Measure: test.measure, Days: test.days, Repeats: test.repeats, Reward: checkin.Reward{Points: 10}},
			}
			answer := s.makeUp("04-30", true)
			assert.Equal(t, test.paid, answer.Reward != nil)
			assert.Equal(t, test.paid, len(answer.Milestones) == 1)
		})
	}
}

func TestAMakeUpForfeitsItsCycleStep(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) {
		p.Cycle = []checkin.Reward{{Points: 1}, {Points: 10}, {Points: 100}}
	})
	s.checkInDaily("05-01", "100")
	assert.Nil(t, s.makeUp("05-02", true).Reward)
	s.checkInDaily("05-03", "11")
	assert.Equal(t, 1+100+1, s.read().Points)
}

func TestMakeUpRefusalsComeInOrder(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.MakeUp = checkin.MakeUpRules{WindowDays: 3, PerMonth: 1, Price: 5} })
	s.checkInDaily("05-25", "1000001")
	for _, day := range []string{"05-24", "05-25", "05-31", "06-01"} {
		assert.Equal(t, checkin.StatusDayNotMissed, s.makeUp(day, true).Status, day)
	}
	assert.Equal(t, checkin.StatusOutsideWindow, s.makeUp("05-27", false).Status)
	assert.Equal(t, checkin.StatusNotEnoughPoints, s.makeUp("05-28", false).Status)
	s.adjust(5, 0)
	assert.Equal(t, checkin.StatusMadeUp, s.makeUp("05-28", false).Status)
	assert.Equal(t, checkin.StatusQuotaUsed, s.makeUp("05-30", false).Status)
	assert.Equal(t, checkin.StatusMadeUp, s.makeUp("05-26", true).Status)
	assert.Equal(t, checkin.StatusNotEnoughPoints, s.at("06-01").makeUp("05-30", false).Status, "June has its own quota")
	assert.Equal(t, "1m0m001?", s.states("05-25"))
}

func TestAmountsNeverWrap(t *testing.T) {
	const billion = 1_000_000_000
	big := checkin.Reward{Points: billion, Items: []checkin.Item{{Name: "MB", Quantity: billion}}}
	s := newStory(t, func(p *checkin.Program) {
		milestone := checkin.Milestone{Measure: checkin.MeasureTotalDays, Days: 1, Reward: big}
		p.Cycle, p.Milestones = []checkin.Reward{big}, []checkin.Milestone{milestone, milestone}
	})
	assert.Equal(t, &checkin.Reward{
		Points: checkin.MaxBalance, Items: []checkin.Item{{Name: "MB", Quantity: checkin.MaxBalance}, {Name: "MB", Quantity: 3*billion - checkin.MaxBalance}},
	}, s.at("05-01").checkIn().Reward)

	_, err := s.user().Adjust(checkin.Adjustment{Points: 1})
	assert.ErrorContains(t, err, "points: ")

	s.adjust(-7, 0)
	assert.Equal(t, 7, s.at("05-02").checkIn().Reward.Points)
	assert.Equal(t, checkin.MaxBalance, s.read().PointsEarned)
}

func TestBalanceRefusalsComeInOrder(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.MaxFreezes = 1 }).at("05-01")
	buy := func() checkin.Status { return s.Do(naive.Action{Mutation: naive.BuyFreeze}).Status }
	s.adjust(0, 1)
	assert.Equal(t, checkin.StatusNotForSale, buy())
	s.program.FreezePrice = new(10)
	assert.Equal(t, checkin.StatusNotEnoughPoints, buy())
	s.adjust(10, 0)
	assert.Equal(t, checkin.StatusFreezesOutOfRange, buy())
	assert.Equal(t, checkin.StatusFreezesOutOfRange, s.adjust(-10, -2))
	s.adjust(0, -1)
	assert.Equal(t, checkin.StatusAdjusted, buy())
	assert.Equal(t, []int{0, 1}, []int{s.read().Points, s.read().Freezes})
}

func TestGiftIntervals(t *testing.T) {
	for _, test := range []struct {
		every           checkin.Interval
		zone            string
		startHour       int
		claimedAt, next string
	}{
		{"HOUR_1", "Asia/Kathmandu", 0, "05-01 10:00", "05-01 10:15"},
		{"HOUR_1", "America/New_York", 0, "11-01 05:30", "11-01 07:00"},
		{"HOUR_2", "America/New_York", 0, "03-08 06:30", "03-08 07:00"},
		{"HOUR_8", "UTC", 5, "05-01 04:59", "05-01 05:00"},
		{"HOUR_8", "UTC", 5, "05-01 05:00", "05-01 13:00"},
		{"HOUR_12", "America/New_York", 0, "03-08 06:00", "03-08 16:00"},
		{"DAY", "Asia/Shanghai", 4, "05-01 19:59", "05-01 20:00"},
		{"WEEK", "UTC", 4, "05-04 03:00", "05-04 04:00"},
		{"WEEK", "UTC", 0, "05-04", "05-11"},
		{"MONTH", "Europe/Paris", 0, "03-01", "03-31 22:00"},
	} {
		t.Run(string(test.every)+" in "+test.zone, func(t *testing.T) {
			s := newStory(t, func(p *checkin.Program) {
				p.TimeZone, p.DayStartHour, p.Gifts = test.zone, test.startHour, []checkin.Gift{{Key: "box", Every: test.every}}
			})
			require.Equal(t, checkin.StatusClaimed, s.at(test.claimedAt).claim("box"))
			assert.Equal(t, new(instant(test.next)), s.nextClaimAt("box"))
			s.now = instant(test.next).Add(-1)
			assert.Equal(t, checkin.StatusAlreadyClaimed, s.claim("box"))
			assert.Equal(t, checkin.StatusClaimed, s.at(test.next).claim("box"))
			assert.Zero(t, s.read().TotalDays())
		})
	}
}

func TestAClaimOutlivesChangesToItsGift(t *testing.T) {
	box, bag := checkin.Gift{Key: "box", Every: "WEEK"}, checkin.Gift{Key: "bag", Every: "DAY"}
	s := newStory(t, func(p *checkin.Program) { p.Gifts = []checkin.Gift{box} })
	s.at("05-04").claim("box")

	s.program.Gifts = []checkin.Gift{bag}
	s.claim("bag")
	_, err := s.user().Claim(checkin.Order{Gift: "box"}, nil)
	assert.Equal(t, fault.NotFound, fault.CodeOf(err))

	s.program.Gifts = []checkin.Gift{{Key: "box", Every: "HOUR_1"}}
	assert.Equal(t, checkin.StatusAlreadyClaimed, s.at("05-10").claim("box"))
	s.at("05-11").claim("box")
	assert.Len(t, s.read().Claims, 1, "an ended claim of a withdrawn gift is dropped")
}
