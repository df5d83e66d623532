package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// listedValues is how many of a column's values a message lists.
const listedValues = 10

// tally counts a column's values for a message.
type tally struct {
	counts map[string]int
	others int
}

// add reports false for a value that it is known to have had before.
func (t *tally) add(value string) (isNew bool) {
	switch {
	case t.counts[value] > 0:
		t.counts[value]++
		return false
	case t.counts == nil:
		t.counts = map[string]int{value: 1}
	case len(t.counts) < listedValues:
		t.counts[value] = 1
	default:
		t.others++
	}
	return true
}

// values returns the commonest first.
func (t *tally) values() []string {
	return slices.SortedFunc(maps.Keys(t.counts), func(a, b string) int { return cmp.Or(t.counts[b]-t.counts[a], cmp.Compare(a, b)) })
}

func (t *tally) String() string {
	values := t.values()
	for i, value := range values {
		values[i] = fmt.Sprintf("%.40q (%d)", value, t.counts[value])
	}
	if t.others > 0 {
		values = append(values, fmt.Sprintf("others (%d)", t.others))
	}
	return strings.Join(values, ", ")
}
