package checkin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"daymark/checkin"
	"daymark/checkin/days"
)

func TestRepair(t *testing.T) {
	const madeUp = checkin.StatusMadeUp
	for _, test := range []struct {
		name          string
		rules         func(*checkin.Program)
		points, cards int
		checkIns      string
		offer         *checkin.RepairOffer
		states        string
		pointsLeft    int
	}{
		{name: "one run needs none", checkIns: "1110", states: "111?"},
		{name: "nor does a new user", checkIns: "00", states: "-?"},
		{
			name: "joins the last two runs only", points: 25, checkIns: "1011001",
			offer: &checkin.RepairOffer{From: date("06-05"), Days: 2, Streak: 5, Price: 20, Status: madeUp}, states: "1011mm1", pointsLeft: 5,
		},
		{
			name: "reaches across a run of no length", points: 20, checkIns: "111100000",
			rules: func(p *checkin.Program) { p.RestDays = weekend },
			offer: &checkin.RepairOffer{From: date("06-05"), Days: 2, Streak: 6, Price: 20, Status: madeUp}, states: "1111meem?",
		},
		{
			name: "takes cards first, outside the quota", points: 20, cards: 2, checkIns: "100000",
			offer: &checkin.RepairOffer{From: date("06-02"), Days: 4, Streak: 5, Price: 20, Status: madeUp}, states: "1mmmm?",
		},
		{
			name: "is all or nothing", points: 99, checkIns: "10000",
			offer: &checkin.RepairOffer{From: date("06-02"), Days: 3, Streak: 4, Price: 30, Status: checkin.StatusQuotaUsed}, states: "1000?", pointsLeft: 99,
		},
		{
			name: "needs the window, cards or not", cards: 9, checkIns: "1000000",
			offer: &checkin.RepairOffer{From: date("06-02"), Days: 5, Streak: 6, Status: checkin.StatusOutsideWindow}, states: "100000?",
		},
		{
			name: "cannot buy a day with the reward of the one before", points: 10, checkIns: "1000",
			rules: func(p *checkin.Program) {
				p.Milestones = []checkin.Milestone{{Measure: checkin.MeasureStreak, Days: 2, Reward: checkin.Reward{Points: 50, MakeUpCards: 1}}}
			},
			offer: &checkin.RepairOffer{From: date("06-02"), Days: 2, Streak: 3, Price: 20, Status: checkin.StatusNotEnoughPoints}, states: "100?", pointsLeft: 10,
		},
		{
			name: "ends with the program", points: 10, checkIns: "100",
			rules: func(p *checkin.Program) { p.ClosesOn = new(date("06-02")) },
			offer: &checkin.RepairOffer{From: date("06-02"), Days: 1, Streak: 2, Price: 10, Status: checkin.StatusClosed}, states: "10?", pointsLeft: 10,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newStory(t, test.rules)
			s.edit(func(p *checkin.Program) { p.MakeUp = checkin.MakeUpRules{WindowDays: 4, PerMonth: 2, Price: 10} })
			s.at("06-01").give(checkin.Adjustment{Points: test.points, MakeUpCards: test.cards})
			s.checkInDaily("06-01", test.checkIns)
			assert.Equal(t, test.offer, s.read().RepairOffer())

			want := checkin.StatusDayNotMissed
			if test.offer != nil {
				want = test.offer.Status
			}
			s.write(func(u *checkin.User) { assert.Equal(t, want, u.RepairStreak(checkin.MakeUpTerms{}).Status) })
			assert.Equal(t, test.states, s.states("06-01"))
			assert.Equal(t, test.pointsLeft, s.read().Points)
			if want == madeUp {
				assert.Equal(t, test.offer.Streak, s.read().Streak(days.UnitDay).Current)
			}
		})
	}
}

func TestMakeUpCards(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) {
		p.MakeUp = checkin.MakeUpRules{WindowDays: 7, PaysCycle: true, BeforeStart: true}
		p.Cycle = []checkin.Reward{{Points: 1, MakeUpCards: 600}}
	})
	assert.Equal(t, checkin.StatusDayNotMissed, s.at("06-01").makeUp("05-31", true).Status, "beforeStart needs a check-in")
	s.checkInDaily("06-01", "1001")
	assert.Equal(t, 1000, s.read().MakeUpCards)

	assert.Equal(t, &checkin.Reward{Points: 1, Items: []checkin.Item{}}, s.makeUp("06-02", true).Reward)
	assert.Equal(t, 1000, s.read().MakeUpCards, "a free make-up uses none")
	assert.Equal(t, checkin.StatusMadeUp, s.makeUp("06-03", false).Status)
	assert.Equal(t, 999, s.read().MakeUpCards, "and no make-up pays one")

	spent := s.eventsOf(checkin.EventBalanceAdjusted)
	assert.Equal(t, []any{1, -1, checkin.ReasonMakeUp}, []any{len(spent), spent[0].Reward.MakeUpCards, *spent[0].Reason})
	assert.Equal(t, checkin.StatusNotEnoughCards, s.give(checkin.Adjustment{Points: 1, MakeUpCards: -1000}))
}

func TestMaxPriceCoversThePointsThatAMakeUpTakesBack(t *testing.T) {
	for name, call := range map[string]func(*checkin.User, checkin.MakeUpTerms) checkin.Outcome{
		"a repair": (*checkin.User).RepairStreak,
		"a make-up": func(u *checkin.User, terms checkin.MakeUpTerms) checkin.Outcome {
			return u.MakeUp(date("06-04"), terms)
		},
	} {
		s := newStory(t, func(p *checkin.Program) {
			p.MakeUp = checkin.MakeUpRules{WindowDays: 7, PerMonth: 1, Price: 30}
			p.Milestones = []checkin.Milestone{{Measure: checkin.MeasureStreak, Days: 3, Reward: checkin.Reward{Points: 100}}}
		})
		buy := func(maxPrice int) checkin.Status {
			return s.try(func(u *checkin.User) (checkin.Outcome, error) {
				return call(u, checkin.MakeUpTerms{MaxPrice: &maxPrice}), nil
			}).Status
		}
		s.checkInDaily("06-01", "111011")
		assert.Nil(t, s.read().RepairOffer().Reward, name)
		s.checkInDaily("06-07", "1")
		assert.Equal(t, checkin.StatusOfferChanged, buy(30), name)
		assert.Equal(t, checkin.StatusOfferChanged, buy(129), name)
		assert.Equal(t, checkin.StatusMadeUp, buy(130), name)
		assert.Equal(t, 70, s.read().Points, name)
	}
}
