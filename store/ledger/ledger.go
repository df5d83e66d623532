// Package ledger reads the account of all points that came and went, and holds it
// against what users have. Commits write it, from the movements that the rules note.
package ledger

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/layout"
)

// Ledger is the account of a range of dates. Its sums are whole numbers.
type Ledger struct {
	Opening, Closing float64
	Lines            []Line
}

// Line is all that moved of one kind and category.
type Line struct {
	Kind              checkin.LedgerKind
	Category          *string
	Credited, Debited float64
}

// Read returns the account of a range of the program's dates.
func Read(ctx context.Context, p *store.Program, dates days.Range) (*Ledger, error) {
	all, err := readEntries(ctx, p, func(month days.Range) bool {
		return month.From < dates.From && dates.From <= month.To || month.From <= dates.To && dates.To < month.To
	})
	var ledger Ledger
	lines := map[layout.LedgerField]Line{}
	for field, points := range all {
		var credited, debited float64
		if field.Debit {
			debited = float64(points)
		} else {
			credited = float64(points)
		}
		if field.Day <= dates.To {
			ledger.Closing += credited - debited
		}
		if field.Day < dates.From {
			ledger.Opening += credited - debited
		} else if field.Day <= dates.To {
			key := layout.LedgerField{Kind: field.Kind, Category: field.Category}
			lines[key] = Line{Credited: lines[key].Credited + credited, Debited: lines[key].Debited + debited}
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(lines), inSchemaOrder) {
		line := lines[key]
		line.Kind = key.Kind
		if key.Category != "" {
			line.Category = &key.Category
		}
		ledger.Lines = append(ledger.Lines, line)
	}
	return &ledger, err
}

func inSchemaOrder(a, b layout.LedgerField) int {
	return cmp.Or(slices.Index(checkin.LedgerKinds, a.Kind)-slices.Index(checkin.LedgerKinds, b.Kind), cmp.Compare(a.Category, b.Category))
}

// Fields returns the whole ledger as one hash that has never been filed, for a backup.
func Fields(ctx context.Context, p *store.Program) (map[string]int64, error) {
	all, err := readEntries(ctx, p, func(days.Range) bool { return true })
	fields := map[string]int64{}
	for field, points := range all {
		fields[field.String()] = points
	}
	return fields, err
}

// Size returns about how many fields Read would go through.
func Size(ctx context.Context, p *store.Program) (fields int64, err error) {
	lengths := make([]redis.Cmder, len(p.Parts))
	for i, part := range p.Parts {
		lengths[i] = redis.NewIntCmd(ctx, "hlen", part.LedgerKey())
	}
	err = p.Store.Redis.Do(ctx, lengths...)
	for _, length := range lengths {
		fields += length.(*redis.IntCmd).Val()
	}
	return fields, err
}
