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
// and tells each column where it is.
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
		for _, separator := range separators {
			h := &header{dialect: dialectOf(line, separator, mysql)}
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
	for i, c := range columns {
		c.index = -1
		if c.chosen != "" {
			c.index = slices.Index(h.names, c.chosen)
		}
		for _, name := range c.names() {
			if c.index < 0 && fold(name) != "" {
				c.index = slices.Index(folded, fold(name))
			}
		}
		if c.yields && c.isAmong(columns[:i]) {
			c.index = -1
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

// checkDistinct refuses a header that leaves open which column is meant.
func (h *header) checkDistinct(columns []*column, line int) error {
	for i, c := range columns {
		if c.index < 0 || c.yields {
			continue
		}
		if !c.tested && c.isAmong(columns[:i]) {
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

const textAdvice = "the file must be text with commas, semicolons, tabs or |, in UTF-8 unless --encoding names another"

// explain says what the line that came closest to a header lacks.
func (h *header) explain(line int, missing []*column) error {
	binary := func(name string) bool { return garbled(name) || strings.Contains(name, "\x00") }
	if slices.ContainsFunc(h.names, binary) {
		return fmt.Errorf("line %d is not text in this encoding: %s", line, textAdvice)
	}
	advice := noHeaderAdvice
	if len(h.names) == 1 {
		advice = textAdvice
	}
	if missing[0].flag == "--user-column" {
		advice = "for a file of one user, pass --user; " + advice
	}
	return fmt.Errorf("%s; line %d has %s; %s", describeMissing(missing), line, h.quoted(), advice)
}

// quoted lists the names for a message.
func (h *header) quoted() string { return fmt.Sprintf("%.40q", h.names[:min(len(h.names), 30)]) }

// garbled reports bytes that are not UTF-8, or that a decoder has given up on.
func garbled(text string) bool { return strings.ContainsRune(text, unicode.ReplacementChar) }
