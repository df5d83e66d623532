package graphql

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
)

// setting returns an argument of one of the schema's directives as it is
// written, or its default. graph/directives.graphql says what each one means.
func setting(directive *ast.Directive, name string) string {
	if argument := directive.Arguments.ForName(name); argument != nil {
		return argument.Value.Raw
	}
	if fallback := directive.Definition.Arguments.ForName(name).DefaultValue; fallback != nil {
		return fallback.Raw
	}
	return ""
}

func number(directive *ast.Directive, name string) int {
	n, _ := strconv.Atoi(setting(directive, name)) // one that is left out is 0
	return n
}

// isIntrospection reports whether a field or type is one of GraphQL's own.
func isIntrospection(name string) bool { return strings.HasPrefix(name, "__") }

// checkSchema refuses a schema that the checks of a request cannot judge, or in which
// a field has no price or no roles.
func checkSchema(schema *ast.Schema) error {
	check := directiveCheck{schema: schema, seen: map[placedField]bool{}}
	if schema.Subscription != nil {
		check.problems = append(check.problems, fmt.Errorf("%s holds subscriptions, whose roles and cost nothing checks", schema.Subscription.Name))
	}
	for _, definition := range schema.Types {
		check.definition(definition)
	}
	for _, root := range []*ast.Definition{schema.Query, schema.Mutation} {
		for _, field := range root.Fields {
			if !isIntrospection(field.Name) && field.Directives.ForName("roles") == nil {
				check.problems = append(check.problems, fmt.Errorf("%s.%s needs @roles", root.Name, field.Name))
			}
		}
		check.fields(root, nil)
	}
	return errors.Join(check.problems...)
}

type directiveCheck struct {
	schema   *ast.Schema
	seen     map[placedField]bool
	problems []error
}

// placedField is a field, with the nearest field that has arguments: itself or one above it.
type placedField struct{ field, sizer *ast.FieldDefinition }

func (c *directiveCheck) definition(definition *ast.Definition) {
	if definition.IsAbstractType() {
		c.problems = append(c.problems, fmt.Errorf("%s is a union or an interface, which the checks of merging and of roles cannot judge", definition.Name))
	}
	for _, directive := range definition.Directives {
		for _, name := range openedBy(directive) {
			if definition.Fields.ForName(name) == nil {
				c.problems = append(c.problems, fmt.Errorf("%s has no field %s for @opens", definition.Name, name))
			}
		}
	}
}

func (c *directiveCheck) fields(parent *ast.Definition, sizer *ast.FieldDefinition) {
	for _, field := range parent.Fields {
		placed := placedField{field, sizer}
		if len(field.Arguments) > 0 {
			placed.sizer = field
		}
		if isIntrospection(field.Name) || c.seen[placed] {
			continue
		}
		c.seen[placed] = true
		if err := placed.checkLength(); err != nil {
			c.problems = append(c.problems, fmt.Errorf("%s.%s %w", parent.Name, field.Name, err))
		}
		c.fields(c.schema.Types[field.Type.Name()], placed.sizer)
	}
}

func (p placedField) checkLength() error {
	length, ok := lengthOf(p.field)
	var needs []string
	switch {
	case !ok && p.field.Type.Elem == nil:
		return nil
	case length.dates:
		needs = []string{"from", "to"}
	case length.of != "":
		needs = []string{length.of}
	case length.typical < 1:
		return errors.New("is a list, and needs @length with one of typical, of and dates")
	}
	if slices.ContainsFunc(needs, func(name string) bool { return p.sizer == nil || p.sizer.Arguments.ForName(name) == nil }) {
		return fmt.Errorf("takes its length from %s, but can be reached without", strings.Join(needs, " and "))
	}
	return nil
}
