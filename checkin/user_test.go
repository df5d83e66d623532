package checkin_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

func TestCheckID(t *testing.T) {
	for _, id := range []string{"7", "007", "a b", "{x}:*", "张三", strings.Repeat("é", 64)} {
		assert.NoError(t, checkin.CheckID("userId", id))
	}
	for _, id := range []string{"", strings.Repeat("é", 64) + "a", "a\x00", "a\n", "a\x7f", "a\u0085", "\xff"} {
		assert.ErrorContains(t, checkin.CheckID("userId", id), "userId: must", "%q", id)
	}
}

func TestAnUpdateThatChangesNothingWritesNothing(t *testing.T) {
	user := newStory(t, nil).at("05-01").user()
	require.NoError(t, user.Update(checkin.Profile{DisplayName: new(""), TimeZone: new(""), Hidden: new(false)}))
	assert.False(t, user.Changed)
}

func TestACalendarFillsInTheEndsLeftOut(t *testing.T) {
	user := newStory(t, nil).at("05-20").read()
	for _, test := range []struct {
		from, to    *days.Day
		first, last string
	}{
		{nil, nil, "05-01", "05-31"},
		{new(date("2028-02-10")), nil, "2028-02-10", "2028-02-29"},
		{nil, new(date("02-10")), "02-01", "02-10"},
	} {
		calendar, err := user.Calendar(test.from, test.to)
		require.NoError(t, err)
		assert.Equal(t, days.Range{From: date(test.first), To: date(test.last)}, calendar.Range)
	}
}

func TestEraseTakesALongHistoryInSlices(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.Cycle = []checkin.Reward{{Points: 1}} })
	s.checkInDaily("01-01", strings.Repeat("1", 130))
	s.events = nil

	for _, left := range []int{66, 2} {
		s.write((*checkin.User).Erase)
		user := s.user()
		require.True(t, user.Erasing)
		assert.Equal(t, left, user.TotalDays())
		for _, by := range checkin.Rankings {
			_, ranked := user.Score(checkin.Board{By: by, Day: date("01-01")})
			assert.False(t, ranked, by)
		}
	}
	s.write((*checkin.User).Erase)
	assert.Zero(t, s.user().Record)
	assert.Equal(t, []checkin.Event{{Type: checkin.EventUserErased, At: s.now, Today: s.read().Today, PointsAfter: new(0)}}, s.events)
}
