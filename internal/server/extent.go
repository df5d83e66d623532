package server

import (
	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/internal/checkin"
)

// extent is how much a field's arguments ask for. It holds for the lists
// below that field too: `calendar` sets the length of `days`.
type extent struct{ rows, columns int }

const retentionCells = 50_000

// extentOf counts an argument that the resolver will refuse as 1, so that the
// caller gets the resolver's error, which says more than "too costly".
func extentOf(field *ast.Field, variables map[string]any, parent extent) extent {
	if len(field.Definition.Arguments) == 0 {
		return parent
	}
	arguments := func() arguments { return field.ArgumentMap(variables) }
	switch field.Name {
	case "calendar", "activeSeries", "stickiness", "lifecycle":
		return extent{rows: arguments().periods()}
	case "retention":
		return extent{rows: arguments().periods(), columns: arguments().count("periods", checkin.MaxRangeDays) + 1}
	case "entries":
		return extent{rows: arguments().count("first", 100)}
	case "events":
		return extent{rows: arguments().count("first", 1_000)}
	case "expiringStreaks", "userIds":
		return extent{rows: arguments().count("first", 10_000)}
	case "around":
		return extent{rows: 2*arguments().count("each", 50) + 1}
	case "among":
		return extent{rows: arguments().length("userIds")}
	case "streakLengths":
		return extent{rows: arguments().length("starts")}
	}
	return extent{}
}

// listLength takes a typical length for a list that no argument sizes: a
// program's rules, or a part of the schema.
func listLength(field *ast.Field, asked extent) int {
	switch field.Name {
	case "average":
		return asked.columns
	case "cells":
		// Periods that have not begun are left out, and the store refuses a larger table.
		return min(asked.columns, retentionCells/asked.rows+1)
	case "types":
		return 80
	case "programs", "cycle", "milestones", "gifts":
		return 20
	case "items", "fields", "leaderboards":
		return 3
	}
	return max(asked.rows, 1)
}

type arguments map[string]any

func (a arguments) count(name string, limit int) int {
	n, err := graphql.UnmarshalInt(a[name])
	if err != nil || n < 1 || n > limit {
		return 1
	}
	return n
}

func (a arguments) length(name string) int {
	list, _ := a[name].([]any)
	return len(list)
}

// periods is at least how many days, weeks or months from and to touch.
func (a arguments) periods() int {
	const month = 31
	if a["from"] == nil || a["to"] == nil {
		return month
	}
	from, fromOK := a.day("from")
	to, toOK := a.day("to")
	span := checkin.Range{From: from, To: to}
	if !fromOK || !toOK || span.Check() != nil {
		return 1
	}
	switch a["unit"] {
	case string(checkin.UnitWeek):
		return span.Days()/7 + 2
	case string(checkin.UnitMonth):
		return span.Days()/28 + 2
	}
	return span.Days()
}

func (a arguments) day(name string) (checkin.Day, bool) {
	text, _ := a[name].(string)
	day, err := checkin.ParseDay(text)
	return day, err == nil
}
