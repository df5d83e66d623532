package server

import (
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/internal/auth"
	"daymark/internal/fault"
)

// The unit of cost is one value in the answer or in an argument.
const (
	// storeCallCost is for a field that asks Redis.
	storeCallCost = 100
	// bytesPerCost prices text: an alias is repeated for each element of a list.
	bytesPerCost = 32
)

// checkCost refuses an operation that asks for too much. It counts fields
// under @skip and @include as if they all ran.
func checkCost(selections ast.SelectionSet, variables map[string]any, role auth.Role) error {
	limit := maxKeyCost
	if role == auth.RoleUser {
		limit = maxUserCost
	}
	if meter := (meter{variables: variables, left: float64(limit)}); !meter.charge(selections, 1, extent{}) {
		return fault.Invalid("query", "is over the cost limit of %d: ask for fewer fields, fewer days between from and to, or a lower first or periods", limit)
	}
	return nil
}

// meter counts in floats, which nested lists cannot overflow.
type meter struct {
	variables map[string]any
	left      float64
}

// charge pays for selections that are answered a number of times, under a
// parent of some extent. It reports whether the limit still holds.
func (m *meter) charge(selections ast.SelectionSet, times float64, parent extent) bool {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			m.chargeField(selection, times, parent)
		case *ast.InlineFragment:
			m.charge(selection.SelectionSet, times, parent)
		case *ast.FragmentSpread:
			m.charge(selection.Definition.SelectionSet, times, parent)
		}
		if m.left < 0 {
			return false
		}
	}
	return true
}

func (m *meter) chargeField(field *ast.Field, times float64, parent extent) {
	cost := 1 + len(field.Alias)/bytesPerCost
	if callsStore(field) {
		cost += storeCallCost
	}
	for _, argument := range field.Arguments {
		cost += m.argumentCost(argument.Value)
	}
	if m.left -= times * float64(cost); m.left < 0 {
		return
	}

	own := extentOf(field, m.variables, parent)
	switch {
	case field.Definition.Type.Elem != nil:
		times *= float64(listLength(field, own))
		m.left -= times
	case field.Name == "bits":
		m.left -= times * float64(own.rows/bytesPerCost)
	}
	m.charge(field.SelectionSet, times, own)
}

func callsStore(field *ast.Field) bool {
	return field.Name != "__typename" && field.ObjectDefinition.OneOf("Query", "Mutation", "Leaderboard", "Analytics", "Segment")
}

// argumentCost counts a variable at each use, since it is read anew each time.
func (m *meter) argumentCost(value *ast.Value) int {
	if value.Kind == ast.Variable {
		return variableCost(m.variables[value.Raw])
	}
	cost := 1 + len(value.Raw)/bytesPerCost
	for _, child := range value.Children {
		if cost += m.argumentCost(child.Value); float64(cost) > m.left {
			break
		}
	}
	return cost
}

func variableCost(value any) int {
	cost := 1
	switch value := value.(type) {
	case string:
		cost += len(value) / bytesPerCost
	case []any:
		for _, element := range value {
			cost += variableCost(element)
		}
	case map[string]any:
		for _, field := range value {
			cost += variableCost(field)
		}
	}
	return cost
}
