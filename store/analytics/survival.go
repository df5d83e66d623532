package analytics

import (
	"cmp"
	"context"
	"fmt"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

const maxSurvivalDays = 120

// SurvivalStep says how many runs of check-ins got as far as one length.
type SurvivalStep struct {
	Length int
	// Runs counts those whose day number Length has ended, and Reached those of
	// them that were still going on that day.
	Runs, Reached float64
}

// Survival follows the runs that began in a range for so many days.
func (a *Analytics) Survival(ctx context.Context, from, to days.Day, dayCount int) ([]SurvivalStep, error) {
	starts := days.Range{From: from, To: to}
	if err := cmp.Or(starts.Check(), fault.Between("days", dayCount, 1, maxSurvivalDays)); err != nil {
		return nil, err
	}
	steps := make([]SurvivalStep, dayCount)
	for i := range steps {
		steps[i].Length = i + 1
	}
	// The day before the range shows whether a run began on its first day, or went on.
	read := days.Range{From: from - 1, To: min(to+days.Day(dayCount-1), a.program.Today(ctx)-1)}
	if read.To < from {
		return steps, nil
	}
	passes := read.Days()*fetchPasses + passesToFetch(a.where) + min(starts.Days(), read.Days())*dayCount
	figures, err := a.rememberedTogether(ctx, fmt.Sprint("survival ", starts, dayCount), a.within(anyDay(read)), 2*dayCount, func() ([]int, error) {
		return a.sumInGo(ctx, 2*dayCount, passes, func(ctx context.Context, c chunk, add addFunc) error {
			counter := runCounter{starts: starts, longest: dayCount, add: add}
			return c.eachDay(ctx, read, a.where, counter.nextDay)
		})
	})
	if err != nil {
		return nil, err
	}
	for i := range steps {
		steps[i].Runs, steps[i].Reached = float64(figures[2*i]), float64(figures[2*i+1])
	}
	return steps, nil
}

// runCounter follows one chunk's runs from day to day. For each length it adds to
// two figures: the runs, and then those of them that reached it.
type runCounter struct {
	starts  days.Range
	longest int
	add     addFunc

	yesterday bitmap
	// followed has an entry for each recent day on which runs could begin, oldest first.
	followed []runsOfADay
}

// runsOfADay is the runs that began on one day.
type runsOfADay struct {
	start days.Day
	count int
	// going holds the users whose run is not broken yet.
	going bitmap
}

func (r *runCounter) nextDay(day days.Day, came bitmap) {
	if r.starts.Contains(day) {
		began := came.minus(r.yesterday)
		r.followed = append(r.followed, runsOfADay{start: day, count: began.count(), going: began})
	}
	if len(r.followed) > 0 && int(day-r.followed[0].start) == r.longest {
		r.followed = r.followed[1:]
	}
	for i := range r.followed {
		runs := &r.followed[i]
		runs.going = runs.going.combine(opAnd, came)
		age := int(day - runs.start)
		r.add(2*age, runs.count)
		r.add(2*age+1, runs.going.count())
	}
	r.yesterday = came
}
