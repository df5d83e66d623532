package graphql

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"

	gqlgen "github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/internal/auth"
)

// roleCheck holds one operation to the caller's role and programs.
type roleCheck struct {
	schema    *ast.Schema
	execution *gqlgen.OperationContext
	programs  programCheck
}

func checkRoles(ctx context.Context, schema *ast.Schema, execution *gqlgen.OperationContext, roots []gqlgen.CollectedField) error {
	for i, root := range roots {
		if isIntrospection(root.Name) {
			continue
		}
		c := roleCheck{schema, execution, programCheck{caller: auth.From(ctx)}}
		if err := c.fields(ctx, roots[i:i+1]); err != nil {
			return err
		}
		if err := c.programs.finish(root.Definition); err != nil {
			return err
		}
	}
	return nil
}

// fields collects fields and reads arguments as execution does, so that
// nothing runs that was not checked.
func (c *roleCheck) fields(ctx context.Context, fields []gqlgen.CollectedField) error {
	for _, field := range fields {
		if isIntrospection(field.Name) {
			continue
		}
		if err := requireField(ctx, field.Field); err != nil {
			return err
		}
		given := field.ArgumentMap(c.execution.Variables)
		for _, argument := range field.Definition.Arguments {
			declared := ast.FieldDefinition{Name: argument.Name, Type: argument.Type, DefaultValue: argument.DefaultValue, Directives: argument.Directives}
			if err := c.input(ctx, &declared, given); err != nil {
				return err
			}
		}
		if len(field.Selections) == 0 {
			continue
		}
		if err := c.fields(ctx, gqlgen.CollectFields(c.execution, field.Selections, []string{field.Definition.Type.Name()})); err != nil {
			return err
		}
	}
	return nil
}

// input checks an argument or an input field.
func (c *roleCheck) input(ctx context.Context, declared *ast.FieldDefinition, given map[string]any) error {
	if err := c.programs.input(declared, given); err != nil {
		return err
	}
	value, ok := given[declared.Name]
	if !ok {
		return nil
	}
	if err := requireRoles(ctx, declared.Name, declared.Directives); err != nil && !isDefault(value, declared.DefaultValue) {
		return err
	}
	return c.inside(ctx, declared.Type, value)
}

func (c *roleCheck) inside(ctx context.Context, expected *ast.Type, value any) error {
	if expected.Elem != nil {
		for _, element := range gqlgen.CoerceList(value) {
			if err := c.inside(ctx, expected.Elem, element); err != nil {
				return err
			}
		}
		return nil
	}
	object, ok := value.(map[string]any)
	if !ok {
		return nil
	}
	for _, field := range c.schema.Types[expected.Name()].Fields {
		if err := c.input(ctx, field, object); err != nil {
			return err
		}
	}
	return nil
}

// requireField goes by @opens for a device, and by @roles for everyone else.
func requireField(ctx context.Context, field *ast.Field) error {
	if !auth.From(ctx).IsDevice() {
		return requireRoles(ctx, field.Name, field.Definition.Directives)
	}
	var allowed []auth.Role
	for _, directive := range field.ObjectDefinition.Directives {
		if slices.Contains(openedBy(directive), field.Name) {
			allowed = append(allowed, auth.Role(setting(directive, "to")))
		}
	}
	return auth.Require(ctx, field.Name, allowed...)
}

// openedBy returns the fields that a type's directive lists, if it is @opens.
func openedBy(directive *ast.Directive) (fields []string) {
	if directive.Name == "opens" {
		for _, field := range directive.Arguments.ForName("fields").Value.Children {
			fields = append(fields, field.Value.Raw)
		}
	}
	return fields
}

func requireRoles(ctx context.Context, name string, directives ast.DirectiveList) error {
	directive := directives.ForName("roles")
	if directive == nil {
		return nil
	}
	allowed := make([]auth.Role, 0, 4)
	for _, role := range directive.Arguments.ForName("allow").Value.Children {
		allowed = append(allowed, auth.Role(role.Value.Raw))
	}
	return auth.Require(ctx, name, allowed...)
}

// isDefault compares as JSON, because a number has another Go type in a variable than in the schema.
func isDefault(value any, declared *ast.Value) bool {
	if declared == nil {
		return false
	}
	fallback, _ := declared.Value(nil)
	a, _ := json.Marshal(value)
	b, _ := json.Marshal(fallback)
	return bytes.Equal(a, b)
}
