package checkin_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

func TestAnotherSpellingOfASettingIsNoChange(t *testing.T) {
	old := checkin.NewProgram("gym")
	old.TimeZone = "Etc/GMT-8"
	next := old
	next.TimeZone, next.UserMay = "GMT+08:00", slices.Clone(old.UserMay)
	slices.Reverse(next.UserMay)
	next.RestDays, next.Tags, next.Bonuses = []days.Weekday{}, []string{}, []checkin.Bonus{}
	assert.Empty(t, old.FixedChange(&next))
	assert.False(t, next.PrepareSave(&old, instant("06-01"), "secret"))
	assert.Empty(t, old.ChangedFields(&next))
}

func TestWhatEachSettingChanges(t *testing.T) {
	today := date("06-01")
	for _, test := range []struct {
		field, name     string
		touchesEveryone bool
		edit            func(*checkin.Program)
	}{
		{"userMay", "userMay", false, func(p *checkin.Program) { p.UserMay = []checkin.UserAction{} }},
		{"weekStart", "weekStart", false, func(p *checkin.Program) { p.WeekStart = days.Sunday }},
		{"restDays", "restDays", true, func(p *checkin.Program) { p.RestDays = weekend }},
		{"restDaysPerWeek", "restDaysPerWeek", true, func(p *checkin.Program) { p.RestDaysPerWeek = 1 }},
		{"excused", "excused", true, func(p *checkin.Program) {
			require.NoError(t, p.ExcuseEveryone(days.Range{From: today, To: today + 1}, true, instant("06-01")))
		}},
		{"dailyGoal", "dailyGoal", false, func(p *checkin.Program) { p.DailyGoal = new(1) }},
		{"lateDays", "lateDays", false, func(p *checkin.Program) { p.LateDays = 1 }},
		{"remindHours", "remindHours", true, func(p *checkin.Program) { p.RemindHours = new(1) }},
		{"opensOn", "opensOn", false, func(p *checkin.Program) { p.OpensOn = new(days.Min) }},
		{"closesOn", "closesOn", false, func(p *checkin.Program) { p.ClosesOn = &today }},
		{"cycleBy", "cycleBy", false, func(p *checkin.Program) { p.CycleBy = checkin.MeasureMonthDays }},
		{"cycleHolds", "cycleHolds", false, func(p *checkin.Program) { p.CycleHolds = true }},
		{"bonuses", "bonuses", false, func(p *checkin.Program) { p.Bonuses = []checkin.Bonus{{Key: "a", Weekdays: weekend, Percent: 1}} }},
		{"historyLength", "historyLength", false, func(p *checkin.Program) { p.HistoryLength = 1 }},
		{"tags", "tags", false, func(p *checkin.Program) { p.Tags = []string{"vip"} }},
		{"groupLeaderboards", "groupLeaderboards", true, func(p *checkin.Program) { p.GroupLeaderboards = []checkin.Ranking{checkin.ByPoints} }},
		{"leaderboards", "leaderboards", true, func(p *checkin.Program) { p.Leaderboards = []checkin.Ranking{checkin.ByWeekDays} }},
		{"makeUp", "makeUp.beforeStart", false, func(p *checkin.Program) { p.MakeUp.BeforeStart = true }},
		{"makeUp", "makeUp.paysCycle", false, func(p *checkin.Program) { p.MakeUp.PaysCycle = true }},
		{"milestones", "milestones", false, func(p *checkin.Program) {
			p.Milestones = []checkin.Milestone{{Measure: checkin.MeasureLongestStreak, Days: 1}}
		}},
		{"cycle", "pointsUpTo", false, func(p *checkin.Program) { p.Cycle = []checkin.Reward{{PointsUpTo: new(1)}} }},
		{"gifts", "makeUpCards", false, func(p *checkin.Program) {
			p.Gifts = []checkin.Gift{{Key: "a", Every: "DAY", Reward: checkin.Reward{MakeUpCards: 1}}}
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			old := checkin.NewProgram("test")
			next := old
			test.edit(&next)
			require.NoError(t, next.Check())
			assert.Equal(t, test.touchesEveryone, next.PrepareSave(&old, instant("06-01"), "secret"))
			assert.Equal(t, []string{test.field}, old.ChangedFields(&next))

			stored, err := json.Marshal(next)
			require.NoError(t, err)
			var read checkin.Program
			require.NoError(t, json.Unmarshal(stored, &read))
			assert.Equal(t, next, read)
		})
	}
}

func TestATagThatIsListedAgainStartsWithNobody(t *testing.T) {
	s := newStory(t, func(p *checkin.Program) { p.Tags = []string{"ios", "vip"} })
	s.at("06-01").update(checkin.Profile{AddTags: []string{"vip", "ios", "vip"}})
	assert.Equal(t, []string{"ios", "vip"}, s.read().Tags())

	assert.True(t, s.edit(func(p *checkin.Program) { p.Tags = []string{"ios"} }))
	assert.False(t, s.edit(func(p *checkin.Program) { p.Tags = []string{"vip", "ios"} }))
	assert.Equal(t, []string{"ios"}, s.read().Tags())

	s.checkIn()
	assert.Equal(t, []checkin.TagID{1}, s.user().TagIDs)
}
