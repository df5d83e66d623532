package main

import (
	"context"
	"fmt"
	"math"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/boards"
)

const topSize = 20

// screen is what is checked of the user's streak, the top of its board with names, and their own rank.
type screen struct{ streak, best, names, rank int }

// screenSuite sets the screen that follows a check-in beside the same from the recipe.
func screenSuite(l *lab) {
	rules := program(checkin.DefaultRankings...)
	p := realUsers(l.size(checkInUsers), mixedID, rules)
	ours, s := l.filled(rules, p)
	theirs := l.redis()
	recipe, reader := l.bitmapsWithBoards(theirs), boards.NewReader(s)
	must(recipe.seed(l.ctx, p))

	users, streaks := p.onBoard(), p.streakCounts()
	want := make(map[int]screen)
	best, better := 0, 0
	for streak := realDays; streak > 0; streak-- {
		if streaks[streak] > 0 {
			best = max(best, streak)
			want[streak] = screen{streak: streak, best: best, names: min(topSize, len(users)), rank: better + 1}
			better += streaks[streak]
		}
	}
	drawing := func(draw func(context.Context, person) (screen, error)) func() sample {
		return func() sample {
			return l.drive(math.MaxInt, l.span(turnLength), func(i int) error {
				user := p.person(users[i%len(users)])
				drawn, err := draw(l.ctx, user)
				if err == nil && drawn != want[user.streak-1] {
					return fmt.Errorf("user %s saw %+v, not %+v", user.id, drawn, want[user.streak-1])
				}
				return err
			})
		}
	}
	daymark := drawing(func(ctx context.Context, user person) (screen, error) { return drawScreen(ctx, s, reader, user) })
	results := l.inTurns(
		contender{"Daymark", func() sample { return l.metered(ours, daymark) }},
		contender{"bitmaps with boards", func() sample { return l.metered(theirs, drawing(recipe.screen)) }},
	)
	l.report.compare("The user, the top 20 with names, and own rank", perSecond, results[0], results[1], atLeast(0.72))
}

// onBoard returns the users who have a live streak, in no order.
func (p population) onBoard() (users []int) {
	for _, user := range scattered(len(p.ids)) {
		if p.person(user).streak > 1 {
			users = append(users, user)
		}
	}
	return users
}

// streakCounts returns how many users have each live streak before they check in.
func (p population) streakCounts() map[int]int {
	counts := map[int]int{}
	for user := range p.ids {
		counts[p.person(user).streak-1]++
	}
	return counts
}

func drawScreen(ctx context.Context, s *store.Store, reader *boards.Reader, user person) (screen, error) {
	state, err := s.User(ctx, checkin.DefaultProgram, user.id)
	if err != nil {
		return screen{}, err
	}
	board, err := reader.Leaderboard(ctx, boards.Choice{Program: checkin.DefaultProgram, By: checkin.ByCurrentStreak})
	if err != nil {
		return screen{}, err
	}
	top, err := board.Entries(ctx, topSize, nil)
	if err != nil {
		return screen{}, err
	}
	own, err := board.Entry(ctx, user.id)
	if own == nil {
		return screen{}, err
	}
	drawn := screen{streak: state.Streak(days.UnitDay).Current, best: top.Nodes[0].Score, rank: own.Rank}
	for _, entry := range top.Nodes {
		if entry.DisplayName != nil {
			drawn.names++
		}
	}
	return drawn, nil
}
