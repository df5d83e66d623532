package graphql

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"

	"daymark/checkin/fault"
)

// readVariables returns the values of the operation's variables, with their defaults.
func (o *operation) readVariables(schema *ast.Schema, given map[string]any) (map[string]any, error) {
	check := valueCheck{schema: schema}
	for _, definition := range o.VariableDefinitions {
		if err := check.member(definition.Type, given, definition.Variable, 1); err != nil {
			return nil, fault.New(fault.BadUserInput, "$%s%v", definition.Variable, err)
		}
	}
	values, err := validator.VariableValues(schema, o.OperationDefinition, given)
	if problem, ok := errors.AsType[*gqlerror.Error](err); ok {
		// The path starts with the word "variable".
		return nil, fault.Invalid(fmt.Sprintf("$%.200s", problem.Path[1:]), "%.200s", problem.Message)
	}
	// A default lets a nullable variable stand for a non-null argument. Given
	// null all the same, gqlgen would read an ID as "null" and an Int as 0.
	for _, name := range o.neverNull {
		if value, ok := values[name]; ok && value == nil {
			return nil, fault.Invalid("$"+name, "cannot be null where it is used; leave it out for the default")
		}
	}
	return values, err
}

// valueCheck refuses what gqlparser lets through: any size or depth, an enum in
// the wrong case, numbers and strings in each other's place, and a @oneOf with
// other than one field. It rewrites an Int such as 100.0, which gqlparser refuses.
type valueCheck struct {
	schema *ast.Schema
	seen   int
}

// member checks the value under a name, if there is one. Its error starts with
// the path inside that value.
func (c *valueCheck) member(expected *ast.Type, object map[string]any, name string, depth int) (err error) {
	if value, ok := object[name]; ok {
		object[name], err = c.value(expected, value, depth)
	}
	return err
}

func (c *valueCheck) value(expected *ast.Type, value any, depth int) (any, error) {
	c.seen++
	if depth > maxDepth {
		return nil, fmt.Errorf(": is nested past the depth limit of %d", maxDepth)
	}
	if c.seen > maxVariableValues {
		return nil, fmt.Errorf(": is past the limit of %d values in variables", maxVariableValues)
	}
	definition := c.schema.Types[expected.Name()]
	switch value := value.(type) {
	case []any:
		return value, c.list(expected, value, depth)
	case map[string]any:
		return value, c.object(definition, value, depth)
	case json.Number:
		return readNumber(definition, value)
	case string:
		if definition.Name == "Int" || (definition.Kind == ast.Enum && definition.EnumValues.ForName(value) == nil) {
			return nil, fmt.Errorf(": %.40q is not of type %s", value, definition.Name)
		}
	}
	return value, nil
}

func (c *valueCheck) list(expected *ast.Type, list []any, depth int) (err error) {
	if expected.Elem == nil {
		return fmt.Errorf(": must be of type %s, not a list", expected.Name())
	}
	for i, element := range list {
		list[i], err = c.value(expected.Elem, element, depth+1)
		if err != nil {
			return fmt.Errorf("[%d]%w", i, err)
		}
	}
	return nil
}

func (c *valueCheck) object(definition *ast.Definition, object map[string]any, depth int) error {
	if definition.Kind != ast.InputObject {
		return fmt.Errorf(": must be of type %s, not an object", definition.Name)
	}
	var given, null int
	for _, field := range definition.Fields {
		if err := c.member(field.Type, object, field.Name, depth+1); err != nil {
			return fmt.Errorf(".%s%w", field.Name, err)
		}
		if value, ok := object[field.Name]; ok && value == nil {
			null++
		} else if ok {
			given++
		}
	}
	if definition.Directives.ForName("oneOf") != nil && (given != 1 || null > 0) {
		return fmt.Errorf(": a %s takes exactly one field, which is not null; leave the others out", definition.Name)
	}
	return nil
}

func readNumber(definition *ast.Definition, text json.Number) (json.Number, error) {
	switch {
	case definition.Name == "Int":
		n, err := text.Float64()
		if err != nil || n != math.Trunc(n) || n < math.MinInt32 || n > math.MaxInt32 {
			return "", fmt.Errorf(": %.40s is not a whole number of 32 bits", text)
		}
		return json.Number(strconv.Itoa(int(n))), nil
	case definition.Name == "Float", definition.Name == "ID" && !strings.ContainsAny(string(text), ".eE"):
		return text, nil
	}
	return "", fmt.Errorf(": %.40s is not of type %s", text, definition.Name)
}
