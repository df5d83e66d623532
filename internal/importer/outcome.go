package importer

import (
	"fmt"
	"slices"
	"strings"
)

// These are the folded names of columns that may say that a row is no check-in. In one
// with an absence's name, it is a yes or a number above 0 that says so.
var (
	absenceNames = []string{"absent", "isabsent", "missed", "skipped"}
	outcomeNames = slices.Concat(absenceNames, strings.Fields(`state status value count result outcome success
		attendance attendancestatus checkinstatus present ispresent attended checked checkedin ischeckedin
		complete completed iscomplete iscompleted completion done isdone 状态 签到状态 打卡状态`))
)

// noes are values that are no check-in even where a column holds nothing else.
var noes = []string{"absent", "missed", "no", "false", "0"}

// outcome watches such a column, so that absences never become check-ins unasked.
type outcome struct {
	column *column
	// isState marks the column from which the days' states are read.
	isState bool
	seen    tally
	// These say what the values so far are not all: above 0, states of ours, numbers, or a no or empty.
	notPositive, notStates, notNumbers, notNoes bool
}

// outcomesOf returns what to watch in a log. state is its column of states.
func outcomesOf(state *column) []*outcome {
	outcomes := []*outcome{{column: state, isState: true}}
	for _, name := range outcomeNames {
		outcomes = append(outcomes, &outcome{column: &column{usual: []string{name}, optional: true, yields: true, tested: true}})
	}
	return outcomes
}

// isChosenBy reports whether a condition names the column, and so says which of its values count.
func (o *outcome) isChosenBy(conditions []*condition) bool {
	return slices.ContainsFunc(conditions, func(c *condition) bool { return fold(c.column.name) == fold(o.column.name) })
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
	o.notNoes = o.notNoes || !isNo(value) && !isNull(value)
}

func isNo(value string) bool { return slices.Contains(noes, strings.ToLower(plainNumber(value))) }

// check refuses a column that leaves open which rows are check-ins.
func (o *outcome) check() error {
	values := o.seen.values()
	plain, advice := !o.notPositive || !o.notStates || len(values) == 1 && !isNo(values[0]), ">0"
	if slices.Contains(absenceNames, fold(o.column.name)) {
		plain, advice = !o.notNoes, "=0"
	}
	if plain {
		return nil
	}
	if o.notNumbers || advice == "=0" && !slices.ContainsFunc(values, isNo) {
		advice = "=VALUE"
	}
	return fmt.Errorf("the column %s holds %s, so some rows may be no check-ins: choose the rows with --where '%[1]s%[3]s', or take them all with --all-rows",
		o.column.name, &o.seen, advice)
}
