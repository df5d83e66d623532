package main

import (
	"context"
	_ "embed"
	"fmt"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
)

//go:embed recipe_boards.lua
var boardsRecipeSource string

// bitmapsWithBoards is what a team would add to the tuned bitmap recipe to get
// Daymark's screen: six sorted sets, a stream of events, a guard against paying
// twice, and a hash of names. Taking lapsed streaks off its board is left to a
// nightly job, which is not counted.
type bitmapsWithBoards struct {
	twoBitmaps
	script *redis.Script
}

const (
	streakBoard  = "board:streak"
	longestBoard = "board:longest"
	totalBoard   = "board:total"
	pointsBoard  = "board:points"
	namesKey     = "names"
)

func monthBoard(now time.Time) string { return "board:month:" + now.Format("0601") }

func (l *lab) bitmapsWithBoards(server *redistest.Server) bitmapsWithBoards {
	return bitmapsWithBoards{twoBitmaps{l.client(server)}, redis.NewScript(boardsRecipeSource)}
}

func sinceMidnight(now time.Time) int64 {
	hour, minute, second := now.Clock()
	return int64((hour*60+minute)*60+second)*1000 + int64(now.Nanosecond()/1e6)
}

// checkIn is a script, which is quicker than the two pipelines that it would take without one.
func (r bitmapsWithBoards) checkIn(ctx context.Context, user person, now time.Time) (int, error) {
	day := recipeDayKey(now)
	keys := []string{recipeUserKey(user), day, streakBoard, longestBoard, totalBoard, monthBoard(now), pointsBoard, day + ":earliest", "events"}
	return r.script.Run(ctx, r.redis, keys, now.YearDay()-1, user.number, user.id, sinceMidnight(now)).Int()
}

// screen takes two round trips, since the names and the rank depend on the first.
func (r bitmapsWithBoards) screen(ctx context.Context, user person) (s screen, err error) {
	pipe := r.redis.Pipeline()
	top, own := pipe.ZRevRangeWithScores(ctx, streakBoard, 0, topSize-1), pipe.ZScore(ctx, streakBoard, user.id)
	if s.streak, err = streakTo(ctx, pipe, recipeUserKey(user), noonOf(today).In(user.zone).YearDay()-1); err != nil {
		return s, err
	}
	var userIDs []string
	for _, entry := range top.Val() {
		userIDs = append(userIDs, fmt.Sprint(entry.Member))
	}
	names, better := pipe.HMGet(ctx, namesKey, userIDs...), pipe.ZCount(ctx, streakBoard, "("+strconv.Itoa(int(own.Val())), "+inf")
	if _, err := pipe.Exec(ctx); err != nil {
		return s, err
	}
	s.rank, s.best = int(better.Val())+1, int(top.Val()[0].Score)
	for _, name := range names.Val() {
		if name != nil {
			s.names++
		}
	}
	return s, nil
}

func (r bitmapsWithBoards) seed(ctx context.Context, p population) error {
	pipe := r.redis.Pipeline()
	for i := range p.ids {
		user := p.person(i)
		pipe.HSet(ctx, namesKey, user.id, user.name())
		for key, board := range map[string]checkin.Board{
			streakBoard: {By: checkin.ByCurrentStreak}, longestBoard: {By: checkin.ByLongestStreak},
			totalBoard: {By: checkin.ByTotalDays}, pointsBoard: {By: checkin.ByPoints},
			monthBoard(noonOf(today)): {By: checkin.ByMonthDays, Day: days.MonthOf(today).From},
		} {
			if score, ranked := user.record.Score(board); ranked {
				pipe.ZAdd(ctx, key, redis.Z{Score: float64(score), Member: user.id})
			}
		}
	}
	if _, err := pipe.Exec(ctx); err != nil {
		return err
	}
	return r.twoBitmaps.seed(ctx, p)
}
