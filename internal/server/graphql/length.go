package graphql

import (
	gqlgen "github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/checkin/days"
)

// length is the @length of a field: how many elements to expect in it.
type length struct {
	typical     int
	of          string
	dates       bool
	times, plus int
	table       bool
}

// The schema's own lists cannot carry a directive. Any other of them counts as 1.
var introspectionLengths = map[string]int{"types": 80, "fields": 3}

func lengthOf(field *ast.FieldDefinition) (length, bool) {
	directive := field.Directives.ForName("length")
	if directive == nil {
		return length{}, false
	}
	return length{
		typical: number(directive, "typical"),
		of:      setting(directive, "of"),
		dates:   setting(directive, "dates") == "true",
		times:   number(directive, "times"),
		plus:    number(directive, "plus"),
		table:   setting(directive, "table") == "true",
	}, true
}

// count returns the length under the arguments of the nearest field that has any.
func (l length) count(given arguments) float64 {
	elements := l.typical
	switch {
	case l.dates:
		elements = given.periods()
	case l.of != "":
		elements = given.size(l.of)
	}
	return max(1, float64(elements)*float64(l.times)+float64(l.plus))
}

type arguments map[string]any

// size is the value of a number, or the length of a list.
func (a arguments) size(name string) int {
	if list, ok := a[name].([]any); ok {
		return len(list)
	}
	n, _ := gqlgen.UnmarshalInt(a[name]) // anything else is a list of one, written without brackets
	return n
}

// periods is at least how many days, weeks or months from and to touch. A range
// that the resolver will refuse counts as 1, because its error says more.
func (a arguments) periods() int {
	const month = 31
	if a["from"] == nil || a["to"] == nil {
		return month
	}
	from, fromOK := a.day("from")
	to, toOK := a.day("to")
	span := days.Range{From: from, To: to}
	if !fromOK || !toOK || span.Check() != nil {
		return 1
	}
	switch a["unit"] {
	case string(days.UnitWeek):
		return span.Days()/7 + 2
	case string(days.UnitMonth):
		return span.Days()/28 + 2
	}
	return span.Days()
}

func (a arguments) day(name string) (days.Day, bool) {
	text, _ := a[name].(string)
	day, err := days.Parse(text)
	return day, err == nil
}
