package importer

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const noHeaderAdvice = "if the file has no header, pass --no-header and give the columns by number, as in --user-column 1 --time-column 2"

// openNumbered reads a table without a header. Its first row shows the separator.
func openNumbered(text *lines, columns []*column, mysql bool) (*table, error) {
	needed := 0
	for i, c := range columns {
		c.index = -1
		if c.optional {
			continue
		}
		number, err := strconv.Atoi(c.chosen)
		if err != nil || number < 1 {
			return nil, fmt.Errorf("with --no-header, %s must be a column's number, from 1", c.flag)
		}
		c.name, c.index, needed = c.chosen, number-1, max(needed, number)
		if !c.tested && c.isAmong(columns[:i]) {
			return nil, fmt.Errorf("the column %d cannot be read as two things", number)
		}
	}

	first, err := text.peek(maxTitleLines)
	if err != nil {
		return nil, err
	}
	start := slices.IndexFunc(first, func(line string) bool { return strings.Trim(line, ",;|\t ") != "" })
	if start < 0 {
		return nil, errors.New("the file is empty")
	}
	if text.workbook != nil {
		return &table{header: &header{dialect: dialect{separator: ","}}, lines: text}, nil
	}
	// Commas and bars come last, since they are the likeliest to stand inside a value.
	for _, separator := range []string{"\t", ";", ",", "|"} {
		h := &header{dialect: dialectOf(first[start], separator, mysql), needed: needed}
		values, _ := h.split(nil, first[start])
		// A value that ends in a stray quote was cut at a sign inside its quotes.
		cut := !h.mysql && slices.ContainsFunc(values, func(value string) bool { return strings.Count(value, `"`) == 1 })
		if h.width = len(values); h.width >= needed && (!cut || separator == ",") && (h.width > 1 || separator == "|") {
			return &table{header: h, lines: text}, nil
		}
	}
	return nil, fmt.Errorf("line %d has no column %d: %s", start+1, needed, textAdvice)
}
