package checkin_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
)

// BenchmarkCheckIn measures the rules' share of one write: decode the record,
// check in, score it on every board before and after, and encode it.
func BenchmarkCheckIn(b *testing.B) {
	program := checkin.NewProgram("bench")
	program.TimeZone, program.MaxFreezes = "America/New_York", 2
	program.Cycle = []checkin.Reward{{Points: 1}, {Points: 2}, {Points: 3}, {Points: 5, Freezes: 1}}
	program.Milestones = []checkin.Milestone{
		{Measure: checkin.MeasureStreak, Days: 7, Repeats: true, Reward: checkin.Reward{Points: 10}},
		{Measure: checkin.MeasureStreak, Days: 100, Reward: checkin.Reward{Points: 100}},
		{Measure: checkin.MeasureTotalDays, Days: 365, Reward: checkin.Reward{Points: 100}},
		{Measure: checkin.MeasureMonthDays, Days: 20, Reward: checkin.Reward{Points: 20}},
	}
	now := time.Date(2026, time.June, 15, 15, 0, 0, 0, time.UTC)
	today := program.Timeline().DayAt(now)
	var boards []checkin.Board
	for _, by := range program.Leaderboards {
		boards = append(boards, program.Boards(by, today)...)
	}

	for _, history := range []struct {
		name       string
		days, odds int
	}{
		{"a week", 7, 100},
		{"ten years unbroken", 3650, 100},
		{"ten years with gaps", 3650, 60},
	} {
		b.Run(history.name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 1))
			var record checkin.Record
			for ago := history.days; ago > 0; ago-- {
				user, err := checkin.NewUser("ann", record, &program, now.AddDate(0, 0, -ago))
				require.NoError(b, err)
				if random.IntN(100) < history.odds {
					user.CheckIn()
				} else if random.IntN(20) == 0 {
					user.MakeUp(user.Today-1, checkin.MakeUpTerms{Free: true})
				}
				if user.Changed {
					record = user.Record
				}
			}
			stored := record.Encode()

			b.ReportAllocs()
			for b.Loop() {
				before, _, _ := checkin.DecodeRecord(stored)
				user, _ := checkin.NewUser("ann", before, &program, now)
				user.CheckIn()
				for _, board := range boards {
					before.Score(board)
					user.Score(board)
				}
				user.Encode()
			}
			b.ReportMetric(float64(len(stored)), "record-bytes")
		})
	}
}
