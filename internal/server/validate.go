package server

import (
	"fmt"
	"maps"
	"slices"

	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/rules"
)

var (
	specRules     = rules.NewDefaultRules().GetInner()
	specRuleNames = slices.Sorted(maps.Keys(specRules))
)

// validate applies the rules of the GraphQL specification, and notes on the
// way what each operation needs in order to run.
func validate(schema *ast.Schema, document *ast.QueryDocument) ([]*operation, gqlerror.List) {
	var events validator.Events
	neverNull := map[*ast.OperationDefinition][]string{}
	events.OnValue(func(walker *validator.Walker, value *ast.Value) {
		if value.Kind == ast.Variable && value.ExpectedType != nil && value.ExpectedType.NonNull {
			neverNull[walker.CurrentOperation] = append(neverNull[walker.CurrentOperation], value.Raw)
		}
	})
	var deferred []*ast.Directive
	events.OnDirective(func(_ *validator.Walker, directive *ast.Directive) {
		if directive.Name == "defer" {
			deferred = append(deferred, directive)
		}
	})
	if problems := applyRules(schema, document, &events); len(problems) > 0 {
		return nil, problems
	}

	// A server may ignore @defer. gqlgen would hold the fields back for a
	// second answer, and there is only one.
	for _, directive := range deferred {
		directive.Name = ""
	}
	operations := make([]*operation, len(document.Operations))
	for i, definition := range document.Operations {
		root := schema.Query
		if definition.Operation == ast.Mutation {
			root = schema.Mutation
		}
		operations[i] = &operation{definition, document, root.Name, neverNull[definition]}
	}
	return operations, nil
}

type enoughErrors struct{}

// applyRules stops at maxValidationErrors: a thousand fields that conflict
// would otherwise make an error for each of half a million pairs. The
// validator has no way to stop but a panic.
func applyRules(schema *ast.Schema, document *ast.QueryDocument, events *validator.Events) (problems gqlerror.List) {
	report := func(options ...validator.ErrorOption) {
		problem := &gqlerror.Error{}
		for _, option := range options {
			option(problem)
		}
		problem.Message = fmt.Sprintf("%.500s", problem.Message)
		if problems = append(problems, withCode(problem, errcode.ValidationFailed)); len(problems) == maxValidationErrors {
			panic(enoughErrors{})
		}
	}
	for _, name := range specRuleNames {
		specRules[name](events, report)
	}
	defer func() {
		if value := recover(); value != nil && value != (enoughErrors{}) {
			panic(value)
		}
	}()
	validator.Walk(schema, document, events)
	return problems
}
