// Package ledger reads the account of all points that came and went, and holds it
// against what users have. Commits write it, from the movements that the rules note.
package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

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
	var ledger Ledger
	lines := map[layout.LedgerField]Line{}
	err := eachEntry(ctx, p, func(field layout.LedgerField, points int64) {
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
	})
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

// ErrDamaged starts the error about a field that no commit could have written.
var ErrDamaged = errors.New("the ledger is damaged")

// eachEntry shows visit every field of every partition once.
func eachEntry(ctx context.Context, p *store.Program, visit func(layout.LedgerField, int64)) error {
	for _, part := range p.Parts {
		fields, err := scan(ctx, p, part)
		if err != nil {
			return err
		}
		for name, value := range fields {
			field, fieldErr := layout.ParseLedgerField(name)
			points, valueErr := strconv.ParseInt(value, 10, 64)
			if err := cmp.Or(fieldErr, valueErr); err != nil {
				return fmt.Errorf("%w: %w", ErrDamaged, err)
			}
			visit(field, points)
		}
	}
	return nil
}

// fieldsPerScan keeps one command under a millisecond.
const fieldsPerScan = 1000

// scan collects the fields in a map, since HSCAN may return one twice.
func scan(ctx context.Context, p *store.Program, part layout.Partition) (map[string]string, error) {
	throttle, err := p.Store.Redis.Throttle(ctx, part)
	if err != nil {
		return nil, err
	}
	fields := map[string]string{}
	for cursor := uint64(0); ; {
		var page *redis.ScanCmd
		err := throttle.Pipeline(ctx, func(pipe redis.Pipeliner) { page = pipe.HScan(ctx, part.LedgerKey(), cursor, "", fieldsPerScan) })
		if err != nil {
			return nil, err
		}
		var pairs []string
		pairs, cursor = page.Val()
		for pair := range slices.Chunk(pairs, 2) {
			fields[pair[0]] = pair[1]
		}
		if cursor == 0 {
			return fields, nil
		}
	}
}

// Size returns how many fields Read would go through.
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
