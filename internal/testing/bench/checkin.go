package main

import (
	"context"
	"fmt"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/store"
)

const (
	perSecond    = "a second"
	checkInUsers = 100_000
)

// checkInSuite sets the store beside the bitmap recipes, with nothing on disk.
func checkInSuite(l *lab) {
	withBoards := program(checkin.DefaultRankings...)
	for _, ids := range []struct {
		name string
		id   func(int) string
	}{{"numeric ids", userID}, {"UUIDs", hashedID}} {
		p := realUsers(l.size(checkInUsers), ids.id, withBoards)
		server := l.redis()
		recipe := l.bitmapsWithBoards(server)
		must(recipe.seed(l.ctx, p))
		results := l.inTurns(
			l.daymarkContender("Daymark", p, withBoards),
			l.checkingIn("bitmaps with boards", p, l.options.Rounds, server, recipe.checkIn),
			l.daymarkContender("Daymark, boards off", p, program()),
			l.bitmapContender("two bitmaps at its best", p, twoBitmaps.checkInAtItsBest),
		)
		work := "Check in, " + ids.name
		l.report.compare(work, perSecond, results[0], results[1], atLeast(0.75))
		l.report.compare(work, perSecond, results[2], results[3], atLeast(0.6))
		l.report.compare(work, perSecond, results[0], results[3], target{})
		l.cleanUpTo(0)
	}
	for _, streak := range []int{7, 30} {
		p := onStreak(l.size(checkInUsers), streak, streak)
		results := l.inTurns(l.daymarkContender("Daymark", p, withBoards), l.bitmapContender("two bitmaps", p, twoBitmaps.checkIn))
		l.report.compare(fmt.Sprintf("Check in, all on a %d-day streak", streak), perSecond, results[0], results[1], target{})
		l.cleanUpTo(0)
	}
}

// durableSuite sets the store beside the SQL recipes, with each commit synced to disk.
func durableSuite(l *lab) {
	rules, db := program(checkin.DefaultRankings...), l.mariaDB()
	p, withBoards, row := realUsers(l.size(checkInUsers), userID, rules), l.sqlWithBoards(db), l.sqlRow(db)
	must(withBoards.seed(l.ctx, p))
	must(row.seed(l.ctx, p))
	server, s := l.filled(rules, p, "--appendonly", "yes", "--appendfsync", "always")
	// Loading starts a rewrite of Redis's log, which is no part of a check-in.
	for l.info(server, "aof_rewrite_in_progress") > 0 {
		time.Sleep(100 * time.Millisecond)
	}
	results := l.inTurns(
		l.checkingIn("Daymark", p, l.options.Rounds, server, atStore(s)),
		l.checkingIn("SQL with boards", p, l.options.Rounds, nil, withBoards.checkIn),
		l.checkingIn("SQL row", p, l.options.Rounds, nil, row.checkIn),
	)
	l.report.compare("Check in, synced to disk", perSecond, results[0], results[1], atLeast(1.8))
	l.report.compare("Check in, synced to disk", perSecond, results[0], results[2], target{})
}

// historySuite asks whether a long past slows a check-in.
func historySuite(l *lab) {
	withHistory := func(name string, days int) contender {
		checkIns := l.daymarkContender(name, onStreak(l.size(30_000), days, 7), program(checkin.DefaultRankings...))
		return contender{name, func() sample { return timeEach(checkIns.run()) }}
	}
	results := l.inTurns(withHistory("10 years, with gaps", 3653), withHistory("a week", 7))
	l.report.compare("Check in, by length of history", "µs", results[0], results[1], atMost(1.5))
}

// filled starts a Redis with a population in it.
func (l *lab) filled(rules checkin.Program, p population, redisArgs ...string) (*redistest.Server, *store.Store) {
	server := l.redis(redisArgs...)
	s := l.store(server, noonOf(today))
	l.fill(s, rules, p)
	return server, s
}

func (l *lab) daymarkContender(name string, p population, rules checkin.Program) contender {
	server, s := l.filled(rules, p)
	return l.checkingIn(name, p, l.options.Rounds, server, atStore(s))
}

func (l *lab) bitmapContender(name string, p population, checkIn func(twoBitmaps, context.Context, person, time.Time) (int, error)) contender {
	server := l.redis()
	recipe := twoBitmaps{l.client(server)}
	must(recipe.seed(l.ctx, p))
	return l.checkingIn(name, p, l.options.Rounds, server, func(ctx context.Context, user person, now time.Time) (int, error) {
		return checkIn(recipe, ctx, user, now)
	})
}

// checkingIn returns a contender that has other users for each of some turns. server is nil for SQL.
func (l *lab) checkingIn(name string, p population, turns int, server *redistest.Server, checkIn checkInFunc) contender {
	next, start := deal(scattered(len(p.ids)), turns), noonOf(today)
	turn := func() sample {
		start = start.Add(2 * turnLength)
		return l.checkInEach(p, next(), start, turnLength, checkIn)
	}
	if server == nil {
		return contender{name, turn}
	}
	return contender{name, func() sample { return l.metered(server, turn) }}
}

// deal returns a function that gives an equal share of the users at each of some calls.
func deal(users []int, turns int) func() []int {
	share := len(users) / turns
	if share == 0 {
		must(fmt.Errorf("%d users are too few for %d turns: lower --shrink or --rounds", len(users), turns))
	}
	return func() (some []int) {
		some, users = users[:share], users[share:]
		return some
	}
}

// atStore keeps the store's clock at the caller's, so that arrivals differ as real ones do.
func atStore(s *store.Store) checkInFunc { return calling(s, nil) }

// keyed is atStore with an idempotency key.
func keyed(s *store.Store) checkInFunc { return calling(s, new("today's")) }

func calling(s *store.Store, idempotencyKey *string) checkInFunc {
	return func(ctx context.Context, user person, now time.Time) (int, error) {
		if now.After(s.Now(ctx)) {
			_ = s.SetClock(now) // It fails only if another client has moved it further.
		}
		result, err := s.CheckIn(ctx, store.Call{Program: checkin.DefaultProgram, UserID: user.id, IdempotencyKey: idempotencyKey}, checkin.Visit{})
		if err != nil {
			return 0, err
		}
		return result.User.Streak(days.UnitDay).Current, nil
	}
}

// checkInEach makes users' first check-ins of the day, from an instant on, and checks their streaks.
func (l *lab) checkInEach(p population, users []int, start time.Time, limit time.Duration, checkIn checkInFunc) sample {
	began := time.Now()
	return l.drive(len(users), limit, func(i int) error {
		user := p.person(users[i])
		streak, err := checkIn(l.ctx, user, start.Add(time.Since(began).Truncate(time.Millisecond)).In(user.zone))
		if err == nil && streak != user.streak {
			return fmt.Errorf("user %s has a streak of %d, not %d", user.id, streak, user.streak)
		}
		return err
	})
}
