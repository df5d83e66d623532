package store

import (
	"context"
	_ "embed"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

//go:embed ranking.lua
var rankingSource string

var rankingScript = newScript(rankingSource)

// ranking is the order of a board's users, merged over partitions and groups.
type ranking struct {
	program *Program
	board   checkin.Board
	// width, from and to pick the groups, as ranking.lua describes.
	width    int
	from, to string
}

// rankingOf leaves out the streaks that have lapsed by now, swept or not.
func (p *Program) rankingOf(board checkin.Board, now time.Time) ranking {
	r := ranking{program: p, board: board, from: "-", to: "+"}
	if board.By == checkin.ByCurrentStreak {
		r.width, r.from = groupWidth, "["+expiredBy(now)
	}
	return r
}

// lastStanding sorts after every user's.
const lastStanding standing = "\x80"

// near returns the standings nearest to pivot on either side, best first.
func (r ranking) near(ctx context.Context, pivot standing, before, after int) (better, worse []standing, err error) {
	taken, _, err := r.read(ctx, pivot, before, after, nil)
	slices.Sort(taken)
	at, _ := slices.BinarySearch(taken, pivot)
	return taken[max(0, at-before):at], taken[at:min(len(taken), at+after)], err
}

// countBefore returns how many users sort before each of the bounds.
func (r ranking) countBefore(ctx context.Context, bounds ...standing) ([]int, error) {
	_, counts, err := r.read(ctx, "", 0, 0, bounds)
	return counts, err
}

func (r ranking) read(ctx context.Context, pivot standing, before, after int, bounds []standing) (taken []standing, counts []int, err error) {
	args := []any{r.width, r.from, r.to, string(pivot), before, after}
	for _, bound := range bounds {
		args = append(args, string(bound))
	}
	calls := make([]*redis.Cmd, len(r.program.partitions))
	for i, part := range r.program.partitions {
		calls[i] = rankingScript.call(ctx, []string{part.boardKey(r.board)}, args...)
	}
	if err := r.program.store.eval(ctx, rankingScript, calls...); err != nil {
		return nil, nil, err
	}
	counts = make([]int, len(bounds))
	for _, call := range calls {
		reply := call.Val().([]any)
		for _, member := range reply[0].([]any) {
			if s := standing(member.(string)); len(s) > scoreWidth {
				taken = append(taken, s)
			}
		}
		for i, count := range reply[1].([]any) {
			counts[i] += int(count.(int64))
		}
	}
	return taken, counts, nil
}
