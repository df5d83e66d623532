package importer

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// maxTitleLines is how far down a file its header may stand.
const maxTitleLines = 100

// column is a column that a reader looks for.
type column struct {
	// usual lists the names that it goes by, the most telling first.
	usual []string
	// chosen is the name that the caller gave with flag, in place of those.
	chosen, flag string
	optional     bool

	// name and index say where it was found. index is -1 if it was not.
	name  string
	index int
}

// header is the row that names a file's columns.
type header struct {
	dialect
	names []string
	// width also counts columns without a name at the end.
	width int
	// needed is how many columns reach the last of the required ones.
	needed int
}

// findHeader reads up to the first line that names all the required columns,
// and tells each column where it is. With mysql set, a header of bare names and
// tabs marks the output of mysql --batch.
func findHeader(text *lines, columns []*column, mysql bool) (*header, error) {
	var closest struct {
		*header
		line    int
		missing []*column
	}
	for text.number < maxTitleLines {
		line, err := text.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, separator := range []string{",", ";", "\t"} {
			h := &header{dialect: dialect{separator, mysql && separator == "\t" && !strings.Contains(line, `"`)}}
			names, _ := h.split(nil, line)
			if h.names, h.width = withoutEmptyEnd(names), len(names); len(h.names) == 0 {
				continue
			}
			missing := h.locate(columns)
			if len(missing) == 0 {
				return h, h.checkDistinct(columns, text.number)
			}
			if closest.header == nil || len(missing) < len(closest.missing) ||
				len(missing) == len(closest.missing) && len(h.names) > len(closest.names) {
				closest.header, closest.line, closest.missing = h, text.number, missing
			}
		}
	}
	if closest.header == nil {
		return nil, errors.New("the file is empty")
	}
	return nil, closest.explain(closest.line, closest.missing)
}

// locate places each column, and returns the required ones that are absent.
func (h *header) locate(columns []*column) (missing []*column) {
	folded := make([]string, len(h.names))
	for i, name := range h.names {
		folded[i] = fold(name)
	}
	for _, c := range columns {
		c.index = -1
		if c.chosen != "" {
			c.index = slices.Index(h.names, c.chosen)
		}
		for _, name := range c.names() {
			if c.index < 0 && fold(name) != "" {
				c.index = slices.Index(folded, fold(name))
			}
		}
		if c.index >= 0 {
			c.name = h.names[c.index]
		} else if !c.optional {
			missing = append(missing, c)
		}
		if !c.optional {
			h.needed = max(h.needed, c.index+1)
		}
	}
	return missing
}

func (c *column) names() []string {
	if c.chosen != "" {
		return []string{c.chosen}
	}
	return c.usual
}

// checkDistinct refuses a header that leaves open which column is meant.
func (h *header) checkDistinct(columns []*column, line int) error {
	for i, c := range columns {
		if c.index < 0 {
			continue
		}
		if slices.ContainsFunc(columns[:i], func(other *column) bool { return other.index == c.index }) {
			return fmt.Errorf("line %d: the column %q cannot be read as two things", line, c.name)
		}
		if slices.ContainsFunc(h.names[c.index+1:], func(name string) bool {
			return name == c.name || c.name != c.chosen && fold(name) == fold(c.name)
		}) {
			return fmt.Errorf("line %d: two columns are named %q: rename one", line, c.name)
		}
	}
	return nil
}

// explain says what the line that came closest to a header lacks.
func (h *header) explain(line int, missing []*column) error {
	var wants []string
	for _, c := range missing {
		switch {
		case c.chosen != "":
			wants = append(wants, fmt.Sprintf("no column is named %q (%s)", c.chosen, c.flag))
		case c.flag != "":
			wants = append(wants, fmt.Sprintf("no column is named %s or the like: name it with %s", c.usual[0], c.flag))
		default:
			wants = append(wants, "no column is named "+c.usual[0])
		}
	}
	found := fmt.Sprintf("line %d has %.40q", line, h.names[:min(len(h.names), 30)])
	if len(h.names) == 1 || slices.ContainsFunc(h.names, garbled) || strings.Contains(h.names[0], "\x00") {
		found += ": the file must be text with commas, semicolons or tabs, in UTF-8 unless --encoding names another"
	}
	return fmt.Errorf("%s; %s", strings.Join(wants, "; "), found)
}

// fold makes user_id, userId and "User ID" the same word.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) || r == '`' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// garbled reports bytes that are not UTF-8, or that a decoder has given up on.
func garbled(text string) bool { return strings.ContainsRune(text, unicode.ReplacementChar) }
