package analytics

import (
	"cmp"
	"context"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// RetentionMode says what it takes for a user to count as retained in a period.
type RetentionMode string

const (
	// RetainedExactly takes a check-in in the period itself.
	RetainedExactly RetentionMode = "EXACT"
	// RetainedOnOrAfter takes a check-in in the period or in any later one.
	RetainedOnOrAfter RetentionMode = "ON_OR_AFTER"
)

// Retention follows users from the period of their first check-in.
type Retention struct {
	Cohorts []Cohort
	// Average is by offset, and nil where no cohort with users has a complete cell.
	Average []*float64
}

// Cohort is the users whose first check-in was in one period.
type Cohort struct {
	From  days.Day
	Size  int
	Cells []RetentionCell
}

// RetentionCell is those of a cohort who were active so many periods later.
type RetentionCell struct {
	Offset, Users int
	Complete      bool
}

// Retention returns a cohort for each whole period that a range touches, and
// follows it for so many more.
func (a *Analytics) Retention(ctx context.Context, dates days.Range, unit days.Unit, periods int, mode RetentionMode) (*Retention, error) {
	if err := cmp.Or(dates.Check(), fault.Between("periods", periods, 0, days.MaxRangeDays)); err != nil {
		return nil, err
	}
	table, err := newCohortTable(dates, a.program.Periods(unit), periods, a.program.Today(ctx))
	if err != nil {
		return nil, err
	}
	var sizes sizeRequests
	for i := range table.cohorts {
		sizes.add(a.within(table.joined[i]), &table.cohorts[i].Size)
	}
	if mode == RetainedExactly {
		a.askForExactCells(table, &sizes)
	}
	if err := a.fill(ctx, sizes); err != nil {
		return nil, err
	}
	if mode == RetainedOnOrAfter {
		if err := a.fillOnOrAfter(ctx, table); err != nil {
			return nil, err
		}
	}
	for _, cohort := range table.cohorts {
		if len(cohort.Cells) > 0 {
			cohort.Cells[0].Users = cohort.Size
		}
	}
	return &Retention{Cohorts: table.cohorts, Average: averageRetention(table.cohorts, periods)}, nil
}

// cohortTable is a retention table whose figures are yet to be filled in. Cohort
// i joined in period i, so its cell for period n has the offset n-i.
type cohortTable struct {
	cohorts []Cohort
	joined  []*userSet
	// periods holds those that have a cell, and followed is the highest offset.
	periods  []days.Range
	followed int
}

func newCohortTable(dates days.Range, calendar days.Periods, followed int, today days.Day) (*cohortTable, error) {
	starts, t := periodsIn(dates, calendar), &cohortTable{followed: followed}
	for period := starts[0]; period.From <= today && len(t.periods) < len(starts)+followed; period = calendar.Next(period) {
		t.periods = append(t.periods, period)
	}
	cellsOf := func(cohort int) int { return max(0, min(followed+1, len(t.periods)-cohort)) }
	cells := 0
	for i := range starts {
		cells += cellsOf(i)
	}
	if cells > days.MaxTableCells {
		return nil, fault.TooCostly.At("periods", "the table has %d cells, and the limit is %d: lower periods, narrow from and to, or take a longer unit", cells, days.MaxTableCells)
	}
	for i, start := range starts {
		cohort := Cohort{From: start.From, Cells: make([]RetentionCell, cellsOf(i))}
		for offset := range cohort.Cells {
			cohort.Cells[offset] = RetentionCell{Offset: offset, Complete: t.periods[i+offset].To < today}
		}
		t.cohorts, t.joined = append(t.cohorts, cohort), append(t.joined, firstCheckIn(start))
	}
	return t, nil
}

// earlierCohorts returns the cohorts, from first up to but not including end, that
// joined before period n and have a cell for it.
func (t *cohortTable) earlierCohorts(n int) (first, end int) {
	return max(0, n-t.followed), min(n, len(t.cohorts))
}

// askForExactCells goes by period, so that each one's active users are computed
// once. A cohort is cheaper to compute again, as users who join together lie in few chunks.
func (a *Analytics) askForExactCells(t *cohortTable, sizes *sizeRequests) {
	for n, period := range t.periods {
		active := a.within(anyDay(period))
		for i, end := t.earlierCohorts(n); i < end; i++ {
			sizes.add(combine(opAnd, t.joined[i], active), &t.cohorts[i].Cells[n-i].Users)
		}
	}
}

func averageRetention(cohorts []Cohort, periods int) []*float64 {
	retained, of := make([]int, periods+1), make([]int, periods+1)
	for _, cohort := range cohorts {
		for _, cell := range cohort.Cells {
			if cell.Complete {
				retained[cell.Offset] += cell.Users
				of[cell.Offset] += cohort.Size
			}
		}
	}
	average := make([]*float64, periods+1)
	for offset := range average {
		if of[offset] > 0 {
			average[offset] = new(float64(retained[offset]) / float64(of[offset]))
		}
	}
	return average
}
