package main

import (
	"time"

	"daymark/checkin"
)

// feature is something that a program can use, and may cost each check-in.
type feature struct {
	name string
	use  func(*checkin.Program)
	// keyed gives each call an idempotency key.
	keyed bool
}

var features = []feature{
	{name: "an idempotency key", keyed: true, use: func(*checkin.Program) {}},
	{name: "a daily goal, with its key", keyed: true, use: func(p *checkin.Program) { p.DailyGoal = new(1) }},
	{name: "reminders", use: func(p *checkin.Program) { p.RemindHours = new(3) }},
	{name: "history", use: func(p *checkin.Program) { p.HistoryLength = 100 }},
	{name: "rest days", use: func(p *checkin.Program) { p.RestDaysPerWeek = 4 }},
	{name: "a bonus and a draw", use: func(p *checkin.Program) {
		p.Cycle, p.Bonuses = []checkin.Reward{{Points: 1, PointsUpTo: new(10)}}, []checkin.Bonus{{Key: "double", Percent: 100}}
	}},
	{name: "the weekly board", use: func(p *checkin.Program) { p.Leaderboards = append(p.Leaderboards, checkin.ByWeekDays) }},
	{name: "streak boards for groups of 30", use: func(p *checkin.Program) { p.GroupLeaderboards = []checkin.Ranking{checkin.ByCurrentStreak} }},
}

// featuresSuite sets a program that uses one feature beside one that uses none.
func featuresSuite(l *lab) {
	using := func(f feature) contender {
		rules := checkin.NewProgram(checkin.DefaultProgram)
		rules.Cycle, rules.MaxFreezes = program().Cycle, program().MaxFreezes
		f.use(&rules)
		rules.PrepareSave(nil, noonOf(today).Add(-2*realDays*24*time.Hour), "a secret for the draws")
		p := realUsers(l.size(30_000), mixedID, rules)
		if len(rules.GroupLeaderboards) > 0 {
			p.groups = 1 + len(p.ids)/30
		}
		server, s := l.filled(rules, p)
		if f.keyed {
			return l.checkingIn("with "+f.name, p, l.options.Rounds, server, keyed(s))
		}
		return l.checkingIn("with "+f.name, p, l.options.Rounds, server, atStore(s))
	}
	contenders := []contender{using(feature{name: "no feature", use: func(*checkin.Program) {}})}
	for _, f := range features {
		contenders = append(contenders, using(f))
	}
	results := l.inTurns(contenders...)
	for _, result := range results[1:] {
		l.report.compare("Check in, 30,000 users", perSecond, result, results[0], target{})
	}
}
