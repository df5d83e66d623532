package importer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// outcomeNames are the folded names of columns that may say that a row is no check-in.
var outcomeNames = strings.Fields(`state status value count result outcome success attendance attendancestatus checkinstatus
	present ispresent absent isabsent attended missed skipped checked checkedin ischeckedin
	complete completed iscomplete iscompleted completion done isdone 状态 签到状态 打卡状态`)

// absences are values that are no check-in even where a column holds nothing else.
var absences = []string{"absent", "missed", "no", "false", "0"}

// listedValues is how many of a column's values are counted.
const listedValues = 10

// outcome watches such a column, so that absences never become check-ins unasked.
type outcome struct {
	column *column
	// isState marks the column from which the days' states are read.
	isState bool
	counts  map[string]int
	others  int
	// These say what the values so far are not all: above 0, states of ours, or numbers.
	notPositive, notStates, notNumbers bool
}

// outcomesOf returns what to watch in a log. state is its column of states.
func outcomesOf(state *column, conditions []*condition) []*outcome {
	if slices.ContainsFunc(conditions, func(c *condition) bool { return slices.Contains(outcomeNames, fold(c.column.chosen)) }) {
		return nil
	}
	outcomes := []*outcome{{column: state, isState: true, counts: map[string]int{}}}
	for _, name := range outcomeNames {
		outcomes = append(outcomes, &outcome{column: &column{usual: []string{name}, optional: true, yields: true, tested: true}, counts: map[string]int{}})
	}
	return outcomes
}

func (o *outcome) see(value string) {
	if o.counts[value] > 0 {
		o.counts[value]++
		return
	}
	if len(o.counts) < listedValues {
		o.counts[strings.Clone(value)] = 1
	} else {
		o.others++
	}
	amount, isNumber := parseAmount(value)
	_, isState := parseState(value)
	o.notPositive = o.notPositive || !(amount > 0)
	o.notStates = o.notStates || !o.isState || !isState
	o.notNumbers = o.notNumbers || !isNumber && !isNull(value)
}

// check refuses a column that leaves open which rows are check-ins.
func (o *outcome) check() error {
	values := slices.SortedFunc(maps.Keys(o.counts), func(a, b string) int { return cmp.Or(o.counts[b]-o.counts[a], cmp.Compare(a, b)) })
	if !o.notPositive || !o.notStates || len(values) == 1 && !slices.Contains(absences, strings.ToLower(plainNumber(values[0]))) {
		return nil
	}
	for i, value := range values {
		values[i] = fmt.Sprintf("%.40q (%d)", value, o.counts[value])
	}
	if o.others > 0 {
		values = append(values, fmt.Sprintf("others (%d)", o.others))
	}
	example := o.column.name + ">0"
	if o.notNumbers {
		example = o.column.name + "=VALUE"
	}
	return fmt.Errorf("the column %s holds %s, so some rows may be no check-ins: choose the rows with --where '%s', or take them all with --all-rows",
		o.column.name, strings.Join(values, ", "), example)
}
