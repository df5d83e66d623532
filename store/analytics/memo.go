package analytics

import (
	"context"
	"crypto/sha256"
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/redis/go-redis/v9"

	"daymark/checkin/days"
)

// memo remembers figures. Each is kept under a hash of its formula, of the
// partitions' memo tokens, and of the number of check-ins on the days that it
// depends on. A check-in for today raises that number, and any other change to a
// bitmap replaces a token. So the same hash never stands for two different values,
// and no clock has to say that a day has ended everywhere.
type memo struct{ *lru.Cache[memoHash, int] }

type memoHash [sha256.Size]byte

const (
	// Entries are of one size, and this many take about 15 MB.
	memoFigures = 100_000
	// memoDays is the longest span whose state is worth reading.
	memoDays = 2 * days.MaxRangeDays
)

func newMemo() memo {
	cache, _ := lru.New[memoHash, int](memoFigures) // Only a size below 1 fails.
	return memo{cache}
}

// figure is a number that follows from the bitmaps of some days.
type figure struct {
	formula string
	days    days.Range
}

// figureOf returns the size of a set, as a figure. A set that is not dated can
// grow by a check-in on any day, so it depends on them all.
func figureOf(s *userSet) figure {
	if !s.dated {
		return figure{formula: s.String(), days: days.Range{From: days.Min, To: days.Max}}
	}
	return figure{formula: s.String(), days: s.days}
}

// remembered returns the value of each figure. It calls compute with the indexes
// of those that the memo lacks.
func (a *Analytics) remembered(ctx context.Context, figures []figure, compute func(missing []int) ([]int, error)) ([]int, error) {
	span := noDays
	for _, f := range figures {
		span = spanning(span, f.days)
	}
	var hashes []memoHash
	if len(figures) > 0 && span.Days() <= memoDays {
		var err error
		if hashes, err = a.memoHashes(ctx, figures, span); err != nil {
			return nil, err
		}
	}
	values := make([]int, len(figures))
	var missing []int
	for i := range figures {
		var found bool
		if hashes != nil {
			values[i], found = a.memo.Get(hashes[i])
		}
		if !found {
			missing = append(missing, i)
		}
	}
	if len(missing) == 0 {
		return values, nil
	}
	// A write that came after the hashes were made may show in these values. That
	// does no harm, because the write also gives later questions other hashes.
	computed, err := compute(missing)
	if err != nil {
		return nil, err
	}
	for n, i := range missing {
		values[i] = computed[n]
		if hashes != nil {
			a.memo.Add(hashes[i], values[i])
		}
	}
	return values, nil
}

// rememberedTogether is remembered for count figures that one computation yields.
// They must follow from the question's text and the bitmaps that make up over.
func (a *Analytics) rememberedTogether(ctx context.Context, question string, over *userSet, count int, compute func() ([]int, error)) ([]int, error) {
	if err := a.budget.spend(work(count) * figureWork); err != nil {
		return nil, err
	}
	figures, whole := make([]figure, count), figureOf(over)
	for i := range figures {
		figures[i] = figure{formula: fmt.Sprintf("%s #%d of %s", question, i, whole.formula), days: whole.days}
	}
	return a.remembered(ctx, figures, func(missing []int) ([]int, error) {
		values, err := compute()
		if err != nil {
			return nil, err
		}
		return pick(values, missing), nil
	})
}

// pick returns the elements at some indexes.
func pick[T any](all []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for n, i := range indexes {
		picked[n] = all[i]
	}
	return picked
}

// memoHashes takes figures whose days lie within span.
func (a *Analytics) memoHashes(ctx context.Context, figures []figure, span days.Range) ([]memoHash, error) {
	// The tokens are read before the counts. Suppose it were the other way round, and
	// a user were erased between the two reads. The figure would be kept under the new
	// token and the old, higher count. The next check-in would bring the count back up
	// to that number, and a later question would find a figure that lacks the check-in.
	tokens := make([]redis.Cmder, len(a.program.Parts))
	for i, part := range a.program.Parts {
		tokens[i] = redis.NewStringCmd(ctx, "get", part.MemoKey())
	}
	counts, err := a.dailyCounts(ctx, span, tokens...)
	if err != nil {
		return nil, err
	}
	before := make([]int64, len(counts)+1)
	for i, count := range counts {
		before[i+1] = before[i] + int64(count)
	}
	state := []byte(a.program.Generation())
	for _, token := range tokens {
		state = append(append(state, ' '), token.(*redis.StringCmd).Val()...)
	}
	past := sha256.Sum256(state)
	hashes := make([]memoHash, len(figures))
	for i, f := range figures {
		checkIns := before[f.days.To-span.From+1] - before[f.days.From-span.From]
		hashes[i] = sha256.Sum256(fmt.Appendf(past[:], "%d %s", checkIns, f.formula))
	}
	return hashes, nil
}
