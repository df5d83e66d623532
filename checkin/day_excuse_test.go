package checkin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

var weekend = []days.Weekday{days.Saturday, days.Sunday}

// 1 June 2026 is a Monday.
func TestTheFirstLineThatFitsDecidesAMissedDay(t *testing.T) {
	for _, test := range []struct {
		name              string
		restDays          []days.Weekday
		perWeek           int
		weekStart         days.Weekday
		freezes           int
		excused           string
		checkIns          string
		expiresAt, states string
	}{
		{name: "a weekend costs nothing", restDays: weekend, checkIns: "11111", expiresAt: "06-09", states: "11111ee00000ee?"},
		{name: "a freeze waits for a working day", restDays: weekend, freezes: 1, checkIns: "11111", expiresAt: "06-10", states: "11111eef0000ee?"},
		{name: "three times a week", perWeek: 4, checkIns: "10101001", expiresAt: "06-14", states: "1e1e1ee1eeee00?"},
		{name: "the allowance goes before a freeze", perWeek: 1, freezes: 1, checkIns: "1", expiresAt: "06-05", states: "1ef00000000000?"},
		{name: "a new week has a new allowance", perWeek: 1, checkIns: "111111", expiresAt: "06-10", states: "111111ee000000?"},
		{name: "from the program's first weekday", perWeek: 1, weekStart: days.Sunday, checkIns: "111111", expiresAt: "06-09", states: "111111e0000000?"},
		{name: "an excuse leaves the allowance", perWeek: 1, excused: "06-02", checkIns: "101", expiresAt: "06-06", states: "1e1e0000000000?"},
		{name: "and needs none", perWeek: 1, excused: "06-03", checkIns: "1", expiresAt: "06-05", states: "1ee00000000000?"},
		{name: "an excuse needs no streak", excused: "06-10", checkIns: "1", expiresAt: "06-03", states: "100000000e0000?"},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newStory(t, func(p *checkin.Program) {
				p.RestDays, p.RestDaysPerWeek, p.WeekStart, p.MaxFreezes = test.restDays, test.perWeek, test.weekStart, 1
			})
			s.at("06-01").adjust(0, test.freezes)
			if test.excused != "" {
				s.excuse(test.excused, test.excused, true)
			}
			s.checkInDaily("06-01", test.checkIns)
			assert.Equal(t, instant(test.expiresAt), s.user().ExpiresAt)

			s.at("06-15").write((*checkin.User).Sweep)
			assert.Equal(t, test.states, s.states("06-01"))
			require.Len(t, s.eventsOf(checkin.EventStreakLost), 1)
			assert.Equal(t, instant(test.expiresAt), s.eventsOf(checkin.EventStreakLost)[0].At)
		})
	}
}

func TestExcusingThePast(t *testing.T) {
	rules := func(p *checkin.Program) {
		p.MaxFreezes = 1
		p.Milestones = []checkin.Milestone{
			{Measure: checkin.MeasureStreak, Days: 4, Reward: checkin.Reward{Points: 50}},
			{Measure: checkin.MeasureStreak, Days: 5, Reward: checkin.Reward{Points: 1000}},
			{Measure: checkin.MeasureLongestStreak, Days: 4, Reward: checkin.Reward{Points: 7}},
		}
	}
	for _, test := range []struct {
		name            string
		freezes         int
		checkIns        string
		from, to        string
		states          string
		points, left    int
		streak, reports int
	}{
		{name: "joins two runs, and adds nothing", checkIns: "110011", from: "06-01", to: "06-06", states: "11ee11", points: 57, streak: 4, reports: 1},
		{name: "gives a freeze back, and pays no milestone again", freezes: 1, checkIns: "11011", from: "06-03", to: "06-03", states: "11e11", points: 57, left: 1, streak: 4, reports: 1},
		{name: "leaves a gap that it cannot close", checkIns: "11000", from: "06-03", to: "06-03", states: "11e0?"},
		{name: "revives a streak", checkIns: "1100", from: "06-03", to: "06-09", states: "11e?", streak: 2, reports: 1},
		{name: "leaves the days before the first", checkIns: "001", from: "06-01", to: "06-02", states: "--1", streak: 1},
	} {
		for who, excuse := range map[string]func(*story, string, string, bool){"one": (*story).excuse, "all": (*story).excuseEveryone} {
			t.Run(test.name+"/"+who, func(t *testing.T) {
				s := newStory(t, rules)
				s.at("06-01").adjust(0, test.freezes)
				s.checkInDaily("06-01", test.checkIns)
				for range 2 {
					excuse(s, test.from, test.to, true)
					s.write((*checkin.User).CatchUp)

					u := s.read()
					assert.Equal(t, test.states, s.states("06-01"))
					assert.Equal(t, []int{test.points, test.left, test.streak}, []int{u.Points, u.Freezes, u.Streak(days.UnitDay).Current})
					assert.Equal(t, test.streak > 0, !s.user().ExpiresAt.IsZero(), "the stored expiry puts the user on the board")
					assert.Len(t, s.eventsOf(checkin.EventExcused), test.reports)
				}
			})
		}
	}
}

func TestWithdrawingAnExcuseLeavesTheDaysThatHaveEnded(t *testing.T) {
	for who, excuse := range map[string]func(*story, string, string, bool){"one": (*story).excuse, "all": (*story).excuseEveryone} {
		t.Run(who, func(t *testing.T) {
			s := newStory(t, nil)
			s.checkInDaily("06-01", "1")
			excuse(s, "06-02", "06-10", true)
			excuse(s.at("06-04 12:00"), "06-01", "06-08", false)
			assert.Equal(t, "1ee00000ee0?", s.at("06-12").states("06-01"))
		})
	}
}

func TestASkippedDateRefundsNothing(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.TimeZone, p.MaxFreezes = "Pacific/Pago_Pago", 2 })
	s.at("06-01 20:00").checkIn()
	s.move("Pacific/Kiritimati")
	s.at("06-02 11:00").checkIn()
	s.move("Pacific/Pago_Pago")

	s.excuse("06-02", "06-02", true)
	assert.Equal(t, "1e1", s.states("06-01"))
	assert.Zero(t, s.read().Freezes)
}

func TestDaysThatWereNeverJudgedFollowTodaysRestDays(t *testing.T) {
	rules := func(p *checkin.Program) { p.RestDays, p.LateDays, p.MakeUp.BeforeStart = weekend, 7, true }
	for name, test := range map[string]struct {
		reach  func(*story)
		states string
	}{
		"a late check-in": {func(s *story) { s.visit("06-04 12:00", 0) }, "10ee1"},
		"a make-up":       {func(s *story) { s.makeUp("06-04", true) }, "m-ee1"},
		"an import":       {func(s *story) { s.take(checkin.Past{Entries: []checkin.Entry{checkin.EntryOn(date("06-04"))}}) }, "10ee1"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, rules)
			s.checkInDaily("06-08", "1")
			assert.Equal(t, "----1", s.states("06-04"))
			test.reach(s)
			assert.Equal(t, test.states, s.states("06-04"))
		})
	}
}
