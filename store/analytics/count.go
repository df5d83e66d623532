package analytics

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/layout"
)

// DailyCount returns how many users checked in on a day, or on the program's today.
func DailyCount(ctx context.Context, p *store.Program, day *days.Day) (int, error) {
	if day == nil {
		day = new(p.Today(ctx))
	}
	counts, err := readCounts(ctx, p, days.Range{From: *day, To: *day})
	if err != nil {
		return 0, err
	}
	return counts[0], nil
}

// countersAtOnce keeps a round trip short, since check-ins share it.
const countersAtOnce = 2048

// counterWork is what it takes to read one field of a hash.
const counterWork = keyWork / 4

// dailyCounts is readCounts for a range of any length.
func (a *Analytics) dailyCounts(ctx context.Context, dates days.Range, first ...redis.Cmder) (counts []int, err error) {
	partitions := len(a.program.Parts)
	if err := a.budget.spend(work(dates.Days()*partitions) * counterWork); err != nil {
		return nil, err
	}
	step := days.Day(countersAtOnce / partitions)
	for from := dates.From; from <= dates.To; from += step {
		some, err := readCounts(ctx, a.program, days.Range{From: from, To: min(dates.To, from+step-1)}, first...)
		if err != nil {
			return nil, err
		}
		counts, first = append(counts, some...), nil
	}
	return counts, nil
}

// readCounts sums the partitions' counters for each day of a range. Any other
// commands run first, in the same round trip.
func readCounts(ctx context.Context, p *store.Program, dates days.Range, first ...redis.Cmder) ([]int, error) {
	fields := make([]any, dates.Days())
	for i := range fields {
		fields[i] = layout.DayField(dates.From + days.Day(i))
	}
	cmds := make([]redis.Cmder, len(p.Parts))
	for i, part := range p.Parts {
		cmds[i] = redis.NewFloatSliceCmd(ctx, append([]any{"hmget", part.CountsKey()}, fields...)...)
	}
	if err := p.Store.Redis.Do(ctx, slices.Concat(first, cmds)...); err != nil {
		return nil, fmt.Errorf("reading day counts: %w", err)
	}
	counts := make([]int, len(fields))
	for _, cmd := range cmds {
		// Of go-redis's numeric replies, only this one reads a missing field as 0.
		for i, count := range cmd.(*redis.FloatSliceCmd).Val() {
			counts[i] += int(count)
		}
	}
	return counts, nil
}

// ActiveSpan returns the first and last date on which anyone checked in, or nil if nobody has.
func (a *Analytics) ActiveSpan(ctx context.Context) (*days.Range, error) {
	if err := a.refuseWhere("activeSpan"); err != nil {
		return nil, err
	}
	span, err := a.activeSpan(ctx)
	if err != nil || span == noDays {
		return nil, err
	}
	return &span, nil
}

// activeSpan is for all of the program's users. It returns noDays if there are none.
func (a *Analytics) activeSpan(ctx context.Context) (days.Range, error) {
	span := noDays
	for _, part := range a.program.Parts {
		err := a.readHashes(ctx, part, []string{part.CountsKey()}, func(_ int, counts map[string]string) error {
			for field, count := range counts {
				// A day stays in the hash with a count of 0 after an erasure or an undo.
				if day, err := strconv.ParseInt(field, 10, 32); err == nil && count != "0" {
					span = spanning(span, days.Range{From: days.Day(day), To: days.Day(day)})
				}
			}
			return a.budget.spend(work(len(counts)) * counterWork)
		})
		if err != nil {
			return span, err
		}
	}
	return span, nil
}
