package analytics

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"daymark/checkin/fault"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

var (
	//go:embed live_count.lua
	liveCountSource string
	//go:embed live_list.lua
	liveListSource string

	liveCountScript = conn.NewScript(liveCountSource).ReadOnly()
	liveListScript  = conn.NewScript(layout.PlaceSource + liveListSource).ReadOnly()
)

const (
	maxStreakBuckets = 100
	// fewIDs is how many ids are read at first, where the rest of a band may be too short to list.
	fewIDs = 64
)

// endOfTime is after every expiry.
var endOfTime = time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)

// StreakLengths counts the live day streaks. Each of starts opens a bucket.
func (a *Analytics) StreakLengths(ctx context.Context, starts []int) ([]DaysBucket, error) {
	if err := a.refuseWhere("streakLengths"); err != nil {
		return nil, err
	}
	if len(starts) == 0 || len(starts) > maxStreakBuckets {
		return nil, fault.Invalid("starts", "must have 1 to %d entries, not %d", maxStreakBuckets, len(starts))
	}
	for i, start := range starts {
		if start < 1 || i > 0 && start <= starts[i-1] {
			return nil, fault.Invalid("starts", "must be 1 or more and rise from each to the next, which %d does not", start)
		}
	}
	atLeast, err := a.liveStreaks(ctx, endOfTime, starts).count(ctx)
	if err != nil {
		return nil, err
	}
	buckets := make([]DaysBucket, len(starts))
	for i, start := range starts {
		buckets[i] = DaysBucket{MinDays: start, Users: atLeast[i]}
		if i+1 < len(starts) {
			buckets[i].MaxDays, buckets[i].Users = new(starts[i+1]-1), atLeast[i]-atLeast[i+1]
		}
	}
	return buckets, nil
}

// ExpiringStreakCount returns how many users ExpiringStreaks lists.
func (a *Analytics) ExpiringStreakCount(ctx context.Context, at time.Time, minLength int) (int, error) {
	streaks, err := a.expiring(ctx, "expiringStreakCount", at, minLength)
	if err != nil {
		return 0, err
	}
	counts, err := streaks.count(ctx)
	return counts[0], err
}

// ExpiringStreaks lists the users whose live day streak, of at least minLength,
// ends by an instant unless they check in.
func (a *Analytics) ExpiringStreaks(ctx context.Context, at time.Time, minLength, first int, after *string) (*UserIDPage, error) {
	streaks, err := a.expiring(ctx, "expiringStreaks", at, minLength)
	if err != nil {
		return nil, err
	}
	page, err := newPager(a.program, fmt.Sprint("expiring ", at.Unix(), minLength), first, after)
	if err == nil {
		err = a.budget.spend(work(first) * keyWork)
	}
	if err != nil {
		return nil, err
	}
	for place := page.after.place; place < len(a.program.Parts) && page.room() > 0; place++ {
		if err := streaks.list(ctx, place, page); err != nil {
			return nil, err
		}
	}
	return page.finish(), nil
}

func (a *Analytics) expiring(ctx context.Context, field string, at time.Time, minLength int) (liveStreaks, error) {
	err := cmp.Or(a.refuseWhere(field), fault.Between("minLength", minLength, 1, math.MaxInt32))
	return a.liveStreaks(ctx, at, []int{minLength}), err
}

// liveStreaks is the streaks that end after now and by an instant. Hidden users are
// among them, and streaks that have lapsed are not, swept or not.
type liveStreaks struct {
	*Analytics
	now, until time.Time
	// lengths are those of interest.
	lengths []int
}

func (a *Analytics) liveStreaks(ctx context.Context, until time.Time, lengths []int) liveStreaks {
	return liveStreaks{Analytics: a, now: a.program.Store.Now(ctx), until: until, lengths: lengths}
}

// count returns how many streaks reach each length.
func (l liveStreaks) count(ctx context.Context) ([]int, error) {
	counts := make([]int, len(l.lengths))
	for _, part := range l.program.Parts {
		if err := l.countIn(ctx, part, counts); err != nil {
			return counts, err
		}
	}
	return counts, nil
}

// countIn adds a partition's streaks to counts. Only Redis knows how many bands
// there are, so this work is paid for as it goes.
func (l liveStreaks) countIn(ctx context.Context, part layout.Partition, counts []int) error {
	throttle, err := l.program.Store.Redis.Throttle(ctx, part)
	if err != nil {
		return err
	}
	bandWork := work(1+len(l.lengths)) * keyWork
	for from, to := layout.LiveFrom(l.now), layout.LiveFrom(l.until); from < to; {
		args := []any{from, to, int(scriptWork / bandWork)}
		for _, length := range l.lengths {
			args = append(args, length)
		}
		call := liveCountScript.Call(ctx, []string{layout.Set{Kind: layout.Expiries}.Key(part)}, args...)
		if err := throttle.Eval(ctx, liveCountScript, call); err != nil {
			return err
		}
		reply, err := call.Int64Slice()
		if err != nil {
			return err
		}
		if err := l.budget.spend(work(1+reply[0]) * bandWork); err != nil {
			return err
		}
		from = reply[1]
		for i, count := range reply[2:] {
			counts[i] += int(count)
		}
	}
	return nil
}

// scoredMark starts a page's mark, which is then a score and a user's id.
const scoredMark = "\xff"

// list adds to a page those of a partition who reach the first length.
func (l liveStreaks) list(ctx context.Context, place int, page *pager) error {
	score, userID := float64(layout.LiveFrom(l.now)), ""
	mark, scored := strings.CutPrefix(page.after.mark, scoredMark)
	if scored && place == page.after.place {
		digits, markedUser, _ := strings.Cut(mark, " ")
		if marked, _ := strconv.ParseFloat(digits, 64); marked >= score && marked < 1<<53 {
			score, userID = marked, markedUser
		}
	}
	part := l.program.Parts[place]
	throttle, err := l.program.Store.Redis.Throttle(ctx, part)
	if err != nil {
		return err
	}
	for size, end := fewIDs, float64(layout.LiveFrom(l.until)); page.room() > 0; {
		call := liveListScript.Call(ctx, []string{layout.Set{Kind: layout.Expiries}.Key(part)}, score, userID, size)
		if err := throttle.Eval(ctx, liveListScript, call); err != nil {
			return err
		}
		found, err := call.StringSlice()
		if err != nil {
			return err
		}
		for member := range slices.Chunk(found, 2) {
			userID = member[0]
			score, _ = strconv.ParseFloat(member[1], 64)
			if score < end && layout.LengthAt(score) >= l.lengths[0] {
				page.add(userID, pagePosition{place, scoredMark + member[1] + " " + userID})
			}
		}
		if len(found) < 2*size || score >= end {
			return nil
		}
		size = min(4*size, idsAtOnce)
		if layout.LengthAt(score) < l.lengths[0] {
			if err := l.budget.spend(fewIDs * keyWork); err != nil {
				return err
			}
			score, userID, size = layout.NextBand(score), "", fewIDs
		}
	}
	return nil
}
