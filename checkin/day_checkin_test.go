package checkin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

func TestALateCheckIn(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.LateDays, p.MaxFreezes = 3, 1 })
	s.at("06-01").adjust(0, 1)
	s.checkInDaily("06-01", "10000")
	s.makeUp("06-03", true)
	require.Equal(t, "1fm0?", s.states("06-01"))

	assert.Equal(t, checkin.StatusTooLate, s.visit("06-01 23:59:59", 0).Status)
	assert.Equal(t, checkin.StatusAlreadyCheckedIn, s.visit("06-03", 0).Status, "a made-up day stays one")

	s.adjust(0, 1)
	assert.Nil(t, s.visit("06-02", 0).Reward, "the freeze comes back only if there is room")
	s.visit("06-04 09:00", 0)
	assert.Equal(t, "11m1?", s.states("06-01"))
	assert.Equal(t, instant("06-04 09:00"), s.read().LastCheckInAt)
	assert.Empty(t, s.read().Arrivals, "it is not on the EARLIEST board")

	s.visit("06-05 01:00", 0)
	assert.Equal(t, s.now, s.read().LastCheckInAt, "an instant of today is as if left out")
	assert.Equal(t, 5, s.read().Streak(days.UnitDay).Current)
}

func TestALateCheckInCannotReachADateThatTravelSkipped(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.TimeZone, p.LateDays = "Pacific/Pago_Pago", 7 })
	s.at("06-01 20:00").checkIn()
	s.move("Pacific/Kiritimati")
	s.at("06-03 20:00").move("UTC")
	outcome := s.visit("06-02 10:00", 0)
	assert.Equal(t, checkin.Outcome{Status: checkin.StatusTooLate, Date: date("06-02")}, outcome)
}

func TestAGoal(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.DailyGoal, p.LateDays = new(20), 7 })
	week := func(first string) int {
		score, _ := s.user().Score(checkin.Board{By: checkin.ByWeekAmount, Day: date(first)})
		return score
	}
	progress := s.at("06-01 08:00").visit("", 19)
	assert.Equal(t, checkin.StatusProgressed, progress.Status)
	assert.Equal(t, instant("06-09"), progress.KeyUntil)
	assert.Empty(t, s.events)

	s.at("06-08 23:59").visit("", 3)
	assert.Equal(t, checkin.StatusCheckedIn, s.visit("06-01 09:00", 1).Status, "the day's amount lasts while it can be reached")
	assert.Equal(t, checkin.StatusAlreadyCheckedIn, s.visit("06-01 09:00", 5).Status)
	assert.Equal(t, checkin.StatusProgressed, s.visit("06-07", 2).Status)
	assert.Equal(t, []int{27, 3, 3}, []int{week("06-01"), week("06-08"), s.read().AmountToday()})

	s.undo("06-01")
	assert.Equal(t, 2, week("06-01"))
	s.at("06-14 23:59").visit("", 1)
	assert.Equal(t, 2, week("06-01"), "last week's board can still be read")
	s.at("06-15").visit("", 1)
	assert.Len(t, s.user().Amounts, 3)
}

func TestAmountsStopAtTheLargestInt(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.DailyGoal = new(1) })
	s.at("06-01").visit("", 1)
	s.at("06-02").write(func(u *checkin.User) {
		for range 2148 {
			_, err := u.CheckInWith(checkin.Visit{Amount: new(1_000_000), Keyed: true})
			require.NoError(t, err)
		}
	})
	week, _ := s.user().Score(checkin.Board{By: checkin.ByWeekAmount, Day: date("06-01")})
	assert.Equal(t, []int{checkin.MaxBalance, checkin.MaxBalance}, []int{s.read().AmountToday(), week})
}

func TestUndoingADay(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) {
		p.RestDays, p.MaxFreezes = weekend, 1
		p.Cycle = []checkin.Reward{{Points: 10, Freezes: 2, MakeUpCards: 1, Items: []checkin.Item{{Name: "coupon", Quantity: 2}}}}
	})
	s.checkInDaily("06-04", "111101")
	require.Equal(t, "1111f1", s.states("06-04"))
	s.adjust(-40, 0)

	assert.Equal(t, checkin.StatusDayNotCounted, s.undo("06-08").Status)
	assert.Equal(t, &checkin.Reward{Points: -10, MakeUpCards: -1, Items: []checkin.Item{{Name: "coupon", Quantity: -2}}},
		s.undo("06-06").Reward, "points that were spent are owed, and its freezes never fitted")
	assert.Equal(t, 40, s.read().PointsEarned)
	assert.Equal(t, 4, s.read().Streak(days.UnitDay).Current, "a rest day is excused again")

	s.undo("06-05")
	s.undo("06-09")
	assert.Equal(t, "10e1f?", s.states("06-04"))
	assert.Zero(t, s.read().LastCheckInAt)
	assert.Empty(t, s.read().Arrivals)

	s.makeUp("06-05", true)
	assert.Nil(t, s.undo("06-05").Reward, "a make-up paid no cycle step")
	s.makeUp("06-05", true)
	s.checkIn()
	seen := map[string]bool{}
	for _, event := range s.events {
		id := string(event.Type) + event.Occasion
		assert.False(t, event.Occasion != "" && seen[id], id)
		seen[id] = true
	}
}

func TestReminders(t *testing.T) {
	start := func(t *testing.T) *story {
		s := newStory(t, func(p *checkin.Program) {
			p.RemindHours, p.RestDays, p.MaxFreezes, p.ClosesOn = new(4), weekend, 5, new(date("06-09"))
		})
		s.at("06-04").adjust(0, 5)
		s.checkIn()
		require.Equal(t, instant("06-05 20:00"), s.user().RemindAt)
		return s
	}
	sweep := func(s *story, instants ...string) (sent []string) {
		for _, at := range instants {
			s.at(at).write((*checkin.User).Sweep)
		}
		for _, event := range s.eventsOf(checkin.EventStreakAtRisk) {
			sent = append(sent, event.At.Format("01-02 15:04"))
		}
		return sent
	}
	t.Run("come once on each open day that would cost something", func(t *testing.T) {
		s := start(t)
		assert.Equal(t, []string{"06-05 20:00", "06-08 23:00", "06-09 20:00"},
			sweep(s, "06-05 19:59", "06-05 20:00", "06-05 21:00", "06-06 21:00", "06-08 23:00", "06-09 20:00", "06-10 21:00"))
		assert.Zero(t, s.user().RemindAt)
	})
	t.Run("never after the day's end", func(t *testing.T) {
		s := start(t)
		assert.Empty(t, sweep(s, "06-06"))
		assert.Equal(t, instant("06-08 20:00"), s.user().RemindAt)
	})
	t.Run("never after the day's check-in, even one that is undone", func(t *testing.T) {
		s := start(t)
		s.at("06-05 20:30").checkIn()
		s.undo("06-05")
		assert.Empty(t, sweep(s, "06-05 21:00"))
	})
	t.Run("are not lost to a write that comes before the sweeper", func(t *testing.T) {
		s := start(t)
		s.at("06-05 20:30").adjust(1, 0)
		assert.Equal(t, []string{"06-05 21:00"}, sweep(s, "06-05 21:00"))
	})
	t.Run("stop when they are turned off", func(t *testing.T) {
		s := start(t)
		s.edit(func(p *checkin.Program) { p.RemindHours = nil })
		assert.Empty(t, sweep(s, "06-05 21:00"))
		assert.Zero(t, s.user().RemindAt)
	})
}
