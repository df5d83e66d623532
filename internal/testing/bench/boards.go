package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/internal/testing/redistest"
	"daymark/store"
	"daymark/store/boards"
	"daymark/store/upkeep"
)

const inRedis = "µs of Redis"

// boardView is a board, and the users who are on it.
type boardView struct {
	choice boards.Choice
	users  []int
}

func viewOf(by checkin.Ranking, users []int) boardView {
	return boardView{boards.Choice{Program: checkin.DefaultProgram, By: by}, users}
}

// boardScreens has one reader ask for a board's size, its top 10 and the two on
// either side of a user, so that no read is shared. It gives Redis's time for each.
func (l *lab) boardScreens(name string, server *redistest.Server, s *store.Store, p population, views ...boardView) contender {
	reader, next := boards.NewReader(s), 0
	return contender{name, func() sample {
		took := l.metered(server, func() sample {
			return l.driveWith(1, math.MaxInt, l.span(turnLength/2), func(int) error {
				next++
				view := views[next%len(views)]
				return view.check(l.ctx, reader, p.ids[view.users[next/len(views)%len(view.users)]])
			})
		})
		return sample{value: micros(took.redisTime), p99: took.p99}
	}}
}

func (v boardView) check(ctx context.Context, reader *boards.Reader, userID string) error {
	board, err := reader.Leaderboard(ctx, v.choice)
	if err != nil {
		return err
	}
	size, err := board.Size(ctx)
	if err != nil {
		return err
	}
	top, err := board.Entries(ctx, 10, nil)
	if err != nil {
		return err
	}
	around, err := board.Around(ctx, userID, 2)
	isOwn := func(entry boards.Entry) bool { return entry.UserID == userID }
	if err == nil && (size != len(v.users) || len(top.Nodes) != min(10, size) || len(around) < min(3, size) || !slices.ContainsFunc(around, isOwn)) {
		return fmt.Errorf("%s has %d users, but user %s saw %d, with the top %v and the neighbours %v", board.ID(), len(v.users), userID, size, top.Nodes, around)
	}
	return err
}

// lapsingZone's midnight is at 13:00 UTC, and no other zone's lies between noon and then.
const lapsingZone = "Pacific/Noumea"

// midnightSuite has a million live streaks in 37 zones, of which one midnight ends a third.
func midnightSuite(l *lab) {
	rules := program(checkin.DefaultRankings...)
	p := newPopulation(l.size(1_000_000), mixedID, rules, realDays, realPasts, func(i int, random *rand.Rand) habit {
		h := realHabit(3*i+1, random)
		if i%3 == 0 || h.zone == lapsingZone {
			h.zone, h.freezes = lapsingZone, 0
		}
		return h
	})
	p.named = true
	everyone := scattered(len(p.ids))
	lasting := slices.DeleteFunc(slices.Clone(everyone), func(user int) bool { return p.person(user).record.OwnZone == lapsingZone })
	server, quiet := l.filled(rules, p)
	midnight := l.store(server, noonOf(today).Add(time.Hour))

	// Nothing is swept yet, which is the most that a read can have to leave out.
	screens := l.inTurns(
		l.boardScreens("CURRENT_STREAK", server, quiet, p, viewOf(checkin.ByCurrentStreak, everyone)),
		l.boardScreens("TOTAL_DAYS", server, quiet, p, viewOf(checkin.ByTotalDays, everyone)),
		l.boardScreens("CURRENT_STREAK at midnight", server, midnight, p, viewOf(checkin.ByCurrentStreak, lasting)),
	)
	const work = "A board's screen, 1 million users in 37 zones"
	l.report.compare(work, inRedis, screens[0], screens[1], atMost(2))
	l.report.compare(work, inRedis, screens[2], screens[0], atMost(3))

	next := deal(lasting, 2*l.options.Rounds)
	checkIns := func(s *store.Store) sample { return l.checkInEach(p, next(), s.Now(l.ctx), turnLength, atStore(s)) }
	results := l.inTurns(
		contender{"at midnight", func() sample {
			return l.meanwhile(upkeep.NewSweeper(midnight, nil).Run, func() sample { return checkIns(midnight) })
		}},
		contender{"in a quiet hour", func() sample { return checkIns(quiet) }},
	)
	l.report.compare("Check in while a third of 1 million streaks are swept", perSecond, results[0], results[1], atLeast(0.7))
}

// groupsSuite sets the streak boards of groups beside the whole program's.
func groupsSuite(l *lab) {
	rules := program(checkin.ByCurrentStreak)
	rules.GroupLeaderboards = rules.Leaderboards
	p := realUsers(l.size(1_000_000), mixedID, rules)
	onBoard := p.onBoard()
	for _, groups := range []int{30_000, 30} {
		p.groups = min(groups, max(30, l.size(groups)))
		server, s := l.filled(rules, p)
		views := make([]boardView, p.groups)
		for _, user := range onBoard {
			group := user % p.groups
			views[group] = viewOf(checkin.ByCurrentStreak, append(views[group].users, user))
			views[group].choice.Group = new(groupName(group))
		}
		views = slices.DeleteFunc(views, func(view boardView) bool { return len(view.users) == 0 })
		results := l.inTurns(
			l.boardScreens(fmt.Sprintf("one of %d groups", groups), server, s, p, views...),
			l.boardScreens("the whole program", server, s, p, viewOf(checkin.ByCurrentStreak, onBoard)),
		)
		l.report.compare("A group's board's screen, 1 million users", inRedis, results[0], results[1], atMost(2))
		l.cleanUpTo(0)
	}
}
