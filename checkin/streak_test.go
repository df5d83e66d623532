package checkin_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

func TestStreaks(t *testing.T) {
	const day, week, month = days.UnitDay, days.UnitWeek, days.UnitMonth
	gap := func(days int) string { return strings.Repeat("0", days) }
	for _, test := range []struct {
		name                 string
		unit                 days.Unit
		freezes              int
		first, bits          string
		current, longest     int
		startedOn, expiresAt string
	}{
		{"no check-in", day, 1, "05-01", "00", 0, 0, "", ""},
		{"today is open", day, 0, "05-01", "1110", 3, 3, "05-01", "05-05"},
		{"today is done", day, 0, "05-01", "1111", 4, 4, "05-01", "05-06"},
		{"yesterday was missed", day, 0, "05-01", "11100", 0, 3, "", ""},
		{"a new run", day, 0, "05-01", "11101", 1, 3, "05-05", "05-07"},
		{"longer than a year", day, 0, "01-01", strings.Repeat("1", 400), 400, 400, "01-01", "2027-02-06"},
		{"freezes put off the expiry", day, 2, "05-01", "11", 2, 2, "05-01", "05-06"},
		{"frozen days add no length", day, 2, "05-01", "1001", 2, 2, "05-01", "05-06"},
		{"freezes run out", day, 2, "05-01", "10000", 0, 1, "", ""},
		{"a year of freezes", day, 365, "01-01", "1" + gap(300), 1, 1, "01-01", "2027-01-03"},
		{"Sunday and Monday are two weeks", week, 0, "05-03", "11", 2, 2, "05-03", "05-18"},
		{"Monday and Sunday are one", week, 0, "05-04", "1000001", 1, 1, "05-04", "05-18"},
		{"this week is open", week, 0, "05-04", "1" + gap(13), 1, 1, "05-04", "05-18"},
		{"freezes do not save a week", week, 20, "05-04", "1" + gap(14), 0, 1, "", ""},
		{"week 53", week, 0, "12-27", "100001001", 3, 3, "12-27", "2027-01-18"},
		{"December and January", month, 0, "12-31", "11", 2, 2, "12-31", "2027-03-01"},
		{"February was missed", month, 0, "01-31", "1" + gap(28) + "1", 1, 1, "03-01", "05-01"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newStory(t, func(p *checkin.Program) { p.MaxFreezes = 365 })
			s.at(test.first).adjust(0, test.freezes)
			s.checkInDaily(test.first, test.bits)

			want := checkin.Streak{Current: test.current, Longest: test.longest}
			if test.current > 0 {
				want.StartedOn, want.ExpiresAt = new(date(test.startedOn)), new(instant(test.expiresAt))
			}
			assert.Equal(t, want, s.read().Streak(test.unit))
		})
	}
}

func TestAFreezeIsNeverSpentOnASettledDay(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.MaxFreezes = 2 })
	s.checkInDaily("05-01", "1100")
	s.adjust(0, 2)
	assert.Equal(t, "110?", s.states("05-01"))

	s.at("05-06").makeUp("05-05", true)
	assert.Equal(t, "1100mff0?", s.at("05-09").states("05-01"), "a make-up starts a streak that freezes keep")
}

func TestLoweringTheCapTakesNoFreezeAway(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.MaxFreezes = 3 })
	s.at("05-01").adjust(0, 3)
	s.checkIn()
	s.program.MaxFreezes = 0
	assert.Equal(t, checkin.StatusFreezesOutOfRange, s.adjust(0, 1))
	assert.Equal(t, checkin.StatusAdjusted, s.adjust(5, -1))
	assert.Equal(t, "1ff0?", s.at("05-05").states("05-01"))
}

func TestALossIsReportedOnceAndDatedAtTheExpiry(t *testing.T) {
	for name, settle := range map[string]func(*checkin.User){
		"by the sweeper":    (*checkin.User).Sweep,
		"by the next write": func(u *checkin.User) { u.CheckIn() },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, nil)
			s.checkInDaily("05-01", "111")
			s.events = nil
			s.at("05-04 23:59:59").write((*checkin.User).Sweep)
			s.at("05-20").makeUp("05-19", false)
			require.Empty(t, s.events, "neither an early sweep nor a refusal writes")

			s.write(settle)
			require.NotEmpty(t, s.events)
			assert.Equal(t, checkin.Event{
				Type: checkin.EventStreakLost, At: instant("05-05"), Streak: new(3), Occasion: "2026-05-04",
				PointsAfter: new(0), Today: date("05-04"),
			}, s.events[0])

			s.events = nil
			s.write((*checkin.User).Sweep)
			assert.Empty(t, s.events)
		})
	}
}

func TestASlowClockNeverUndoesAWrite(t *testing.T) {
	s := newStory(t, nil)
	s.checkInDaily("05-01", "1")
	s.at("05-03 00:00:01").write((*checkin.User).Sweep)

	assert.Equal(t, checkin.StatusCheckedIn, s.at("05-02 23:59:58").checkIn().Status)
	assert.Equal(t, "101", s.states("05-01"), "the day that was reported lost stays lost")
	assert.Equal(t, []checkin.Arrival{{Day: date("05-03"), After: time.Second}}, s.read().Arrivals)
	assert.Equal(t, checkin.StatusAlreadyCheckedIn, s.at("05-03 00:00:02").checkIn().Status)
}

func TestAWeekOrMonthMayNeedSeveralDays(t *testing.T) {
	s := newStory(t, nil)
	s.checkInDaily("06-01", "1110000"+"1100000"+"0111000"+"1010100"+"1")
	streak, err := s.read().StreakOf(days.UnitWeek, 3)
	require.NoError(t, err)
	assert.Equal(t, checkin.Streak{Current: 2, Longest: 2, StartedOn: new(date("06-16")), ExpiresAt: new(instant("07-06"))}, streak)

	streak, err = s.read().StreakOf(days.UnitMonth, 13)
	require.NoError(t, err)
	assert.Zero(t, streak)
}
