package ledger

import (
	"context"
	_ "embed"
	"slices"
	"time"

	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed file.lua
var fileSource string

var fileScript = conn.NewScript(fileSource)

// fieldsPerScript keeps one script under a millisecond.
const fieldsPerScript = 100

// Filer keeps the ledger quick to read over the years. It sums each month that has ended
// under its first day, and moves the other days to a key that is read only for a range
// that starts or ends inside that month. No answer changes by it.
type Filer struct{ Store *store.Store }

// Name implements upkeep.Job.
func (Filer) Name() string { return "filing the ledger's past months" }

// Interval implements upkeep.Job.
func (Filer) Interval() time.Duration { return 24 * time.Hour }

// Run implements upkeep.Job.
func (j Filer) Run(ctx context.Context) error {
	return j.Store.EachProgram(ctx, func(p *store.Program) error {
		// Correct sets a field of its own today, which may still be this server's yesterday.
		open := days.MonthOf(p.Today(ctx) - 1).From
		for _, part := range p.Parts {
			if err := fileBefore(ctx, p, part, open); err != nil {
				return err
			}
		}
		return nil
	})
}

func fileBefore(ctx context.Context, p *store.Program, part layout.Partition, end days.Day) error {
	own, err := scan(ctx, p, part, part.LedgerKey())
	if err != nil {
		return err
	}
	months := map[days.Day][]any{}
	for field := range own {
		if first := field.OnFirstDay(); field.Day < end && field != first {
			months[first.Day] = append(months[first.Day], field.String(), first.String())
		}
	}
	for first, pairs := range months {
		keys := []string{part.LedgerKey(), part.FiledKey(first), part.FilingsKey()}
		for some := range slices.Chunk(pairs, 2*fieldsPerScript) {
			if err := p.Store.Redis.EvalAlone(ctx, fileScript, fileScript.Call(ctx, keys, some...)); err != nil {
				return err
			}
		}
	}
	return nil
}
