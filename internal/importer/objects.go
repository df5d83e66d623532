package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// objects reads JSON Lines, or a JSON array.
type objects struct {
	lines   *lines
	columns []*column
	paths   map[*column]string
	// row is the current line.
	row string
}

// openObjects finds the columns among the keys of the first lines, taken together,
// since any one object may leave some out.
func openObjects(text *lines, columns []*column) (*objects, error) {
	first, err := text.peek(maxTitleLines)
	if err != nil {
		return nil, err
	}
	first = slices.DeleteFunc(first, func(line string) bool { return !isObject(line) })
	if len(first) == 0 {
		return nil, errors.New("it does not start with rows that are JSON objects, in an array or one on each line: " + jsonAdvice)
	}
	keys := &header{names: keysOf(first)}
	keys.locate(columns)

	o := &objects{lines: text, columns: columns, paths: map[*column]string{}}
	var missing []*column
	for _, c := range columns {
		nested := dottedPath(c.chosen)
		switch {
		case c.chosen != "" && slices.ContainsFunc(first, func(line string) bool { return gjson.Get(line, nested).Exists() }):
			c.name, c.index, o.paths[c] = c.chosen, 0, nested
		case c.index >= 0:
			o.paths[c] = gjson.Escape(c.name)
		case !c.optional:
			missing = append(missing, c)
		case c.flag == "" && !c.tested:
			// A key that few objects have may first come further down.
			c.name, o.paths[c] = c.usual[0], c.usual[0]
		}
	}
	if len(missing) > 0 && len(first) == 1 {
		return nil, fmt.Errorf("%s; the one object has %s; %s", describeMissing(missing), keys.quoted(), jsonAdvice)
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("%s; the first objects have %s, and a nested key is named as in user.id", describeMissing(missing), keys.quoted())
	}
	return o, nil
}

func isObject(line string) bool { return gjson.Parse(line).IsObject() && gjson.Valid(line) }

// keysOf returns the objects' own keys, each once.
func keysOf(lines []string) (keys []string) {
	seen := map[string]bool{}
	for _, line := range lines {
		for key := range gjson.Parse(line).ForEach {
			if !seen[key.Str] {
				seen[key.Str], keys = true, append(keys, key.Str)
			}
		}
	}
	return keys
}

// dottedPath leaves the dot as the only sign with a meaning, so that keys such
// as @timestamp need no escape.
func dottedPath(name string) string {
	keys := strings.Split(name, ".")
	for i, key := range keys {
		keys[i] = gjson.Escape(key)
	}
	return strings.Join(keys, ".")
}

func (o *objects) next() (line int, err error) {
	for o.row = ""; o.row == "" && err == nil; o.row = strings.TrimSpace(o.row) {
		o.row, err = o.lines.next()
	}
	return o.lines.number, err
}

func (o *objects) check() *BadRow {
	if !isObject(o.row) {
		return &BadRow{Line: o.lines.number, Value: o.row, Reason: "is not a JSON object"}
	}
	for _, c := range o.columns {
		if c.optional || c.tested {
			continue
		}
		if found := gjson.Get(o.row, o.paths[c]); found.Type == gjson.JSON || found.IsBool() {
			return &BadRow{Line: o.lines.number, Column: c.name, Value: found.Raw, Reason: "is not text or a number: name a key with " + c.flag + ", as in user.id"}
		}
	}
	return nil
}

func (o *objects) value(c *column) string {
	path, ok := o.paths[c]
	if !ok {
		return ""
	}
	found := gjson.Get(o.row, path)
	if found.Type == gjson.Number {
		// As a float, a long id would lose its last digits.
		return found.Raw
	}
	return strings.TrimSpace(found.String())
}
