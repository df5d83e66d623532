package verify

import (
	"context"
	"fmt"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/layout"
)

// columnSubjects says under what a mismatch in each column is reported.
var columnSubjects = map[layout.Column]Subject{layout.IDColumn: InNumbers, layout.PointsColumn: InBalances}

// readColumn returns a column's value at each place of a span, or "" for none. The
// rechecks are for fields that no commit writes.
func (v *verifier) readColumn(ctx context.Context, sp *span, column layout.Column) (values []string, rechecks []recheck, err error) {
	values = make([]string, len(sp.indexes))
	blocks := map[int]*redis.MapStringStringCmd{}
	err = v.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for block := sp.first / layout.IDsPerBlock; block*layout.IDsPerBlock < sp.first+len(values); block++ {
			if key := sp.part.ColumnKey(column, block); v.readable(key) {
				blocks[block] = pipe.HGetAll(ctx, key)
			}
		}
	})
	if err != nil {
		return nil, nil, err
	}
	for block, fields := range blocks {
		start := block*layout.IDsPerBlock - sp.first
		for field, value := range fields.Val() {
			place, _ := strconv.Atoi(field)
			isPlace := place >= 0 && place < layout.IDsPerBlock && strconv.Itoa(place) == field
			stray := assertion{
				kind: "field", key: sp.part.ColumnKey(column, block), first: field, second: "",
				subject: columnSubjects[column], problem: fmt.Sprintf("%s has a stray field %q", column.Name(), field),
			}
			switch i := start + place; {
			case !isPlace && start >= 0: // A block can lie in two spans, and the first reports it.
				rechecks = append(rechecks, recheckOne(sp.part, stray))
			case !isPlace || i < 0 || i >= len(values):
			case value == "":
				// A commit may fill the place meanwhile, so only an empty value is removed.
				stray.kind = "filled"
				rechecks = append(rechecks, recheckOne(sp.part, stray))
			default:
				values[i] = value
			}
		}
	}
	return values, rechecks, nil
}

// compareColumns returns a recheck for each value that a span's records do not call
// for. The id map is left out, since it is what led to those records.
func (v *verifier) compareColumns(ctx context.Context, sp *span) (rechecks []recheck, err error) {
	for _, column := range layout.Columns {
		if column == layout.IDColumn {
			continue
		}
		values, strays, err := v.readColumn(ctx, sp, column)
		if err != nil {
			return nil, err
		}
		rechecks = append(rechecks, strays...)
		for i, value := range values {
			readable := v.readable(sp.part.ColumnKey(column, (sp.first+i)/layout.IDsPerBlock))
			if value != sp.indexes[i].Cell(column) && readable && v.knowsHolder(sp, i) {
				rechecks = append(rechecks, v.recheckCell(sp.part, column, sp.first+i))
			}
		}
	}
	return rechecks, nil
}

// recheckCell looks again at a column's value at a number.
func (v *verifier) recheckCell(part layout.Partition, column layout.Column, number int) recheck {
	return v.recheckHolder(part, number, func(_ *holder, index layout.Index, _ bool) []assertion {
		a := assertion{
			kind: "field", key: part.ColumnKey(column, number/layout.IDsPerBlock), first: number % layout.IDsPerBlock, second: index.Cell(column),
			subject: columnSubjects[column], problem: column.Name() + " disagrees with the user's record",
		}
		if a.second == "" {
			a.problem = fmt.Sprintf("%s has a stray value at number %d", column.Name(), number)
		}
		return []assertion{a}
	})
}
