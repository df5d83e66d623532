package checkin_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"daymark/checkin"
)

func fiveADay(p *checkin.Program) { p.LateDays, p.Cycle = 7, []checkin.Reward{{Points: 5}} }

func (s *story) undoKeeping(day string) checkin.Outcome {
	return s.try(func(u *checkin.User) (checkin.Outcome, error) { return u.UndoDay(date(day), true), nil })
}

// rememberedBytes returns how much of the stored record is about payments.
func (s *story) rememberedBytes() int {
	bare := s.user().Record
	bare.Paid, bare.KnownFrom, bare.Undone = checkin.Payments{}, 0, nil
	return len(s.stored) - len(bare.Encode())
}

func TestRememberedPaymentsAreSmall(t *testing.T) {
	for _, most := range []int{50, 2000, 250_000} {
		for _, zone := range []string{"UTC", "Pacific/Auckland", "America/Los_Angeles"} {
			s := newStory(t, func(p *checkin.Program) {
				p.PointsExpireMonths = new(12)
				p.Cycle = []checkin.Reward{{Points: most / 10}, {Points: most / 2, PointsUpTo: &most}, {Points: most}}
			})
			s.at("01-01").move(zone)
			random, largest := rand.New(rand.NewPCG(1, 1)), 0
			for range 100 {
				s.now = s.read().DayEndsAt().Add(time.Duration(random.IntN(23)) * time.Hour)
				s.checkIn()
				largest = max(largest, s.rememberedBytes())
			}
			t.Log(largest, "bytes for steps of up to", most, "in", zone)
			assert.Len(t, s.user().Paid.Days, 36)
			assert.LessOrEqual(t, largest, 150)
		}
	}
}

func TestAProgramWithNoRewardsRemembersNoPayments(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.RestDaysPerWeek = 4 })
	s.checkInDaily("01-05", strings.Repeat("1010100", 20))
	s.excuseEveryone("05-12", "05-12", true)
	assert.Equal(t, checkin.StatusUndone, s.undo("01-05").Status)
	assert.Zero(t, s.rememberedBytes())
	assert.Zero(t, s.user().Spared)
}

func TestAPaymentIsKnownFor35Days(t *testing.T) {
	s := newStory(t, fiveADay)
	s.checkInDaily("06-01", "110")
	s.at("07-07").edit(func(p *checkin.Program) { p.Cycle = nil })
	assert.Equal(t, checkin.Outcome{Status: checkin.StatusPaymentUnknown, Date: date("06-01")}, s.undo("06-01"))
	assert.Equal(t, -5, s.undo("06-02").Reward.Points)
	assert.Equal(t, checkin.Outcome{Status: checkin.StatusUndone, Date: date("06-01")}, s.undoKeeping("06-01"))
	assert.Equal(t, 5, s.read().Points)
}

func TestAnOldDayThatIsMadeUpNowIsKnown(t *testing.T) {
	s := newStory(t, fiveADay)
	s.checkInDaily("06-01", "101")
	s.at("09-01").makeUp("06-02", true)
	assert.Equal(t, checkin.StatusUndone, s.undo("06-02").Status)
}

func TestNothingIsKnownOfThePaymentsOfAnEarlierRelease(t *testing.T) {
	for want, rules := range map[checkin.Status]func(*checkin.Program){checkin.StatusPaymentUnknown: fiveADay, checkin.StatusUndone: nil} {
		s := newStory(t, rules)
		s.stored = goldenBytes(t, 1)["plain"]
		s.at("05-11").checkIn()
		s.take(checkin.Past{Entries: []checkin.Entry{checkin.EntryOn(date("05-05"))}})
		assert.Equal(t, want, s.undo("05-10").Status)
		assert.Equal(t, checkin.StatusUndone, s.undo("05-11").Status)
		assert.Equal(t, checkin.StatusUndone, s.undo("05-05").Status, "an imported day paid nothing")
		assert.Equal(t, rules == nil, s.rememberedBytes() == 0)
	}
}

func TestWhatAnUndoLetsAUserKeepIsNotPaidTwice(t *testing.T) {
	for _, measure := range []checkin.Measure{"STREAK", "TOTAL_DAYS"} {
		s := newStory(t, fiveADay)
		s.edit(func(p *checkin.Program) {
			p.Milestones = []checkin.Milestone{{Measure: measure, Days: 3, Reward: checkin.Reward{Points: 100}}}
		})
		s.checkInDaily("06-01", "111")
		s.undoKeeping("06-03")
		s.at("06-04 12:00").checkIn()
		assert.Nil(t, s.visit("06-03 12:00", 0).Reward)
		assert.Equal(t, 120, s.read().Points, measure)
	}
}

func TestCountingAnUndoneDayAgainPaysWhatWasTaken(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.MaxFreezes, p.Cycle = 1, []checkin.Reward{{Points: 5, Freezes: 1}} })
	s.checkInDaily("06-01", "1")
	s.adjust(0, -1)
	s.undo("06-01")
	s.edit(func(p *checkin.Program) { p.Cycle = []checkin.Reward{{Points: 200, Freezes: 1}} })
	assert.Equal(t, &checkin.Reward{Points: 5, Items: []checkin.Item{}}, s.checkIn().Reward)
}

func TestUndoingInACycleByDaysTakesTheLastStep(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) {
		p.CycleBy, p.Cycle = checkin.MeasureMonthDays, []checkin.Reward{{Points: 1}, {Points: 10}, {Points: 100}}
	})
	s.checkInDaily("06-28", "1111")
	assert.Equal(t, -100, s.undo("06-28").Reward.Points, "July's step is not June's last")
	assert.Equal(t, -10, s.undo("06-30").Reward.Points)
	assert.Equal(t, -1, s.undo("06-29").Reward.Points)
}

func TestADayThatMovesKeepsItsDraw(t *testing.T) {
	lottery := checkin.Reward{Points: 1, PointsUpTo: new(1_000_000)}
	s := newStory(t, func(p *checkin.Program) { p.Cycle = []checkin.Reward{lottery, lottery, lottery, lottery, {Points: 7}} })
	s.checkInDaily("06-01", "10101")
	drawn := s.eventsOf(checkin.EventCheckedIn)[2].Reward.Points
	assert.Nil(t, s.makeUp("06-04", true).Reward)
	assert.Equal(t, 7-drawn, s.makeUp("06-02", true).Reward.Points)
}

func TestAFreezeThatMovesToAnotherDayIsNotPaidAgain(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.MaxFreezes, p.Cycle = 5, []checkin.Reward{{}, {}, {Freezes: 1}} })
	s.checkInDaily("06-01", "10111")
	s.adjust(0, -1)
	assert.Nil(t, s.makeUp("06-02", true).Reward)
}
