package checkin_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

func TestADayKeepsTheRestDaysThatItEndedWith(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.RestDays = weekend })
	s.checkInDaily("06-05", "1")
	s.at("06-07 12:00").edit(func(p *checkin.Program) { p.RestDays = []days.Weekday{days.Tuesday} })
	s.at("06-11").edit(func(p *checkin.Program) { p.RestDays = nil })
	assert.Equal(t, "1e00e0000000?", s.at("06-17").states("06-05"))
}

func TestAnExcusePaysByTheRulesOfItsTime(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) {
		p.Tags = []string{"vip"}
		p.Milestones = []checkin.Milestone{{Measure: checkin.MeasureStreak, Days: 2, Tag: new("vip"), Reward: checkin.Reward{Points: 5}}}
	})
	s.at("06-01").update(checkin.Profile{AddTags: []string{"vip"}})
	s.checkInDaily("06-01", "101")
	s.excuseEveryone("06-02", "06-02", true)
	s.at("06-04").edit(func(p *checkin.Program) { p.Milestones, p.Tags = nil, nil })

	s.write((*checkin.User).CatchUp)
	assert.Equal(t, 5, s.read().Points)
	assert.Equal(t, instant("06-03 12:00"), s.eventsOf(checkin.EventExcused)[0].At)
	assert.Empty(t, s.user().TagIDs)
}

func TestCatchingUpWritesOnlyWhatItMust(t *testing.T) {
	s := newStory(t, nil)
	changed := func() bool {
		user := s.user()
		user.CatchUp()
		return user.Changed
	}
	s.at("06-01").excuseEveryone("06-02", "06-02", true)
	assert.False(t, changed(), "a user who never came gets no record")
	s.checkIn()
	assert.False(t, changed(), "a new user starts at the log's end")

	s.excuseEveryone("06-03", "06-03", true)
	s.program.TrimLog(1)
	require.Len(t, s.program.Log, 1)
	assert.True(t, changed())
	s.write((*checkin.User).CatchUp)
	assert.Equal(t, instant("06-05"), s.user().ExpiresAt)

	s.program.TrimLog(2)
	assert.Empty(t, s.program.Log)
	assert.False(t, changed())
}

// One user catches up after every change, and the other only when they act.
func TestItMakesNoDifferenceWhenARecordCatchesUp(t *testing.T) {
	rules := func(p *checkin.Program) {
		p.MaxFreezes, p.Cycle = 2, []checkin.Reward{{Points: 1}, {Freezes: 1}}
		p.Milestones = []checkin.Milestone{{Measure: checkin.MeasureStreak, Days: 3, Repeats: true, Reward: checkin.Reward{Points: 10}}}
	}
	for seed := range uint64(30) {
		eager, lazy := newStory(t, rules), newStory(t, rules)
		for _, s := range []*story{eager, lazy} {
			random := rand.New(rand.NewPCG(seed, 0))
			s.at("06-01")
			for range 80 {
				s.now = s.now.Add(time.Duration(random.IntN(30)) * time.Hour)
				switch n := random.IntN(10); {
				case n < 4:
					s.checkIn()
				case n < 7:
					from := days.Date(s.now.Date()) + days.Day(random.IntN(8)-5)
					s.excuseEveryone(from.String(), (from + days.Day(random.IntN(3))).String(), n < 6)
				default:
					s.edit(func(p *checkin.Program) {
						p.RestDays, p.RestDaysPerWeek, p.MaxFreezes = nil, random.IntN(3), 1+random.IntN(3)
						if p.RestDaysPerWeek == 0 {
							p.RestDays = weekend[random.IntN(3):]
						}
					})
				}
				if s == eager {
					s.write((*checkin.User).CatchUp)
				}
			}
			s.at("09-20").checkIn()
		}
		require.Equal(t, eager.stored, lazy.stored, "seed %d", seed)
		require.Equal(t, eager.events, lazy.events, "seed %d", seed)
	}
}
