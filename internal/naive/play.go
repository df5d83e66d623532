package naive

import (
	"slices"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"daymark/internal/checkin"
)

// Subject is the implementation under test.
type Subject interface {
	SaveProgram(checkin.Program)
	SetClock(time.Time)
	Do(Action) Answer
	Read(userID string, calendar checkin.Range) State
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
var starts = []checkin.Day{
	checkin.Date(2026, time.March, 5), checkin.Date(2026, time.March, 27), checkin.Date(2026, time.April, 2),
	checkin.Date(2026, time.September, 3), checkin.Date(2026, time.October, 23), checkin.Date(2026, time.October, 29),
	checkin.Date(2028, time.February, 25), checkin.Date(2096, time.December, 27),
}

// Play takes the model and subject through the same random story of so many
// steps, and fails at their first difference. It calls inspect, which may
// compare more, now and then and at the end.
func Play(t *rapid.T, subject Subject, userIDs []string, steps int, inspect func(*World)) *World {
	program := checkin.NewProgram("model")
	program.TimeZone = rapid.SampledFrom(Zones).Draw(t, "timeZone")
	program.DayStartHour = rapid.SampledFrom([]int{0, 1, 2, 3, 4, 12, 23}).Draw(t, "dayStartHour")
	program.Partitions = rapid.IntRange(1, 4).Draw(t, "partitions")
	g := game{t, subject, &World{Program: &program, Now: midnight(rapid.SampledFrom(starts).Draw(t, "start"))}}
	subject.SetClock(g.Now)
	g.changeRules()
	for _, id := range userIDs {
		g.Users = append(g.Users, newUser(id, g.Program, g.Now))
	}

	for range steps {
		user := pick(t, "user", g.Users...)
		switch roll := roll(t, "step", 100); {
		case roll < 70:
			g.act(user)
		case roll < 92:
			g.wait(user)
		case roll < 94:
			g.changeRules()
		default:
			inspect(g.World)
		}
		g.compare(user)
	}
	for _, user := range g.Users {
		g.compare(user)
	}
	inspect(g.World)
	return g.World
}

type game struct {
	t       *rapid.T
	subject Subject
	*World
}

// roll draws evenly from 0 to sides-1. Rapid's own integers favour small values.
func roll(t *rapid.T, label string, sides int) int {
	const goldenRatio = 0x9E3779B97F4A7C15
	return int(rapid.Uint64().Draw(t, label) * goldenRatio >> 32 % uint64(sides))
}

func pick[T any](t *rapid.T, label string, choices ...T) T {
	return choices[roll(t, label, len(choices))]
}

func (g game) compare(user *User) {
	days := checkin.Range{From: user.today - 9, To: user.today + 1}
	require.Equal(g.t, user.read(days), g.subject.Read(user.ID, days), "%s at %s", user.ID, g.Now)
}

func (g game) act(user *User) {
	t, action := g.t, Action{UserID: user.ID}
	action.Mutation = pick(t, "mutation",
		CheckIn, CheckIn, CheckIn, CheckIn, MakeUp, MakeUp, Claim, Claim, BuyFreeze, AdjustBalance, UpdateUser, UpdateUser)
	switch action.Mutation {
	case MakeUp:
		action.Date, action.Free = user.today+pick[checkin.Day](t, "date", -1, -1, -2, -2, -3, -5, -30, 0, 1), roll(t, "free", 4) == 3
	case Claim:
		action.Gift = pick(t, "gift", Chest, Spin)
	case AdjustBalance:
		action.Points, action.Freezes = pick(t, "points", 0, 20, -3, -50), pick(t, "freezes", 0, 1, 2, -1)
	case UpdateUser:
		if roll(t, "hide", 4) == 3 {
			action.Profile.Hidden = new(!user.Hidden)
		} else {
			dateLine := []string{"", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Pacific/Kiritimati", "Etc/GMT+12"}
			action.Profile.TimeZone = new(pick(t, "timeZone", slices.Concat(dateLine, dateLine, Zones)...))
		}
	}
	want := user.do(action)
	t.Logf("%s: %s by %s on %s: %s", g.Now, action.Mutation, user.ID, user.today, want.Status)
	require.Equal(t, want, g.subject.Do(action))
}

// wait moves the clock, as often as not to the very edge of user's day.
func (g game) wait(user *User) {
	const day = 24 * time.Hour
	left := user.dayEnd.Sub(g.Now)
	g.Now = g.Now.Add(pick(g.t, "wait",
		left, left, left, left, left-time.Millisecond, left-time.Millisecond, left+time.Hour,
		20*time.Minute, time.Hour, 5*time.Hour, 11*time.Hour, day, day, 2*day, pick(g.t, "absence", 3*day, 8*day, 33*day)))
	g.subject.SetClock(g.Now)
	for _, user := range g.Users {
		user.liveUntil(g.Now)
	}
}

func (g game) changeRules() {
	t, p := g.t, g.Program
	p.MaxFreezes, p.FreezePrice = roll(t, "maxFreezes", 4), nil
	if p.MaxFreezes > 0 {
		p.FreezePrice = pick(t, "freezePrice", nil, new(0), new(5))
	}
	p.MakeUp = checkin.MakeUpRules{
		WindowDays: pick(t, "windowDays", 0, 2, 7, 40), PerMonth: pick(t, "perMonth", 1, 2, 9), Price: pick(t, "price", 0, 4),
	}
	p.Cycle, p.Milestones, p.Gifts = nil, nil, nil
	for range roll(t, "cycle", 4) {
		p.Cycle = append(p.Cycle, g.reward())
	}
	for range roll(t, "milestones", 5) {
		p.Milestones = append(p.Milestones, checkin.Milestone{
			Measure: pick(t, "measure", checkin.MeasureStreak, checkin.MeasureStreak, checkin.MeasureTotalDays, checkin.MeasureMonthDays),
			Days:    1 + roll(t, "days", 5), Repeats: rapid.Bool().Draw(t, "repeats"), Reward: g.reward(),
		})
	}
	p.Gifts = []checkin.Gift{
		{Key: Chest, Every: pick[checkin.Interval](t, "chest", "DAY", "DAY", "WEEK", "MONTH", "HOUR_6"), Reward: g.reward()},
		{Key: Spin, Every: pick[checkin.Interval](t, "spin", "HOUR_1", "HOUR_2", "HOUR_3", "HOUR_4", "HOUR_8", "HOUR_12"), Reward: g.reward()},
	}
	g.subject.SaveProgram(*p)
}

func (g game) reward() checkin.Reward {
	coupon, data := checkin.Item{Name: "coupon", Quantity: 1}, checkin.Item{Name: "MB", Quantity: 100}
	return checkin.Reward{
		Points:  pick(g.t, "points", 0, 1, 10),
		Freezes: min(g.Program.MaxFreezes, pick(g.t, "freezes", 0, 0, 1, 2)),
		Items:   pick(g.t, "items", []checkin.Item{}, []checkin.Item{}, []checkin.Item{coupon}, []checkin.Item{data, coupon}),
	}
}
