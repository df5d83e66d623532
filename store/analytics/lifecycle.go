package analytics

import (
	"context"

	"daymark/checkin/days"
)

// LifecyclePeriod says where a period's users came from, and who stayed away.
type LifecyclePeriod struct {
	days.Range
	Complete                                     bool
	Active, New, Returning, Resurrected, Dormant int
}

// Stages picks the figures of a LifecyclePeriod to compute. The others mean nothing.
type Stages struct{ Active, New, Returning, Resurrected, Dormant bool }

// Lifecycle returns a row for each whole period that a range touches.
func (a *Analytics) Lifecycle(ctx context.Context, dates days.Range, unit days.Unit, want Stages) ([]LifecyclePeriod, error) {
	if err := dates.Check(); err != nil {
		return nil, err
	}
	// The first row is the period before, which only the second one needs.
	calendar := a.program.Periods(unit)
	periods := periodsIn(days.Range{From: calendar.Period(dates.From).From - 1, To: dates.To}, calendar)
	rows, today := make([]LifecyclePeriod, len(periods)), a.program.Today(ctx)
	var s sizeRequests
	var before *userSet
	for i, period := range periods {
		row, active := &rows[i], a.within(anyDay(period))
		row.Range, row.Complete = period, period.To < today
		if want.Dormant || i > 0 && (want.Active || want.Resurrected) {
			s.add(active, &row.Active)
		}
		if i > 0 && (want.New || want.Resurrected) {
			s.add(a.within(firstCheckIn(period)), &row.New)
		}
		if i > 0 && (want.Returning || want.Resurrected || want.Dormant) {
			s.add(combine(opAnd, before, active), &row.Returning)
		}
		before = active
	}
	if err := a.fill(ctx, s); err != nil {
		return nil, err
	}
	for i := 1; i < len(rows); i++ {
		// A check-in may land between two counts, and the row must still add up.
		row := &rows[i]
		row.Active = max(row.Active, row.New+row.Returning)
		row.Resurrected = row.Active - row.New - row.Returning
		row.Dormant = max(0, rows[i-1].Active-row.Returning)
	}
	return rows[1:], nil
}

// periodsIn returns the whole periods that a range touches.
func periodsIn(days days.Range, calendar days.Periods) (periods []days.Range) {
	for period := calendar.Period(days.From); period.From <= days.To; period = calendar.Next(period) {
		periods = append(periods, period)
	}
	return periods
}
