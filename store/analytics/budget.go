package analytics

import (
	"context"
	"sync/atomic"

	"daymark/checkin/fault"
)

// work is Redis's time, as the bytes of bitmap that it could read in that time.
// It has 64 bits on every platform.
type work int64

const (
	// keyWork is what it takes to reach a key from a script, however short it is.
	keyWork work = 16_000
	// figureWork is what it takes to set up, look up and remember one figure.
	figureWork work = 64_000

	// scriptWork is the size that long work is cut to.
	scriptWork work = 10_000_000
	// turnWork is how many small scripts share a round trip. A check-in waits
	// for about one turn.
	turnWork = 2 * scriptWork
	// setWork is the most that one set may take in one script.
	setWork work = 64_000_000
	// requestWork is the budget for all the analytics of one request.
	requestWork work = 50_000_000_000
)

// budget counts the work that a request has been granted.
type budget struct{ spent atomic.Int64 }

type budgetKey struct{}

// WithBudget makes all Analytics that are opened under the context share one
// budget of work. Otherwise each has its own.
func WithBudget(ctx context.Context) context.Context {
	return context.WithValue(ctx, budgetKey{}, &budget{})
}

func budgetOf(ctx context.Context) *budget {
	if shared, ok := ctx.Value(budgetKey{}).(*budget); ok {
		return shared
	}
	return &budget{}
}

// spend grants work that is about to be done, or refuses all of it.
func (b *budget) spend(w work) error {
	for {
		spent := b.spent.Load()
		if total := work(spent) + w; total > requestWork {
			return fault.TooCostly.At("analytics",
				"needs at least %d%% of the work that one request may do: narrow from and to, lower window or periods, or ask for fewer figures at a time",
				(total*100+requestWork-1)/requestWork)
		}
		if b.spent.CompareAndSwap(spent, spent+int64(w)) {
			return nil
		}
	}
}
