package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/store"
	"daymark/store/boards"
	"daymark/store/contests"
)

const cohortSize = 30

// withLeague returns rules that have had a weekly league since this morning, which is a Monday's.
func withLeague(rules checkin.Program) checkin.Program {
	league := &checkin.League{Size: cohortSize, Promote: 7, Demote: 5}
	for tier := range 10 {
		league.Tiers = append(league.Tiers, fmt.Sprint("tier ", tier))
	}
	rules.Contests = []checkin.Contest{{
		Key: "league", Score: checkin.ScorePoints, Every: checkin.EveryWeek, Among: checkin.AmongLeague,
		Terms: checkin.Terms{League: league, Prizes: []checkin.ContestPrize{{ToRank: 3, Reward: checkin.Reward{Points: 20}}}},
	}}
	rules.PrepareSave(nil, today.Midnight(), "a secret for the draws")
	return rules
}

// leagueSuite plays and closes a week of a league in which a million users score.
func leagueSuite(l *lab) {
	plain := program(checkin.DefaultRankings...)
	p := realUsers(l.size(1_000_000), mixedID, plain)
	server, s := l.filled(withLeague(plain), p)
	depth := len(l.cleanups)
	l.checkInsWithLeague(p, plain, server, s)
	l.cleanUpTo(depth)
	// Everyone comes on Sunday, so that closing finds no lapsed streaks, which are the sweeper's work.
	l.come(s, p, scattered(len(p.ids)), today+days.PerWeek-1, time.Hour)
	l.cohortScreens(p, server, s)
	l.cleanUpTo(depth)
	l.closeLeague(p, server, s)
}

// leagueMemorySuite weighs what a league adds to each user.
func leagueMemorySuite(l *lab) {
	l.weighLeague("numeric ids", userID)
	l.weighLeague("UUIDs", hashedID)
}

// come checks some users in, for as long as the limit allows.
func (l *lab) come(s *store.Store, p population, users []int, day days.Day, limit time.Duration) sample {
	began := time.Now()
	return l.drive(len(users), limit, func(i int) error {
		_, err := atStore(s)(l.ctx, p.person(users[i]), noonOf(day).Add(time.Since(began).Truncate(time.Millisecond)))
		return err
	})
}

// checkInsWithLeague measures the week's first check-in, which takes a seat, and then a later one.
func (l *lab) checkInsWithLeague(p population, plain checkin.Program, server *redistest.Server, s *store.Store) {
	plainServer, plainStore := l.filled(plain, p)
	measured := scattered(len(p.ids))[:min(len(p.ids), l.size(checkInUsers))]
	for i, work := range []string{"the week's first", "a later one"} {
		day := today + days.Day(i)
		on := func(name string, server *redistest.Server, s *store.Store) contender {
			next := deal(measured, l.options.Rounds)
			return contender{name, func() sample {
				return l.metered(server, func() sample { return l.come(s, p, next(), day, turnLength) })
			}}
		}
		results := l.inTurns(on("with a league", server, s), on("without", plainServer, plainStore))
		l.report.compare("Check in, 1 million users: "+work, perSecond, results[0], results[1], atLeast(0.8))
		if day == today { // The turns ended before all of these had come.
			l.come(plainStore, p, measured, day, time.Hour)
			l.come(s, p, measured, day, time.Hour)
		}
	}
}

// cohortScreens reads a size, 30 entries and the user's own, of cohorts and of as many groups.
func (l *lab) cohortScreens(p population, server *redistest.Server, s *store.Store) {
	plain := program()
	plain.GroupLeaderboards, p.groups = []checkin.Ranking{checkin.ByPoints}, max(1, len(p.ids)/cohortSize)
	groupServer, groupStore := l.filled(plain, p)
	tables, groups := contests.Reader{Store: s, Boards: boards.NewReader(s)}, boards.NewReader(groupStore)
	users := scattered(len(p.ids))
	screens := func(name string, server *redistest.Server, open func(user int, viewer boards.Viewer) *boards.Leaderboard) contender {
		return contender{name, func() sample {
			took := l.metered(server, func() sample {
				return l.driveWith(1, math.MaxInt, l.span(turnLength/2), func(i int) error {
					user := users[i%len(users)]
					return checkScreen(l.ctx, open(user, boards.Viewer{TokenOf: &p.ids[user]}), p.ids[user])
				})
			})
			return sample{value: micros(took.redisTime), p99: took.p99}
		}}
	}
	results := l.inTurns(
		screens("a cohort's table", server, func(_ int, viewer boards.Viewer) *boards.Leaderboard {
			choice := contests.PeriodChoice{Program: plain.ID, Contest: "league", Viewer: viewer}
			return got(tables.Standings(l.ctx, contests.Choice{PeriodChoice: choice})).Table
		}),
		screens("a group's board", groupServer, func(user int, viewer boards.Viewer) *boards.Leaderboard {
			return got(groups.Leaderboard(l.ctx, boards.Choice{Program: plain.ID, By: checkin.ByPoints, Group: new(groupName(user % p.groups)), Viewer: viewer}))
		}),
	)
	l.report.compare("A user's screen of 30, 1 million users", inRedis, results[0], results[1], atMost(1))
}

func checkScreen(ctx context.Context, board *boards.Leaderboard, userID string) error {
	size, sizeErr := board.Size(ctx)
	page, pageErr := board.Entries(ctx, cohortSize, nil)
	own, ownErr := board.Entry(ctx, userID)
	if err := errors.Join(sizeErr, pageErr, ownErr); err != nil {
		return err
	}
	if len(page.Nodes) != min(size, cohortSize) || own == nil || own.Rank > size {
		return fmt.Errorf("user %s saw %v as their own of %d entries, and a size of %d", userID, own, len(page.Nodes), size)
	}
	return nil
}

func (l *lab) closeLeague(p population, server *redistest.Server, s *store.Store) {
	must(s.SetClock((today + days.PerWeek).Midnight()))
	l.underLoad("Closing a league's week, 1 million users", server, atMost(300), func() error {
		return contests.NewCloser(s).Finish(l.ctx, checkin.DefaultProgram)
	})
	for some := range slices.Chunk(p.ids, 1+len(p.ids)/100) {
		if last := got(got(s.User(l.ctx, checkin.DefaultProgram, some[0])).LastPlacing("league")); last == nil || (last.Rank <= 3) != (last.Reward != nil) {
			must(fmt.Errorf("user %s ended the week with %v", some[0], last))
		}
	}
}

// weighLeague has the same users come on three days of a week, with a league and without.
// The second week's growth is what a period of results takes.
func (l *lab) weighLeague(name string, id func(int) string) {
	plain := program()
	p := realUsers(l.size(30_000), id, plain)
	weigh := func(rules checkin.Program) (weights []float64) {
		server, s := l.filled(rules, p, forWeighing...)
		for week := range days.Day(3) {
			for day := range days.Day(3) {
				l.come(s, p, scattered(len(p.ids)), today+week*days.PerWeek+day, time.Hour)
				must(contests.NewCloser(s).Finish(l.ctx, checkin.DefaultProgram))
			}
			l.come(s, p, scattered(len(p.ids)), today+week*days.PerWeek+3, time.Hour)
			// These go by themselves within a few days.
			for _, pattern := range []string{"*}:events", "*}:receipts*", "*}:seat:*"} {
				l.freed(server, pattern, 1)
			}
			weights = append(weights, l.usedMemory(server)/float64(len(p.ids)))
		}
		return weights
	}
	with, without := weigh(withLeague(plain)), weigh(plain)
	l.report.state("Memory for a user in a league", "bytes", newSeries(name, sample{value: with[0] - without[0]}), atMost(250))
	l.report.state("Memory for a period of their results", "bytes", newSeries(name, sample{value: with[2] - with[1] - (without[2] - without[1])}), atMost(40))
	l.cleanUpTo(0)
}
