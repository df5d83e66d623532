package importer

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// maxValueLines is how many lines a row may cover with its quoted values.
const maxValueLines = 1000

// table reads the rows of a file with separators. Without a header, it has no names.
type table struct {
	*header
	lines *lines
	// line is where the current row starts.
	line   int
	values []string
	// cells also counts the empty values at its end.
	cells int
}

func (t *table) next() (line int, err error) {
	for {
		row, err := t.lines.next()
		if err != nil {
			return 0, err
		}
		t.line = t.lines.number
		var open bool
		t.values, open = t.split(t.values[:0], row)
		// Most programs that write tabs do not quote at all, so there a line
		// with all its values is a whole row.
		if open && (t.separator != "\t" || len(t.values) < t.width) {
			if err := t.finish(row); err != nil {
				return 0, err
			}
		}
		t.values, t.cells = withoutEmptyEnd(t.values), len(t.values)
		// Files that were joined repeat their header.
		if len(t.values) > 0 && !slices.Equal(t.values, t.names) {
			return t.line, nil
		}
	}
}

// finish reads the rest of a row that has a line break inside quotes. A quote
// that is left open is no mere bad row, since it hides where the next one starts.
func (t *table) finish(start string) error {
	var row strings.Builder
	row.WriteString(start)
	for t.lines.number-t.line < maxValueLines && row.Len() < maxRowBytes {
		line, err := t.lines.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		row.WriteString("\n" + line)
		if strings.Contains(line, `"`) {
			var open bool
			if t.values, open = t.split(t.values[:0], row.String()); !open {
				return nil
			}
		}
	}
	return fmt.Errorf("line %d opens a quote that is not closed: %.60q", t.line, start)
}

func (t *table) value(c *column) string {
	if c.index < 0 || c.index >= len(t.values) {
		return ""
	}
	return t.values[c.index]
}

// check refuses a row that is cut short, or whose values may have slipped
// into other columns.
func (t *table) check() *BadRow {
	var reason string
	switch {
	case t.lines.workbook != nil:
		return nil // A cell keeps its column, and a row's empty end is not stored.
	case t.cells < t.needed && t.names == nil:
		reason = fmt.Sprintf("ends before the column %d", t.needed)
	case t.cells < t.needed:
		reason = fmt.Sprintf("ends before the column %s", t.names[t.needed-1])
	case len(t.values) > t.width && t.names != nil:
		reason = fmt.Sprintf("has %d values for %d columns: put quotes round a value that holds %q", len(t.values), t.width, t.separator)
	default:
		return nil
	}
	return &BadRow{Line: t.line, Value: strings.Join(t.values, t.separator), Reason: reason}
}

func withoutEmptyEnd(values []string) []string {
	for len(values) > 0 && values[len(values)-1] == "" {
		values = values[:len(values)-1]
	}
	return values
}
