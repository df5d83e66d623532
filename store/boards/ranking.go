package boards

import (
	"context"
	_ "embed"
	"slices"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed ranking.lua
var rankingSource string

var rankingScript = conn.NewScript(layout.PlaceSource + rankingSource).ReadOnly()

// These bound how long one turn holds Redis.
const (
	partitionsPerTurn = 16
	tiesPerTurn       = 32
)

// ranking is the order of a board's users at one instant, merged over partitions.
// Readers with equal rankings share their reads.
type ranking struct {
	reader  *Reader
	program *store.Program
	board   checkin.Board
	group   string
	// minute is the instant in Unix minutes, as streaks end on whole ones. It is 0
	// for a board where nothing lapses.
	minute int64
	// contest is set for one of its tables, whose period is the day of board and whose name is
	// group. final is set as well once that is frozen.
	contest checkin.ContestID
	final   *layout.FinalTable
	// cohort is set for a league's open table.
	cohort *cohort
}

func (r ranking) instant() time.Time { return time.Unix(r.minute*60, 0) }

// window asks for the users nearest to a standing. The pivot itself counts as before it.
type window struct {
	pivot         layout.Standing
	before, after int
}

// cut returns the part of some sorted standings that lies in the window, on either side.
func (w window) cut(sorted []layout.Standing) (before, after []layout.Standing) {
	at, found := slices.BinarySearch(sorted, w.pivot)
	if found {
		at++
	}
	return sorted[max(0, at-w.before):at], sorted[at:min(len(sorted), at+w.after)]
}

// near returns the standings in a window, best first.
func (r ranking) near(ctx context.Context, w window) (before, after []layout.Standing, err error) {
	switch {
	case r.final != nil:
		after, err = r.finalAfter(ctx, w.pivot, w.after)
		return nil, after, err
	case r.cohort != nil:
		c, err := r.wholeCohort(ctx)
		before, after = w.cut(c.standings)
		return before, after, err
	default:
		return r.nearInSets(ctx, w)
	}
}

// nearInSets first asks each partition for little more than twice its share, since users
// spread evenly. It asks for the whole window only if one may have more that belong in it.
func (r ranking) nearInSets(ctx context.Context, whole window) (before, after []layout.Standing, err error) {
	share := func(n int) int { return min(n, 2*n/len(r.program.Parts)+6) }
	asked := window{pivot: whole.pivot, before: share(whole.before), after: share(whole.after)}
	for {
		parts, err := r.readWindow(ctx, asked)
		if err != nil {
			return nil, nil, err
		}
		var all, ends []layout.Standing
		for _, part := range parts {
			before, after := asked.cut(part)
			all = append(append(all, before...), after...)
			if len(before) == asked.before && asked.before < whole.before {
				ends = append(ends, before[0])
			}
			if len(after) == asked.after && asked.after < whole.after {
				ends = append(ends, after[len(after)-1])
			}
		}
		slices.Sort(all)
		before, after = whole.cut(all)
		inWindow := func(end layout.Standing) bool { return slices.Contains(before, end) || slices.Contains(after, end) }
		if !slices.ContainsFunc(ends, inWindow) {
			return before, after, nil
		}
		asked = whole
	}
}

// count returns how many users sort before each of the ties.
func (r ranking) count(ctx context.Context, ties ...layout.Standing) ([]int, error) {
	if r.cohort != nil {
		c, err := r.wholeCohort(ctx)
		return c.countBefore(ties), err
	}
	return r.reader.counts.Ask(ctx, r, ties...)
}

// countBefore is count for the ties that all readers of a ranking have asked about.
func countBefore(ctx context.Context, r ranking, ties []layout.Standing) (counts []int, err error) {
	for some := range slices.Chunk(ties, tiesPerTurn) {
		replies, err := r.read(ctx, window{}, some)
		if err != nil {
			return nil, err
		}
		for i := range some {
			sum := 0
			for _, reply := range replies {
				sum += int(reply[0].([]any)[i].(int64))
			}
			if len(some[i]) > layout.TieWidth {
				sum-- // The script counted the standing itself.
			}
			counts = append(counts, sum)
		}
	}
	return counts, nil
}

// readWindow returns, for each partition, sorted standings that cover its own window.
func (r ranking) readWindow(ctx context.Context, w window) (parts [][]layout.Standing, err error) {
	replies, err := r.read(ctx, w, nil)
	for _, reply := range replies {
		for _, list := range reply[1:] {
			parts = append(parts, r.standingsIn(list.([]any)))
		}
	}
	return parts, err
}

// read runs ranking.lua over all partitions, and returns its replies.
func (r ranking) read(ctx context.Context, w window, ties []layout.Standing) (replies [][]any, err error) {
	c, args := r.reader.store.Redis, r.arguments(w, ties)
	for parts := range slices.Chunk(r.program.Parts, partitionsPerTurn) {
		var calls []*redis.Cmd
		err := r.reader.inTurn(ctx, func() (err error) {
			calls, err = c.EvalAcross(ctx, rankingScript, parts, r.keys, args...)
			return err
		})
		if err != nil {
			return nil, err
		}
		for _, call := range calls {
			replies = append(replies, call.Val().([]any))
		}
	}
	return replies, nil
}

func (r ranking) arguments(w window, ties []layout.Standing) []any {
	var liveFrom any = ""
	if r.board.By.Lapses() {
		liveFrom = layout.LiveFrom(r.instant())
	}
	var fraction float64
	if w.pivot != "" {
		fraction = layout.Fraction(w.pivot.UserID())
	}
	args := []any{liveFrom, layout.TieBias(r.board.By), string(w.pivot), fraction, w.before, w.after}
	for _, tie := range ties {
		args = append(args, string(tie), layout.Fraction(tie.UserID()))
	}
	return args
}

func (r ranking) keys(parts []layout.Partition) []string {
	sets := []layout.Set{r.set(), {Kind: layout.Expiries, Group: r.group}}
	keys := make([]string, 0, len(parts)*len(sets))
	for _, part := range parts {
		for _, set := range sets {
			keys = append(keys, set.Key(part))
		}
	}
	return keys
}

// standingsIn sorts the users that a partition gave. It passes over a damaged member that names nobody.
func (r ranking) standingsIn(scored []any) []layout.Standing {
	standings := make([]layout.Standing, 0, len(scored)/2)
	for pair := range slices.Chunk(scored, 2) {
		standings = append(standings, layout.StandingFrom(r.board.By, pair[0].(string), scoreOf(pair[1])))
	}
	slices.Sort(standings)
	return slices.DeleteFunc(standings, func(s layout.Standing) bool { return r.userOf(s) == "" })
}

// scoreOf reads a score that is Redis's own text, or a whole number that the script worked out.
func scoreOf(reply any) float64 {
	if whole, ok := reply.(int64); ok {
		return float64(whole)
	}
	score, _ := strconv.ParseFloat(reply.(string), 64)
	return score
}
