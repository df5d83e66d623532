package graphql

import (
	gqlgen "github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/checkin/fault"
	"daymark/internal/auth"
)

// namesProgram says which arguments and input fields hold a program's id. It goes by
// their names, so that a new one is checked without being declared.
func namesProgram(input *ast.FieldDefinition) bool {
	return input.Name == "program" || input.Name == "id"
}

// programCheck holds one root field, with all below it, to the caller's programs.
type programCheck struct {
	caller auth.Caller
	named  bool
}

// input is given each argument and input field, also those that are left to their defaults.
func (c *programCheck) input(declared *ast.FieldDefinition, given map[string]any) error {
	if c.caller.Programs == nil || !namesProgram(declared) {
		return nil
	}
	value, ok := given[declared.Name]
	if !ok && declared.DefaultValue != nil {
		value, _ = declared.DefaultValue.Value(nil)
	}
	if value == nil && !declared.Type.NonNull {
		return nil
	}
	c.named = true
	if id, err := gqlgen.UnmarshalID(value); err != nil || !c.caller.Sees(id) {
		return fault.New(fault.Forbidden, "%s: you have no access to the program %.80q", declared.Name, id)
	}
	return nil
}

// finish takes a root field that names no program to be about all of them.
func (c *programCheck) finish(root *ast.FieldDefinition) error {
	if c.named || root.Directives.ForName("anyProgram") != nil {
		return nil
	}
	return c.caller.RequireEveryProgram(root.Name)
}
