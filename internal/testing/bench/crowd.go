package main

import (
	"context"
	"fmt"
	"math"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/store/boards"
)

// crowd is a program whose users have a year of history, and who all tie on a
// streak of one day.
type crowd struct {
	users  int
	server *redistest.Server
	boards *boards.Reader
}

func (l *lab) crowd(users int) crowd {
	server := l.redis()
	s := l.store(server, noonOf(today))
	l.fill(s, program(checkin.ByCurrentStreak), onStreak(users, 365, 2))
	return crowd{users: users, server: server, boards: boards.NewReader(s)}
}

// crowdSuite asks what a million users do to boards, and their analytics to check-ins.
func crowdSuite(l *lab) {
	large, small := l.crowd(l.size(1_000_000)), l.crowd(l.size(10_000))
	for _, read := range boardReads {
		on := func(name string, c crowd) contender {
			order := scattered(c.users)
			return contender{name, func() sample {
				return timeEach(l.drive(math.MaxInt, l.span(turnLength/3), func(i int) error {
					return read.check(l.ctx, c, userID(order[i%c.users]))
				}))
			}}
		}
		results := l.inTurns(on("1 million users", large), on("10,000 users", small))
		l.report.compare(read.work+" inside a tie", "µs", results[0], results[1], atMost(2))
	}
	l.checkInsBesideAnalytics(large)
}

// boardRead is a read of the streak board that must return between fewest and
// most entries, or the whole of a smaller crowd.
type boardRead struct {
	work         string
	fewest, most int
	entries      func(ctx context.Context, board *boards.Leaderboard, userID string) ([]boards.Entry, error)
}

var boardReads = []boardRead{
	{"Top 20", 20, 20, func(ctx context.Context, board *boards.Leaderboard, _ string) ([]boards.Entry, error) {
		page, err := board.Entries(ctx, 20, nil)
		if err != nil {
			return nil, err
		}
		return page.Nodes, nil
	}},
	{"Own rank", 1, 1, func(ctx context.Context, board *boards.Leaderboard, userID string) ([]boards.Entry, error) {
		entry, err := board.Entry(ctx, userID)
		if entry == nil {
			return nil, err
		}
		return []boards.Entry{*entry}, nil
	}},
	{"Around", 4, 7, func(ctx context.Context, board *boards.Leaderboard, userID string) ([]boards.Entry, error) {
		return board.Around(ctx, userID, 3)
	}},
}

func (r boardRead) check(ctx context.Context, c crowd, userID string) error {
	board, err := c.boards.Leaderboard(ctx, boards.Choice{Program: checkin.DefaultProgram, By: checkin.ByCurrentStreak})
	if err != nil {
		return err
	}
	entries, err := r.entries(ctx, board, userID)
	if err != nil {
		return err
	}
	right := len(entries) >= min(r.fewest, c.users) && len(entries) <= r.most
	for i, entry := range entries {
		right = right && entry.Rank == 1 && entry.Score == 1 && (i == 0 || entries[i-1].UserID < entry.UserID)
	}
	if !right {
		return fmt.Errorf("%s for user %s gave %v", r.work, userID, entries)
	}
	return nil
}

func (l *lab) checkInsBesideAnalytics(c crowd) {
	api, unused := l.serve(l.build(), "--redis", c.server.URL()), scattered(c.users)
	share := c.users / (2 * l.options.Rounds)
	checkIns := func() sample {
		users := unused[:share]
		unused = unused[share:]
		s := l.drive(share, turnLength, func(i int) error { return api.checkIn(userID(users[i]), 2) })
		return sample{value: millis(s.p99)}
	}
	dashboard := func(ctx context.Context) error { return refreshDashboard(ctx, api) }
	results := l.inTurns(
		contender{"beside analytics", func() sample { return l.meanwhile(dashboard, checkIns) }},
		contender{"alone", checkIns},
	)
	l.report.compare("Check-in p99 over HTTP, 1 million users", "ms", results[0], results[1], atMost(3))
}

// refreshDashboard asks what the overview and retention pages ask, over and over.
// An erasure in between makes the server forget what it has worked out.
func refreshDashboard(ctx context.Context, api api) error {
	span := func(days days.Day) string { return fmt.Sprintf(`from: \"%s\", to: \"%s\"`, today-days+1, today) }
	requests := []string{
		`mutation { checkIn(input: {userId: \"gone\"}) { status } eraseUser(input: {userId: \"gone\"}) { erased } }`,
		fmt.Sprintf(`{ analytics { totalUsers streakLengths { users } year: activeSeries(%s) { count } `+
			`wau: activeSeries(%[2]s, window: 7) { count } mau: activeSeries(%[2]s, window: 30) { count } } }`, span(365), span(60)),
		fmt.Sprintf(`{ analytics { retention(%s, unit: WEEK, periods: 12) { average } `+
			`lifecycle(%[2]s) { active new returning resurrected dormant } stickiness(%[2]s) { users } } }`, span(90), span(30)),
	}
	for ctx.Err() == nil {
		for _, query := range requests {
			if _, err := api.post(`{"query":"` + query + `"}`); err != nil {
				return err
			}
		}
	}
	return nil
}
