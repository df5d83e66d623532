package analytics

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"daymark/checkin/days"
	"daymark/store/internal/layout"
	"daymark/store/ledger"
)

// TotalsFrom returns the date from which Hourly and Payouts have been counted.
func (a *Analytics) TotalsFrom() (*days.Day, error) {
	return new(a.program.TotalsFrom()), a.refuseWhere("totalsFrom")
}

// Hourly returns a date's check-ins by the hours since the start of the user's day.
func (a *Analytics) Hourly(ctx context.Context, date days.Day) ([]int, error) {
	if err := a.refuseWhere("hourly"); err != nil {
		return nil, err
	}
	totals, err := a.totals(ctx, days.Range{From: date, To: date})
	if err != nil {
		return nil, err
	}
	hourly := make([]int, len(totals[0].Hourly))
	for hour, count := range totals[0].Hourly {
		// A check-in from before TotalsFrom was never counted, but its undoing is.
		hourly[hour] = int(max(0, count))
	}
	return hourly, nil
}

// Payout is what was credited and spent on one date.
type Payout struct {
	Date                                    days.Day
	PointsPaid, PointsSpent, PointsAdjusted float64
	Freezes, MakeUpCards                    float64
	MakeUps                                 int
	Items                                   []ItemTotal
}

// ItemTotal is how many of an item were handed out, less those taken back.
type ItemTotal struct {
	Name     string
	Quantity float64
}

// Payouts returns a row for each date of a range.
func (a *Analytics) Payouts(ctx context.Context, from, to days.Day) ([]Payout, error) {
	dates := days.Range{From: from, To: to}
	if err := cmp.Or(a.refuseWhere("payouts"), dates.Check()); err != nil {
		return nil, err
	}
	totals, err := a.totals(ctx, dates)
	payouts := make([]Payout, len(totals))
	for i, t := range totals {
		payouts[i] = Payout{
			Date:           from + days.Day(i),
			PointsPaid:     float64(t.Paid),
			PointsSpent:    float64(t.Spent),
			PointsAdjusted: float64(t.Adjusted),
			Freezes:        float64(t.Freezes),
			MakeUpCards:    float64(t.MakeUpCards),
			MakeUps:        int(t.MakeUps),
		}
		for _, name := range slices.Sorted(maps.Keys(t.Items)) {
			if quantity := t.Items[name]; quantity != 0 {
				payouts[i].Items = append(payouts[i].Items, ItemTotal{Name: name, Quantity: float64(quantity)})
			}
		}
	}
	return payouts, err
}

// totals sums the partitions' totals for each day of a range.
func (a *Analytics) totals(ctx context.Context, dates days.Range) ([]layout.Totals, error) {
	if err := a.budget.spend(work(dates.Days()*len(a.program.Parts)) * hashWork); err != nil {
		return nil, err
	}
	totals := make([]layout.Totals, dates.Days())
	for _, part := range a.program.Parts {
		keys := make([]string, len(totals))
		for i := range keys {
			keys[i] = part.TotalsKey(dates.From + days.Day(i))
		}
		err := a.readHashes(ctx, part, keys, func(i int, fields map[string]string) error { return totals[i].Add(fields) })
		if err != nil {
			return nil, err
		}
	}
	return totals, nil
}

// PointsHeld returns the sum of all users' points.
func (a *Analytics) PointsHeld(ctx context.Context) (float64, error) {
	if err := a.refuseWhere("pointsHeld"); err != nil {
		return 0, err
	}
	if err := a.spendOnLedger(ctx); err != nil {
		return 0, err
	}
	turnover, err := ledger.ReadTurnover(ctx, a.program)
	return float64(turnover.Held()), err
}

// Ledger returns the account of all points over a range of the program's dates.
func (a *Analytics) Ledger(ctx context.Context, from, to days.Day) (*ledger.Ledger, error) {
	dates := days.Range{From: from, To: to}
	if err := cmp.Or(a.refuseWhere("ledger"), dates.Check()); err != nil {
		return nil, err
	}
	if err := a.spendOnLedger(ctx); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, a.program, dates)
}

// ledgerFieldWork is what it takes to read one field of the ledger.
const ledgerFieldWork = keyWork / 4

func (a *Analytics) spendOnLedger(ctx context.Context) error {
	fields, err := ledger.Size(ctx, a.program)
	return cmp.Or(err, a.budget.spend(work(fields)*ledgerFieldWork+work(len(a.program.Parts))*hashWork))
}
