package analytics

import (
	"cmp"
	"context"
	"fmt"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

const maxSurvivalDays = 120

// The figures that are counted for each length.
const (
	runsFigure = iota
	reachedFigure
	brokeFigure
	figuresPerLength
)

// SurvivalStep says how many runs of check-ins got as far as one length.
type SurvivalStep struct {
	Length int
	// Runs counts those whose day number Length has ended, and Reached those of
	// them that were still going on that day.
	Runs, Reached float64
	// Broke counts those of Runs that were going the day before, and not on that day.
	Broke float64
	// Share is the Kaplan-Meier estimate of how many runs get this far. It is nil
	// where no run can show it.
	Share *float64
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
	figures, err := a.rememberedTogether(ctx, fmt.Sprint("survival ", starts, dayCount), a.within(anyDay(read)), figuresPerLength*dayCount, func() ([]int, error) {
		return a.sumInGo(ctx, figuresPerLength*dayCount, passes, func(ctx context.Context, c chunk, add addFunc) error {
			counter := runCounter{starts: starts, longest: dayCount, add: add}
			return c.eachDay(ctx, read, a.where, counter.nextDay)
		})
	})
	if err != nil {
		return nil, err
	}
	for i := range steps {
		of := figures[figuresPerLength*i:]
		steps[i].Runs, steps[i].Reached, steps[i].Broke = float64(of[runsFigure]), float64(of[reachedFigure]), float64(of[brokeFigure])
	}
	estimateShares(steps)
	return steps, nil
}

// estimateShares multiplies each day's chance of going on. Reached over Runs would
// not do: each length has other runs, so an influx of young ones looks like a drop.
func estimateShares(steps []SurvivalStep) {
	share := 1.0
	for i, step := range steps {
		if atRisk := step.Reached + step.Broke; atRisk > 0 {
			share *= step.Reached / atRisk
		} else if share > 0 || step.Runs == 0 {
			return
		}
		steps[i].Share = new(share)
	}
}

// runCounter follows one chunk's runs from day to day, and adds to the figures of each length.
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
	going      bitmap
	goingCount int
}

func (r *runCounter) nextDay(day days.Day, came bitmap) {
	if r.starts.Contains(day) {
		began := came.minus(r.yesterday)
		count := began.count()
		r.followed = append(r.followed, runsOfADay{start: day, count: count, going: began, goingCount: count})
	}
	if len(r.followed) > 0 && int(day-r.followed[0].start) == r.longest {
		r.followed = r.followed[1:]
	}
	for i := range r.followed {
		runs := &r.followed[i]
		runs.going = runs.going.combine(opAnd, came)
		reached, first := runs.going.count(), figuresPerLength*int(day-runs.start)
		r.add(first+runsFigure, runs.count)
		r.add(first+reachedFigure, reached)
		r.add(first+brokeFigure, runs.goingCount-reached)
		runs.goingCount = reached
	}
	r.yesterday = came
}
