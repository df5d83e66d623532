package graphql

import (
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/checkin/days"
	"daymark/checkin/fault"
	"daymark/internal/auth"
)

// The unit of cost is one value in the answer or in an argument.
//
// bytesPerCost prices text: an alias is repeated for each element of a list.
const bytesPerCost = 32

// costOf refuses an operation that asks for too much. It counts fields
// under @skip and @include as if they all ran.
func costOf(selections ast.SelectionSet, variables map[string]any, role auth.Role) (int, error) {
	limit := costLimit(role)
	meter := meter{role: role, variables: variables, left: float64(limit)}
	meter.charge(selections, 1, nil)
	switch {
	case meter.left >= 0:
		return limit - int(meter.left), nil
	case meter.longest > float64(limit) && meter.longestOf != "":
		return 0, fault.TooCostly.At(meter.longestOf, "must be far lower: it alone is over the cost limit of %d", limit)
	}
	return 0, fault.TooCostly.At("query", "is over the cost limit of %d: ask for fewer fields or boards, fewer days between from and to, or a lower first or periods", limit)
}

func costLimit(role auth.Role) int {
	if role == auth.RoleUser {
		return maxUserCost
	}
	return maxKeyCost
}

// meter counts in floats, which nested lists cannot overflow.
type meter struct {
	role      auth.Role
	variables map[string]any
	left      float64
	// The longest list so far, and the argument that set its length.
	longest   float64
	longestOf string
}

// charge pays for selections that are answered a number of times, and stops at
// the limit. sizer is the nearest field above them that has arguments.
func (m *meter) charge(selections ast.SelectionSet, times float64, sizer *ast.Field) {
	for _, selection := range selections {
		switch selection := selection.(type) {
		case *ast.Field:
			m.chargeField(selection, times, sizer)
		case *ast.InlineFragment:
			m.charge(selection.SelectionSet, times, sizer)
		case *ast.FragmentSpread:
			m.charge(selection.Definition.SelectionSet, times, sizer)
		}
		if m.left < 0 {
			return
		}
	}
}

func (m *meter) chargeField(field *ast.Field, times float64, sizer *ast.Field) {
	cost := 1 + len(field.Alias)/bytesPerCost + m.weightOf(field)
	for _, argument := range field.Arguments {
		cost += m.argumentCost(argument.Value)
	}
	m.left -= times * float64(cost)
	if m.left < 0 {
		return
	}

	if len(field.Definition.Arguments) > 0 {
		sizer = field
	}
	elements := m.elements(field, times, sizer)
	if field.Definition.Type.Elem != nil {
		times *= elements
		m.left -= times
	} else if elements > 1 {
		m.left -= times * elements / bytesPerCost
	}
	m.charge(field.SelectionSet, times, sizer)
}

// weightOf returns the field's @cost, or else that of its type.
func (m *meter) weightOf(field *ast.Field) int {
	if field.Name == "__typename" {
		return 0
	}
	for _, directives := range []ast.DirectiveList{field.Definition.Directives, field.ObjectDefinition.Directives} {
		directive := directives.ForName("cost")
		if directive != nil && m.role == auth.RoleUser {
			return max(number(directive, "weight"), number(directive, "forUsers"))
		}
		if directive != nil {
			return number(directive, "weight")
		}
	}
	return 0
}

// elements returns the length of a list, or of a text that has a @length.
func (m *meter) elements(field *ast.Field, times float64, sizer *ast.Field) float64 {
	length, ok := lengthOf(field.Definition)
	if !ok {
		return float64(max(1, introspectionLengths[field.Name]))
	}
	var given arguments
	if length.typical == 0 {
		given = sizer.ArgumentMap(m.variables)
	}
	count := length.count(given)
	if length.table {
		count = min(count, days.MaxTableCells/times+1)
	}
	if count > m.longest {
		m.longest, m.longestOf = count, length.of
	}
	return count
}

// argumentCost counts a variable at each use, since it is read anew each time.
func (m *meter) argumentCost(value *ast.Value) int {
	if value.Kind == ast.Variable {
		return variableCost(m.variables[value.Raw])
	}
	cost := 1 + len(value.Raw)/bytesPerCost
	for _, child := range value.Children {
		cost += m.argumentCost(child.Value)
		if float64(cost) > m.left {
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
