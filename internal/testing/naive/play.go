package naive

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

// Subject is the implementation under test.
type Subject interface {
	SaveProgram(checkin.Program)
	ExcuseEveryone(Excuse)
	SetClock(time.Time)
	Do(Action) Answer
	Read(userID string, calendar days.Range) State
	// Events lets the work in the background have its turn, and returns all of a user's
	// events. If that work takes time, it goes on while awaited says that one is missing.
	Events(userID string, awaited func([]checkin.Event) bool) []checkin.Event
}

// Zones are those that break naive date arithmetic.
var Zones = []string{
	"UTC", "America/New_York", "Asia/Tokyo",
	"Pacific/Kiritimati", "Pacific/Pago_Pago", "Etc/GMT+12", // 25 and 26 hours apart.
	"America/Havana", "America/Santiago", "Africa/Cairo", // Clocks change at midnight.
	"Australia/Lord_Howe", "Antarctica/Troll", // They change by 30 minutes, and by 2 hours.
	"Asia/Kathmandu", "Pacific/Chatham", // Offsets of 45 minutes.
}

// starts are shortly before changes of clocks, a leap day and New Year.
var starts = []days.Day{
	days.Date(2026, time.March, 5), days.Date(2026, time.March, 27), days.Date(2026, time.April, 2),
	days.Date(2026, time.September, 3), days.Date(2026, time.October, 23), days.Date(2026, time.October, 29),
	days.Date(2028, time.February, 25), days.Date(2096, time.December, 27),
}

// Play takes the model and subject through the same story of so many steps, drawn
// from seed, and fails at their first difference. It calls inspect, which may
// compare more, now and then and at the end.
func Play(t testing.TB, seed int, subject Subject, userIDs []string, steps int, inspect func(*World)) *World {
	g := &game{t: t, random: rand.New(rand.NewPCG(uint64(seed), 0)), subject: subject}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the %d steps so far:\n%s", len(g.story), strings.Join(g.story, "\n"))
		}
	})
	g.Now, g.excuses = midnight(pick(g, starts...)), map[days.Day]bool{}
	g.gone = checkin.Gone{}
	g.shownPoints = func(user *User) int { return subject.Read(user.ID, days.Range{}).Points }
	subject.SetClock(g.Now)
	g.firstRules()
	for _, id := range userIDs {
		g.Users = append(g.Users, newUser(id, &g.World))
	}

	for range steps {
		user := pick(g, g.Users...)
		// The more users there are, the more happens between two moves of the clock.
		switch roll := g.random.IntN(50 + 50*len(g.Users)); {
		case roll < 22:
			g.wait(user)
		case roll < 25:
			g.changeRules()
		case roll < 27:
			g.excuseAll()
		case roll < 32:
			g.compareEvents()
			inspect(&g.World)
		default:
			g.act(user)
		}
		g.noteRisks(false)
		g.compare(user)
	}
	for _, user := range g.Users {
		g.compare(user)
	}
	g.compareEvents()
	inspect(&g.World)
	return &g.World
}

type game struct {
	World
	t       testing.TB
	random  *rand.Rand
	subject Subject
	story   []string
	// drawn says that gifts and the first bonus may be draws. A balance shows only a
	// call's sum, from which the model could not tell several draws apart.
	drawn bool
}

func pick[T any](g *game, choices ...T) T { return choices[g.random.IntN(len(choices))] }

// oneIn is true once in so many calls.
func (g *game) oneIn(times int) bool { return g.random.IntN(times) == 0 }

func (g *game) note(step any) {
	text, err := json.Marshal(step)
	require.NoError(g.t, err)
	g.story = append(g.story, fmt.Sprint(g.Now.Format("Mon 2006-01-02T15:04:05.999Z "), string(text)))
}

func (g *game) compare(user *User) {
	days := days.Range{From: user.today - 12, To: user.today + 1}
	requireSame(g.t, user.read(days).plain(g.drawn), g.subject.Read(user.ID, days).plain(g.drawn), fmt.Sprintf("%s on %s, at %s", user.ID, user.today, g.Now))
}

// requireSame shows a difference as JSON, in which dates and pointers can be read.
func requireSame(t testing.TB, model, subject any, what string) {
	t.Helper()
	if reflect.DeepEqual(model, subject) {
		return
	}
	want, err := json.MarshalIndent(model, "", " ")
	require.NoError(t, err)
	got, err := json.MarshalIndent(subject, "", " ")
	require.NoError(t, err)
	require.Equal(t, string(want), string(got), what)
}

func (g *game) noteRisks(swept bool) {
	for _, user := range g.Users {
		user.noteRisk(swept)
	}
}

func (g *game) compareEvents() {
	g.note("the work in the background is done")
	g.noteRisks(true)
	for _, user := range g.Users {
		user.compareEvents(g.t, g.subject.Events(user.ID, user.awaits))
	}
}

func (g *game) excuseAll() {
	excuse := g.excuse(g.Today())
	g.note(map[string]Excuse{"excuseEveryone": excuse})
	g.subject.ExcuseEveryone(excuse)
	g.excuseEveryone(excuse)
}

// wait moves the clock, as often as not to the very edge of user's day or the program's month.
func (g *game) wait(user *User) {
	const day = 24 * time.Hour
	left := user.dayEnd.Sub(g.Now)
	if g.Program.PointsExpireMonths != nil && g.oneIn(5) {
		// Points expire as a month begins, and its first days can still correct its last.
		left = max(0, g.nextMonth().Sub(g.Now)-pick(g, 0, 0, day, 2*day))
	}
	g.liveUntil(g.Now.Add(pick(g,
		left, left, left, left, max(0, left-time.Millisecond), max(0, left-time.Millisecond), left+time.Hour,
		20*time.Minute, time.Hour, 5*time.Hour, 11*time.Hour, day, day, 2*day, pick(g, 3*day, 8*day, 33*day))))
	g.subject.SetClock(g.Now)
}
