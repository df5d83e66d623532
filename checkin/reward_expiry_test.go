package checkin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

// lots spells the user's points, and then each lot's last day and points.
func (s *story) lots() string {
	u := s.read()
	parts := []string{fmt.Sprint(u.Points)}
	for _, lot := range u.ExpiringPoints() {
		parts = append(parts, fmt.Sprintf("%s %d", lot.LastDay.String()[5:], lot.Points))
	}
	return strings.Join(parts, ", ")
}

func (s *story) expireAfter(months *int) {
	s.edit(func(p *checkin.Program) { p.PointsExpireMonths = months })
}

func TestChangingWhenPointsExpire(t *testing.T) {
	s := newStory(t, nil)
	s.at("01-10").adjust(100, 0)
	s.at("03-31").expireAfter(new(3))
	assert.Equal(t, "100, 06-30 100", s.at("05-05").lots(), "as if credited when expiry was turned on")

	s.expireAfter(new(0))
	s.adjust(10, 0)
	s.adjust(-3, 0)
	assert.Equal(t, "107, 05-31 7, 06-30 100", s.lots(), "a lot keeps its last day, and the soonest is spent")

	s.at("06-15").expireAfter(nil)
	assert.Equal(t, "100", s.at("08-01").lots(), "only what had expired by then is lost")
	s.expireAfter(new(1))
	assert.Equal(t, "100, 09-30 100", s.at("09-30 23:59").lots())
}

func TestPointsExpireInTheProgramsZone(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.TimeZone, p.DayStartHour, p.PointsExpireMonths = "Asia/Tokyo", 4, new(0) })
	s.at("06-01").move("Etc/GMT+12")
	s.adjust(10, 0)
	assert.Equal(t, "10, 06-30 10", s.at("06-30 18:59:59").lots())
	assert.Equal(t, "0", s.at("06-30 19:00").lots())
}

func TestTakingBackPointsThatExpire(t *testing.T) {
	start := func(months int) *story {
		s := newStory(t, func(p *checkin.Program) { p.Cycle, p.PointsExpireMonths = []checkin.Reward{{Points: 10}}, &months })
		s.checkInDaily("06-29", "11")
		return s
	}
	t.Run("it starts with the payment's own lot", func(t *testing.T) {
		s := start(1)
		s.checkInDaily("07-01", "11")
		s.undo("07-01")
		assert.Equal(t, "30, 07-31 20, 08-31 10", s.lots())
	})
	t.Run("what has expired is not taken again, and what was spent is owed", func(t *testing.T) {
		s := start(0)
		s.adjust(-6, 0)
		assert.Nil(t, s.at("07-02").undo("06-30").Reward)
		assert.Equal(t, -6, s.undo("06-29").Reward.Points)
		s.checkIn()
		assert.Equal(t, "4, 07-31 4", s.lots())
	})
	t.Run("nor is it when the day is counted again, and undone again", func(t *testing.T) {
		s := start(0)
		s.edit(func(p *checkin.Program) { p.MakeUp = checkin.MakeUpRules{WindowDays: 7, PerMonth: 3} })
		assert.Nil(t, s.at("07-02").undo("06-30").Reward)
		assert.Equal(t, checkin.StatusMadeUp, s.makeUp("06-30", true).Status)
		assert.Nil(t, s.undo("06-30").Reward)
		assert.Nil(t, s.undo("06-29").Reward)
		assert.Equal(t, "0", s.lots())
	})
}

func TestAPaymentKeepsItsLot(t *testing.T) {
	start := func(t *testing.T, months int, by checkin.Measure, cycle ...checkin.Reward) *story {
		return newStory(t, func(p *checkin.Program) {
			p.Cycle, p.CycleBy, p.PointsExpireMonths, p.LateDays = cycle, by, &months, 7
		})
	}
	ten := checkin.Reward{Points: 10}
	t.Run("when its step passes to another day", func(t *testing.T) {
		s := start(t, 0, checkin.MeasureTotalDays, ten)
		s.checkInDaily("06-30", "11")
		assert.Equal(t, -10, pointsOf(s.undo("06-30").Reward), "the last step is July's")
		assert.Nil(t, s.undo("07-01").Reward)
	})
	t.Run("when a late day moves its points to another day", func(t *testing.T) {
		s := start(t, 0, checkin.MeasureStreak, checkin.Reward{Points: 50}, checkin.Reward{})
		s.checkInDaily("06-28", "1011")
		s.at("07-01 13:00").makeUp("06-29", true)
		s.undo("06-28")
		s.undo("06-30")
		s.undo("07-01")
		assert.Equal(t, "0", s.lots())

		s = start(t, 0, checkin.MeasureStreak, checkin.Reward{Points: 50}, checkin.Reward{})
		s.checkInDaily("06-30", "11")
		assert.Equal(t, 50, pointsOf(s.arrive(date("06-29")).Reward))
		s.undo("06-29")
		s.undo("07-01")
		assert.Equal(t, "0", s.lots())
	})
	t.Run("when the months change, and change back", func(t *testing.T) {
		s := start(t, 0, checkin.MeasureStreak, ten)
		for i, months := range []int{0, 1, 0} {
			s.now = noonOf(date("06-28") + days.Day(i))
			s.expireAfter(&months)
			s.checkIn()
		}
		assert.Equal(t, -10, pointsOf(s.at("07-01").undo("06-29").Reward), "it has not expired")
	})
	t.Run("when its day is undone and counted again", func(t *testing.T) {
		s := start(t, 1, checkin.MeasureStreak, ten)
		s.checkInDaily("06-30", "11")
		s.undo("06-30")
		s.arrive(date("06-30"))
		assert.Equal(t, "20, 07-31 10, 08-31 10", s.lots())
	})
}

// One user is paid for a day by mistake and has it undone later. The other never checks in on it.
func TestUndoingADayLeavesThePointsOfAUserWhoNeverHadIt(t *testing.T) {
	eachSeed(t, 100, func(t *testing.T, d dice) {
		mistaken := newStory(t, func(p *checkin.Program) {
			p.Cycle, p.PointsExpireMonths = []checkin.Reward{{Points: 10}}, new(oneOf(d, 0, 0, 1))
		})
		plain, mistake := &story{t: t, program: mistaken.program}, date("06-26")+days.Day(d.IntN(5))
		for day, last := date("06-24"), mistake+days.Day(oneOf(d, d.IntN(36), 35)); day <= last; day++ {
			mistaken.now, plain.now = noonOf(day), noonOf(day)
			if day == mistake {
				mistaken.checkIn()
			} else if d.IntN(4) == 0 {
				mistaken.checkIn()
				plain.checkIn()
			}
			if spent := min(plain.read().Points, oneOf(d, 0, 0, 7, 1000)); spent > 0 {
				mistaken.adjust(-spent, 0)
				plain.adjust(-spent, 0)
			}
		}
		mistaken.undo(mistake.String())
		assert.Equal(t, plain.lots(), mistaken.lots())
		assert.Equal(t, plain.read().PointsEarned, mistaken.read().PointsEarned, "the score on POINTS")
	})
}

func TestAUserWhoSpendsNothingIsNeverInDebt(t *testing.T) {
	eachSeed(t, 150, func(t *testing.T, d dice) {
		s := newStory(t, func(p *checkin.Program) {
			d.fixedRewards(p)
			p.PointsExpireMonths = new(0)
		})
		for today := date("06-24"); today < date("08-06"); today++ {
			if s.now = noonOf(today); d.IntN(3) > 0 && today < date("07-04") {
				s.checkIn()
			}
			if d.IntN(15) == 0 {
				s.expireAfter(oneOf(d, nil, new(0), new(0), new(1)))
			}
			for range d.IntN(4) {
				if day := (date("06-24") + days.Day(d.IntN(10))).String(); d.IntN(2) == 0 {
					s.undo(day)
				} else {
					s.makeUp(day, true)
				}
				require.GreaterOrEqual(t, s.read().Points, 0, "on %s", today)
			}
		}
	})
}

func TestAnImportDoesNotMoveAnExpiryToAnotherDate(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.PointsExpireMonths = new(0) })
	s.at("06-10").adjust(10, 0)
	s.at("08-05").take(checkin.Past{Entries: []checkin.Entry{checkin.EntryOn(date("06-01"))}})
	s.write((*checkin.User).Sweep)
	assert.Equal(t, checkin.Movement{Day: date("07-01"), Kind: checkin.LedgerExpiry, Points: -10}, s.movements[1])
}
