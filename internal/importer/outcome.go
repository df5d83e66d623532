package importer

import (
	"fmt"
	"slices"
	"strings"
)

// outcomeNames are the folded names of columns that may say that a row is no check-in.
var outcomeNames = strings.Fields(`state status value count result outcome success attendance attendancestatus checkinstatus
	present ispresent absent isabsent attended missed skipped checked checkedin ischeckedin
	complete completed iscomplete iscompleted completion done isdone 状态 签到状态 打卡状态`)

// absences are values that are no check-in even where a column holds nothing else.
var absences = []string{"absent", "missed", "no", "false", "0"}

// outcome watches such a column, so that absences never become check-ins unasked.
type outcome struct {
	column *column
	// isState marks the column from which the days' states are read.
	isState bool
	seen    tally
	// These say what the values so far are not all: above 0, states of ours, or numbers.
	notPositive, notStates, notNumbers bool
}

// outcomesOf returns what to watch in a log. state is its column of states.
func outcomesOf(state *column, conditions []*condition) []*outcome {
	if slices.ContainsFunc(conditions, func(c *condition) bool { return slices.Contains(outcomeNames, fold(c.column.chosen)) }) {
		return nil
	}
	outcomes := []*outcome{{column: state, isState: true}}
	for _, name := range outcomeNames {
		outcomes = append(outcomes, &outcome{column: &column{usual: []string{name}, optional: true, yields: true, tested: true}})
	}
	return outcomes
}

func (o *outcome) see(value string) {
	if !o.seen.add(value) {
		return
	}
	amount, isNumber := parseAmount(value)
	_, isState := parseState(value)
	o.notPositive = o.notPositive || !(amount > 0)
	o.notStates = o.notStates || !o.isState || !isState
	o.notNumbers = o.notNumbers || !isNumber && !isNull(value)
}

// check refuses a column that leaves open which rows are check-ins.
func (o *outcome) check() error {
	values := o.seen.values()
	if !o.notPositive || !o.notStates || len(values) == 1 && !slices.Contains(absences, strings.ToLower(plainNumber(values[0]))) {
		return nil
	}
	example := o.column.name + ">0"
	if o.notNumbers {
		example = o.column.name + "=VALUE"
	}
	return fmt.Errorf("the column %s holds %s, so some rows may be no check-ins: choose the rows with --where '%s', or take them all with --all-rows",
		o.column.name, &o.seen, example)
}
