package demo

import (
	"slices"
	"time"

	"daymark/checkin"
)

// The contests began long enough ago to have results on any date.
const (
	monthlyDaysAgo = 35
	leagueDaysAgo  = 15
)

func memberOfTheMonth() checkin.Contest {
	return checkin.Contest{
		Key: "monthly", Name: "Member of the month", Score: checkin.ScoreDays, Every: checkin.EveryMonth, Among: checkin.AmongGroup,
		Terms: checkin.Terms{Prizes: []checkin.ContestPrize{
			{ToRank: 1, Reward: checkin.Reward{Points: 300, Items: []checkin.Item{{Name: "Guild trophy", Quantity: 1}}}},
			{ToRank: 3, Reward: checkin.Reward{Points: 100}},
		}},
	}
}

func weeklyLeague() checkin.Contest {
	return checkin.Contest{
		Key: "league", Name: "Weekly league", Score: checkin.ScorePoints, Every: checkin.EveryWeek, Among: checkin.AmongLeague,
		Terms: checkin.Terms{
			Prizes: []checkin.ContestPrize{{ToRank: 1, Reward: checkin.Reward{Points: 50}}, {ToRank: 3, Reward: checkin.Reward{Points: 20}}},
			League: &checkin.League{Tiers: []string{"Bronze", "Silver", "Gold", "Diamond"}, Size: 30, Promote: 7, Demote: 5},
		},
	}
}

func adding(contest checkin.Contest) func(*checkin.Program, time.Time) error {
	return func(p *checkin.Program, _ time.Time) error {
		p.Contests = append(slices.Clip(p.Contests), contest)
		return nil
	}
}
