package analytics

import (
	"cmp"
	"context"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// TotalUsers returns how many users have ever checked in.
func (a *Analytics) TotalUsers(ctx context.Context) (int, error) {
	return a.size(ctx, a.within(everyone))
}

// ActiveUsers returns how many users checked in at least once in a range.
func (a *Analytics) ActiveUsers(ctx context.Context, from, to days.Day) (int, error) {
	days := days.Range{From: from, To: to}
	if err := days.Check(); err != nil {
		return 0, err
	}
	return a.size(ctx, a.within(anyDay(days)))
}

// DateCount is a point of a series.
type DateCount struct {
	Date  days.Day
	Count int
}

// ActiveSeries returns, for each date, the users of the window days that end on it.
func (a *Analytics) ActiveSeries(ctx context.Context, from, to days.Day, window int) ([]DateCount, error) {
	dates := days.Range{From: from, To: to}
	if err := cmp.Or(dates.Check(), fault.Between("window", window, 1, days.MaxRangeDays)); err != nil {
		return nil, err
	}
	counts, err := a.windowCounts(ctx, dates, window)
	series := make([]DateCount, len(counts))
	for i, count := range counts {
		series[i] = DateCount{Date: from + days.Day(i), Count: count}
	}
	return series, err
}

func (a *Analytics) windowCounts(ctx context.Context, ends days.Range, width int) ([]int, error) {
	if width == 1 && a.where == nil {
		return a.dailyCounts(ctx, ends)
	}
	windows := slidingWindows(ends, width)
	for i, window := range windows {
		windows[i] = a.within(window)
	}
	return a.sizes(ctx, windows)
}

// slidingWindows returns anyDay of the width days that end on each of ends.
// Every width days it sets a pivot. A window is then the days before its pivot
// and the days from it on, and each half is one day more than a neighbour's. So
// a window takes three operations, however wide it is.
func slidingWindows(ends days.Range, width int) []*userSet {
	join := func(earlier, later *userSet) *userSet {
		if earlier == nil {
			return later
		} else if later == nil {
			return earlier
		}
		s := anyDay(spanning(earlier.days, later.days))
		s.operands = []*userSet{earlier, later}
		return s
	}
	on := func(day days.Day) *userSet { return anyDay(days.Range{From: day, To: day}) }

	var windows []*userSet
	for pivot := ends.From; pivot <= ends.To; pivot += days.Day(width) {
		before := make([]*userSet, width)
		for n := 1; n < width; n++ {
			before[n] = join(on(pivot-days.Day(n)), before[n-1])
		}
		var since *userSet
		for n := range min(width, int(ends.To-pivot)+1) {
			since = join(since, on(pivot+days.Day(n)))
			windows = append(windows, join(before[width-1-n], since))
		}
	}
	return windows
}
