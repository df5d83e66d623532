package checkin_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
)

func TestAGiftThatCanNeverWorkIsRefused(t *testing.T) {
	points := func(n int) *checkin.Reward { return &checkin.Reward{Points: n} }
	type prizes = []checkin.GiftPrize
	for name, test := range map[string]struct {
		gift checkin.Gift
		// field is empty for a gift that is sound.
		field string
	}{
		"no price":                 {checkin.Gift{Reward: *points(1)}, "price"},
		"it mints":                 {checkin.Gift{Price: 10, Reward: *points(10)}, "price"},
		"it nearly mints":          {checkin.Gift{Price: 10, Reward: checkin.Reward{PointsUpTo: new(19)}}, ""},
		"its draw mints":           {checkin.Gift{Price: 10, Reward: checkin.Reward{PointsUpTo: new(20)}}, "price"},
		"a rare jackpot":           {checkin.Gift{Price: 10, Prizes: prizes{{Key: "a", Weight: 10}, {Key: "b", Weight: 1, Reward: points(100)}}}, ""},
		"a jackpot and a reward":   {checkin.Gift{Price: 10, Reward: *points(1), Prizes: prizes{{Key: "a", Weight: 10}, {Key: "b", Weight: 1, Reward: points(100)}}}, "price"},
		"the blanks can run out":   {checkin.Gift{Price: 10, Prizes: prizes{{Key: "a", Weight: 99, Stock: new(5)}, {Key: "b", Weight: 1, Reward: points(10)}}}, "price"},
		"only small prizes":        {checkin.Gift{Price: 10, Prizes: prizes{{Key: "a", Weight: 1, Stock: new(5), Reward: points(9)}}}, ""},
		"only blanks":              {checkin.Gift{Price: 10, Prizes: prizes{{Key: "a", Weight: 1}}}, "prizes"},
		"nothing for the price":    {checkin.Gift{Price: 10}, "reward"},
		"freezes that cannot fit":  {checkin.Gift{Price: 10, Reward: checkin.Reward{Freezes: 3}}, "reward.freezes"},
		"no weight":                {checkin.Gift{Price: 10, Prizes: prizes{{Key: "a", Reward: points(1)}}}, "prizes[0].weight"},
		"two prizes under one key": {checkin.Gift{Price: 10, Prizes: prizes{{Key: "a", Weight: 1}, {Key: "a", Weight: 1}}}, "prizes[1].key"},
		"a stock below zero":       {checkin.Gift{Price: 10, Reward: *points(1), Stock: new(-1)}, "stock"},
	} {
		p := checkin.NewProgram("shop")
		test.gift.Key, test.gift.Every = "g", checkin.AnyTime
		p.MaxFreezes, p.Gifts = 2, []checkin.Gift{test.gift}
		if test.field == "" {
			assert.NoError(t, p.Check(), name)
		} else {
			assert.ErrorContains(t, p.Check(), "gifts[0]."+test.field+":", name)
		}
	}
}

func wheel(every checkin.Interval) func(*checkin.Program) {
	return func(p *checkin.Program) {
		p.Gifts = []checkin.Gift{{Key: "wheel", Every: every, Price: 2, Reward: checkin.Reward{Points: 1}, Prizes: []checkin.GiftPrize{
			{Key: "a", Weight: 1}, {Key: "b", Weight: 3}, {Key: "c", Weight: 6, Stock: new(1)},
		}}}
	}
}

func TestDrawsFollowTheWeightsOfThePrizesThatAreLeft(t *testing.T) {
	s := newStory(t, wheel("DAY")).at("06-01")
	reordered := s.program
	reordered.Gifts = slices.Clone(reordered.Gifts)
	reordered.Gifts[0].Prizes = slices.Clone(reordered.Gifts[0].Prizes)
	slices.Reverse(reordered.Gifts[0].Prizes)
	draw := func(p *checkin.Program, user int, gone checkin.Gone) string {
		u, err := checkin.NewUser(fmt.Sprint(user), checkin.Record{Points: 2}, p, s.now)
		require.NoError(t, err)
		outcome, err := u.Claim(checkin.Order{Gift: "wheel"}, gone)
		require.NoError(t, err)
		return *outcome.Prize
	}

	all, withoutC := map[string]float64{}, map[string]float64{}
	for user := range 4000 {
		first, second := draw(&s.program, user, checkin.Gone{}), draw(&s.program, user, checkin.Gone{{Gift: "wheel", Prize: "c"}: 1})
		all[first]++
		withoutC[second]++
		require.Equal(t, first, draw(&reordered, user, checkin.Gone{}))
		require.True(t, first == "c" || first == second, "a draw stays the same while its prize lasts")
	}
	assert.InDeltaMapValues(t, map[string]float64{"a": 400, "b": 1200, "c": 2400}, all, 100)
	assert.InDeltaMapValues(t, map[string]float64{"a": 1000, "b": 3000}, withoutC, 100)
}

func TestEachPurchaseDrawsAgainButARefusalDoesNot(t *testing.T) {
	spins := func(refusals int) (prizes []string) {
		s := newStory(t, wheel(checkin.AnyTime)).at("06-01")
		s.adjust(200, 0)
		spin := func(maxPrice int) checkin.Outcome {
			return s.try(func(u *checkin.User) (checkin.Outcome, error) {
				return u.Claim(checkin.Order{Gift: "wheel", Keyed: true, MaxPrice: &maxPrice}, checkin.Gone{})
			})
		}
		for range 100 {
			for range refusals {
				require.Equal(t, checkin.StatusOfferChanged, spin(1).Status)
			}
			prizes = append(prizes, *spin(2).Prize)
		}
		return prizes
	}
	assert.Subset(t, spins(0), []string{"a", "b", "c"})
	assert.Equal(t, spins(0), spins(1))
}

func TestAUserWhoIsErasedAndComesBackDrawsAnew(t *testing.T) {
	for _, every := range []checkin.Interval{checkin.AnyTime, checkin.Once, "DAY"} {
		s, prizes := newStory(t, wheel(every)).at("06-01"), map[string]bool{}
		for range 60 {
			s.now = s.now.Add(time.Second)
			s.adjust(2, 0)
			spin := func(u *checkin.User) (checkin.Outcome, error) {
				return u.Claim(checkin.Order{Gift: "wheel", Keyed: true}, checkin.Gone{})
			}
			lost, err := spin(s.user())
			require.NoError(t, err)
			s.now = s.now.Add(time.Second)
			require.Equal(t, lost, s.try(spin), "a retry draws the same")
			prizes[*lost.Prize] = true
			s.write((*checkin.User).Erase)
		}
		assert.Len(t, prizes, 3, every)
	}
}
