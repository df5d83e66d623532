package checkin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"daymark/checkin"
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
