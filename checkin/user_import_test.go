package checkin_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

// mover is one user's stored record, which an import meets on days in March 2026.
type mover struct {
	t       *testing.T
	program checkin.Program
	stored  checkin.Record
}

func newMover(t *testing.T) *mover {
	program := checkin.NewProgram("default")
	program.MaxFreezes, program.Cycle = 5, []checkin.Reward{{Points: 10}}
	return &mover{t: t, program: program}
}

func inMarch(day, hour int) time.Time {
	return time.Date(2026, time.March, day, hour, 0, 0, 0, time.UTC)
}

func pastRun(state checkin.DayState, from, to int) checkin.Entry {
	return checkin.Entry{At: inMarch(to, 0), State: state, DaysBefore: to - from}
}

func pastOf(entries ...checkin.Entry) checkin.Past { return checkin.Past{Entries: entries} }

// on returns the user at noon.
func (m *mover) on(day int) *checkin.User {
	user, err := checkin.NewUser("a", m.stored, &m.program, inMarch(day, 12))
	require.NoError(m.t, err)
	return user
}

func (m *mover) checksIn(days ...int) {
	for _, day := range days {
		user := m.on(day)
		user.CheckIn()
		m.stored = user.Record
	}
}

// imports stores each slice on 10 March, and checks that a later rerun is idle.
func (m *mover) imports(past checkin.Past) (user *checkin.User, writes []int, events []checkin.Event) {
	for done := false; !done; {
		var added int
		var err error
		user = m.on(10)
		added, done, err = user.Import(past)
		require.NoError(m.t, err)
		if user.Changed {
			m.stored, writes, events = user.Record, append(writes, added), append(events, user.Events...)
		}
	}
	again := m.on(13)
	_, _, err := again.Import(past)
	require.NoError(m.t, err)
	assert.False(m.t, again.Changed, "a rerun changes nothing")
	return user, writes, events
}

func TestImportGoesInSlicesAndPaysNothing(t *testing.T) {
	user, writes, events := newMover(t).imports(pastOf(pastRun(checkin.StateCheckedIn, -140, 9)))
	assert.Equal(t, []int{64, 64, 22}, writes)
	assert.Empty(t, events)
	assert.Zero(t, user.Points)
	assert.Empty(t, user.Arrivals)
	assert.Equal(t, 150, user.Streak(days.UnitDay).Current)
	assert.Equal(t, inMarch(11, 0), user.ExpiresAt)
}

func TestImportKeepsTheBestStateOfADay(t *testing.T) {
	m := newMover(t)
	m.checksIn(1)
	m.imports(pastOf(pastRun(checkin.StateFrozen, 1, 4), pastRun(checkin.StateMadeUp, 1, 2)))
	user, writes, _ := m.imports(pastOf(pastRun(checkin.StateMadeUp, 3, 3), pastRun(checkin.StateCheckedIn, 2, 2), pastRun(checkin.StateFrozen, 3, 3)))
	assert.Equal(t, []int{2}, writes)
	assert.Equal(t, checkin.Attendance{
		CheckedIn: days.Of(days.Date(2026, 3, 1), days.Date(2026, 3, 2)),
		MadeUp:    days.Of(days.Date(2026, 3, 3)),
		Frozen:    days.Of(days.Date(2026, 3, 4)),
	}, user.Attendance)
}

func TestImportMergesBeforeItSettles(t *testing.T) {
	t.Run("days that it fills spend no freeze, however many", func(t *testing.T) {
		m := newMover(t)
		m.checksIn(-99)
		m.stored.Freezes = 2
		user, _, events := m.imports(pastOf(pastRun(checkin.StateCheckedIn, -98, 8)))
		assert.Empty(t, events)
		assert.Equal(t, 1, user.Freezes, "only 9 March was missed")
		assert.Equal(t, 108, user.Streak(days.UnitDay).Current)
	})
	t.Run("a streak that was live is lost at the first day still missed", func(t *testing.T) {
		m := newMover(t)
		m.checksIn(1)
		_, _, events := m.imports(pastOf(pastRun(checkin.StateCheckedIn, 2, 3)))
		require.Len(t, events, 1)
		assert.Equal(t, checkin.EventStreakLost, events[0].Type)
		assert.Equal(t, inMarch(5, 0), events[0].At)
	})
	t.Run("a streak that it brings spends no freeze and is not reported lost", func(t *testing.T) {
		m := newMover(t)
		m.stored.Freezes, m.stored.WrittenAt = 2, inMarch(1, 0)
		user, _, events := m.imports(pastOf(pastRun(checkin.StateCheckedIn, 2, 8)))
		assert.Empty(t, events)
		assert.Equal(t, 2, user.Freezes)
		assert.Equal(t, checkin.Streak{Longest: 7}, user.Streak(days.UnitDay))
	})
}

func TestImportDatesEachFormAsACheckInWouldHaveBeen(t *testing.T) {
	for _, story := range []struct {
		form   checkin.Form
		hour   int
		want   string
		lastAt time.Time
	}{
		{checkin.BareDate, 0, "2026-03-05", time.Time{}},
		{checkin.LocalTime, 3, "2026-03-04", inMarch(4, 18)},
		{checkin.LocalTime, 4, "2026-03-05", inMarch(4, 19)},
		{checkin.Instant, 18, "2026-03-05", inMarch(5, 18)},
		{checkin.Instant, 19, "2026-03-06", inMarch(5, 19)},
	} {
		m := newMover(t)
		m.program.DayStartHour = 4
		entry := checkin.Entry{At: inMarch(5, story.hour), Form: story.form, State: checkin.StateCheckedIn}
		user, _, _ := m.imports(checkin.Past{Entries: []checkin.Entry{entry}, TimeZone: "Asia/Tokyo"})
		assert.Equal(t, story.want, user.FirstCheckInOn().String())
		assert.Equal(t, story.lastAt, user.LastCheckInAt)
	}
}

func TestImportGivesAZoneToNewUsersOnly(t *testing.T) {
	m := newMover(t)
	m.imports(checkin.Past{TimeZone: "Asia/Tokyo", Points: new(7)})
	user, writes, _ := m.imports(checkin.Past{TimeZone: "Europe/Paris", Points: new(7)})
	assert.Empty(t, writes)
	assert.Equal(t, "Asia/Tokyo", user.TimeZone())
	assert.Equal(t, 7, user.Points)
	assert.Zero(t, user.PointsEarned)
}

func TestImportLeavesAKnownFirstDayKnown(t *testing.T) {
	for firstOnRecord, unknown := range map[int]bool{4: false, 5: true, 9: true} {
		m := newMover(t)
		m.checksIn(firstOnRecord)
		user, _, _ := m.imports(checkin.Past{Entries: []checkin.Entry{pastRun(checkin.StateCheckedIn, 5, 8)}, FirstDayUnknown: true})
		assert.Equal(t, unknown, user.FirstDayUnknown, firstOnRecord)
	}
}

func TestImportRefusesWhatCannotHaveHappened(t *testing.T) {
	for want, entry := range map[string]checkin.Entry{
		"is in the future: today is 2026-03-10 in UTC":       pastRun(checkin.StateCheckedIn, 11, 11),
		"is in the future: it is 2026-03-10 12:00:00 in UTC": {At: inMarch(10, 13), Form: checkin.LocalTime, State: checkin.StateCheckedIn},
		"has not ended in UTC, so it cannot be FROZEN":       pastRun(checkin.StateFrozen, 10, 10),
		"reaches back before 1970":                           pastRun(checkin.StateCheckedIn, -21000, 1),
	} {
		user := newMover(t).on(10)
		assert.False(t, entry.SafeAt(user.Now), want)
		require.EqualError(t, user.CheckEntry(entry), want)
		_, _, err := user.Import(pastOf(entry))
		require.ErrorContains(t, err, want)
		assert.False(t, user.Changed)
	}
}

func TestImportTakesASafeEntryFromTheUserWhoseDayEndsLast(t *testing.T) {
	m := newMover(t)
	m.program.TimeZone, m.program.DayStartHour = "Etc/GMT+12", 23
	user, err := checkin.NewUser("a", checkin.Record{}, &m.program, inMarch(10, 0))
	require.NoError(t, err)
	safe := 0
	for hour := range 10 * 24 {
		for _, form := range []checkin.Form{checkin.BareDate, checkin.LocalTime, checkin.Instant} {
			if entry := (checkin.Entry{At: inMarch(1, hour), Form: form, State: checkin.StateFrozen}); entry.SafeAt(user.Now) {
				safe++
				require.NoError(t, user.CheckEntry(entry))
			}
		}
	}
	assert.Equal(t, 7*24*3, safe)
}

func TestImportCarriesOverRecordsThatTheCalendarCannotShow(t *testing.T) {
	m := newMover(t)
	m.program.Milestones = []checkin.Milestone{
		{Measure: checkin.MeasureTotalDays, Days: 301, Reward: checkin.Reward{Points: 100}},
		{Measure: checkin.MeasureLongestStreak, Days: 101, Reward: checkin.Reward{Points: 1000}},
	}
	past := checkin.Past{Entries: []checkin.Entry{pastRun(checkin.StateCheckedIn, -90, 9)}, LongestStreak: 120, TotalDays: 300}
	m.imports(past)
	m.checksIn(10)
	totals := func() []int {
		total, _ := m.stored.Score(checkin.Board{By: checkin.ByTotalDays})
		longest, _ := m.stored.Score(checkin.Board{By: checkin.ByLongestStreak})
		return []int{total, longest, m.stored.CheckedIn.Len(), m.stored.Points}
	}
	assert.Equal(t, []int{301, 120, 101, 110}, totals())

	m.imports(pastOf(pastRun(checkin.StateCheckedIn, -299, -200)))
	m.imports(past)
	assert.Equal(t, []int{301, 120, 201, 110}, totals(), "older days that turn up were in the total already")
	m.imports(pastOf(pastRun(checkin.StateCheckedIn, -150, -150)))
	assert.Equal(t, []int{301, 120, 202, 110}, totals(), "also those inside the calendar")

	user := m.on(10)
	user.UndoDay(user.Today-2, false)
	m.stored = user.Record
	m.imports(pastOf(pastRun(checkin.StateCheckedIn, 8, 8)))
	assert.Equal(t, 301, totals()[0], "but a day that the table listed was never carried over")
}

func TestImportCarriesNothingThatTheCalendarShows(t *testing.T) {
	past := checkin.Past{Entries: []checkin.Entry{pastRun(checkin.StateCheckedIn, -90, 9)}, LongestStreak: 100, TotalDays: 100}
	user := newMover(t).on(10)
	_, done, err := user.Import(past)
	require.NoError(t, err)
	assert.False(t, done)
}
