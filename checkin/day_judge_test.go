package checkin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

func TestThePastIsJudgedAgain(t *testing.T) {
	for _, test := range []struct {
		name                            string
		perWeek, freezes                int
		checkIns, before, filled, after string
		freezesLeft                     int
	}{
		{"a freed rest day replaces a freeze", 1, 1, "1001", "1ef1", "06-02", "11e1", 1},
		{"and that freeze closes a gap", 1, 1, "10001", "1ef01", "06-02", "11ef1", 0},
		{"a gap that cannot be closed takes nothing", 0, 1, "100001", "1f0001", "06-02", "110001", 1},
		{"a gap draws on each of its weeks", 1, 0, "1111100" + "01", "11111e0" + "01", "06-06", "111111e" + "e1", 0},
		{"a streak comes back to life", 2, 0, "10000", "1ee0?", "06-03", "1e1e?", 0},
	} {
		for how, fill := range map[string]func(*story){
			"late":     func(s *story) { s.arrive(date(test.filled)) },
			"imported": func(s *story) { s.take(checkin.Past{Entries: []checkin.Entry{checkin.EntryOn(date(test.filled))}}) },
		} {
			t.Run(test.name+"/"+how, func(t *testing.T) {
				s := newStory(t, func(p *checkin.Program) { p.RestDaysPerWeek, p.MaxFreezes, p.LateDays = test.perWeek, 1, 7 })
				s.at("06-01").adjust(0, test.freezes)
				s.checkInDaily("06-01", test.checkIns)
				s.adjust(1, 0)
				require.Equal(t, test.before, s.states("06-01"))
				fill(s)
				assert.Equal(t, test.after, s.states("06-01"))
				assert.Equal(t, test.freezesLeft, s.read().Freezes)
			})
		}
	}
}

func TestAFreezeThatComesBackNeverGoesOnAnEarlierDay(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.MaxFreezes = 1 })
	s.checkInDaily("06-01", "101")
	s.adjust(0, 1)
	s.at("06-05").excuse("06-04", "06-04", true)
	assert.Equal(t, "101e?", s.states("06-01"))
	assert.Equal(t, 1, s.read().Freezes)
}

func TestAnImportedGymHistoryUsesItsRestDays(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.RestDaysPerWeek = 4 })
	var past checkin.Past
	for monday := date("2025-06-02"); monday < date("06-01"); monday += 7 {
		past.Entries = append(past.Entries, checkin.EntryOn(monday), checkin.EntryOn(monday+2), checkin.EntryOn(monday+5))
	}
	s.at("06-01").take(past)
	assert.Equal(t, len(past.Entries), s.read().Streak(days.UnitDay).Current)
}

func TestOnlyTheAllowancesOwnDaysUseItUp(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.RestDays = []days.Weekday{days.Tuesday} })
	s.checkInDaily("06-01", "101")
	s.edit(func(p *checkin.Program) { p.RestDays, p.RestDaysPerWeek = nil, 2 })
	assert.Equal(t, 2, s.read().RestDaysLeft())
	assert.Equal(t, 1, s.at("06-05").read().RestDaysLeft())
	s.excuse("06-04", "06-04", true)
	assert.Equal(t, 2, s.read().RestDaysLeft())
}

func TestARepairBuysOnlyWhatRestDaysCannotCover(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) {
		p.RestDaysPerWeek, p.MakeUp = 4, checkin.MakeUpRules{WindowDays: 30, PerMonth: 9, Price: 10}
	})
	s.at("06-01").adjust(40, 0)
	s.checkInDaily("06-01", "1010000"+"0000000"+"001")
	offer := checkin.RepairOffer{From: date("06-07"), Days: 4, Streak: 7, Price: 40, Status: checkin.StatusMadeUp}
	assert.Equal(t, &offer, s.read().RepairOffer())
	s.write(func(u *checkin.User) { u.RepairStreak(checkin.MakeUpTerms{}) })
	assert.Equal(t, "1e1eeem"+"eeeemmm"+"ee1", s.states("06-01"))
}

func TestAWeekThatIsAllExcusedKeepsTheStreakAndAddsNothing(t *testing.T) {
	s := newStory(t, nil)
	s.checkInDaily("06-01", "1110000"+"0000000"+"1100000")
	s.excuse("06-08", "06-10", true)
	s.excuse("06-19", "06-30", true)
	streak, err := s.read().StreakOf(days.UnitWeek, 3)
	require.NoError(t, err)
	assert.Equal(t, checkin.Streak{Current: 2, Longest: 2, StartedOn: new(date("06-01")), ExpiresAt: new(instant("07-06"))}, streak)
}

func TestASecondSkippedDateCostsAFreezeThatAnExcuseReturns(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.MaxFreezes = 1 })
	s.at("06-01").adjust(0, 1)
	for _, noon := range []string{"06-01 12:00", "06-03 09:00"} {
		s.at(noon).checkIn()
		s.move("Etc/GMT+12")
		s.move("Pacific/Kiritimati")
	}
	s.at("06-04 13:00").checkIn()
	require.Equal(t, "1f1f1", s.states("06-01"))
	assert.Zero(t, s.read().Freezes)
	s.excuse("06-02", "06-02", true)
	assert.Zero(t, s.read().Freezes)
	s.excuse("06-04", "06-04", true)
	assert.Equal(t, 1, s.read().Freezes)
}
