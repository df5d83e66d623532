// Package demo makes up a believable history. It plays each user's days through
// the real rules, so streaks, points and freezes all add up.
package demo

import (
	"context"
	"math/rand/v2"

	"daymark/internal/checkin"
	"daymark/store"
)

const (
	users = 2000
	days  = 180
)

// Fill makes the default program a sample that runs up to the store's present.
// The same instant always gives the same history.
func Fill(ctx context.Context, s *store.Store) error {
	program := sampleProgram()
	loader, err := s.Load(ctx, program)
	if err != nil {
		return err
	}
	for number := 1; number <= users; number++ {
		h := newHabit(number, rand.New(rand.NewPCG(1, uint64(number))))
		record, err := h.live(&program, s.Now(ctx))
		if err == nil && !record.CheckedIn.Empty() {
			err = loader.Add(ctx, h.userID, record)
		}
		if err != nil {
			return err
		}
	}
	return loader.Publish(ctx)
}

func sampleProgram() checkin.Program {
	p := checkin.NewProgram(checkin.DefaultProgram)
	p.Name, p.Sample = "Daily check-in", true
	// Analytics repeat each step for each partition, and the embedded engine's steps are slow.
	p.Partitions = 1
	p.Cycle = []checkin.Reward{
		{Points: 5}, {Points: 5}, {Points: 10}, {Points: 10}, {Points: 15}, {Points: 20}, {Points: 50, Freezes: 1},
	}
	p.Milestones = []checkin.Milestone{
		{Measure: checkin.MeasureStreak, Days: 3, Reward: checkin.Reward{Items: []checkin.Item{{Name: "Coupon", Quantity: 1}}}},
		{Measure: checkin.MeasureStreak, Days: 30, Repeats: true, Reward: checkin.Reward{Points: 200}},
		{Measure: checkin.MeasureMonthDays, Days: 20, Reward: checkin.Reward{Items: []checkin.Item{{Name: "Mobile data (MB)", Quantity: 500}}}},
		{Measure: checkin.MeasureTotalDays, Days: 100, Reward: checkin.Reward{Points: 500}},
	}
	p.Gifts = []checkin.Gift{
		{Key: "chest", Every: "HOUR_4", Reward: checkin.Reward{Points: 2}},
		{Key: "weekly", Every: checkin.Interval(checkin.UnitWeek), Reward: checkin.Reward{Points: 25}},
	}
	p.MakeUp = checkin.MakeUpRules{WindowDays: 7, PerMonth: 3, Price: 20}
	p.MaxFreezes, p.FreezePrice = 2, new(100)
	return p
}
