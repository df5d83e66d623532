package graphql

import (
	"fmt"
	"maps"
	"slices"

	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/rules"

	"daymark/checkin/fault"
)

// specRules is the validation rules of the GraphQL specification, in a fixed
// order, less the one that answerKey replaces.
var specRules = func() (ordered []validator.RuleFunc) {
	byName := rules.NewDefaultRules().GetInner()
	delete(byName, rules.OverlappingFieldsCanBeMergedRule.Name)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		ordered = append(ordered, byName[name])
	}
	return ordered
}()

// validate checks a document against the schema, and notes on the way what
// each operation needs in order to run.
func validate(schema *ast.Schema, document *ast.QueryDocument) ([]*operation, gqlerror.List) {
	var v validation
	neverNull := map[*ast.OperationDefinition][]string{}
	v.events.OnValue(func(walker *validator.Walker, value *ast.Value) {
		if value.Kind == ast.Variable && value.ExpectedType != nil && value.ExpectedType.NonNull {
			neverNull[walker.CurrentOperation] = append(neverNull[walker.CurrentOperation], value.Raw)
		}
	})
	var deferred []*ast.Directive
	v.events.OnDirective(func(_ *validator.Walker, directive *ast.Directive) {
		if directive.Name == "defer" {
			deferred = append(deferred, directive)
		}
	})
	v.walk(schema, document)
	if len(v.problems) > 0 {
		return nil, v.problems
	}

	// A server may ignore @defer. gqlgen would hold the fields back for a
	// second answer, and there is only one.
	for _, directive := range deferred {
		directive.Name = ""
	}
	operations := make([]*operation, len(document.Operations))
	for i, definition := range document.Operations {
		if conflict := new(answerKey).merge(definition.SelectionSet); conflict != nil {
			return nil, gqlerror.List{withCode(conflict, errcode.ValidationFailed)}
		}
		root := schema.Query
		if definition.Operation == ast.Mutation {
			root = schema.Mutation
		}
		operations[i] = &operation{OperationDefinition: definition, document: document, rootType: root.Name, neverNull: neverNull[definition]}
	}
	return operations, nil
}

// validation is one run of the validator, within limits.
type validation struct {
	events   validator.Events
	problems gqlerror.List
	steps    int
}

// stopWalk is a panic's value: the validator has no other way to stop early.
type stopWalk struct{}

func (v *validation) walk(schema *ast.Schema, document *ast.QueryDocument) {
	v.events.OnValue(func(_ *validator.Walker, value *ast.Value) {
		v.step()
		if value.VariableDefinition != nil {
			v.stepThrough(value.VariableDefinition.DefaultValue)
		}
	})
	v.events.OnDirective(func(*validator.Walker, *ast.Directive) { v.step() })
	v.events.OnField(v.checkNumbers)
	for _, rule := range specRules {
		rule(&v.events, v.report)
	}
	defer func() {
		if value := recover(); value != nil && value != (stopWalk{}) {
			panic(value)
		}
	}()
	validator.Walk(schema, document, &v.events)
}

// step counts because the validator goes through a fragment again for each
// operation and fragment that reaches it, and through a default at each use.
func (v *validation) step() {
	v.steps++
	if v.steps > maxValidationSteps {
		v.problems = append(v.problems, shown(fault.Invalid("query",
			"is over the limit of %d argument values and directives, with fragments counted at each use", maxValidationSteps)))
		panic(stopWalk{})
	}
}

func (v *validation) stepThrough(value *ast.Value) {
	if value != nil {
		v.step()
		for _, child := range value.Children {
			v.stepThrough(child.Value)
		}
	}
}

// checkNumbers covers a Date or DateTime, which the rules leave alone: reading
// the arguments would panic on a number past 64 bits.
func (v *validation) checkNumbers(_ *validator.Walker, field *ast.Field) {
	for _, argument := range field.Arguments {
		if _, err := argument.Value.Value(nil); err != nil && len(v.problems) == 0 {
			v.problems = append(v.problems, shown(fault.Invalid(argument.Name, "holds a number that is too large")))
		}
	}
}

func (v *validation) report(options ...validator.ErrorOption) {
	problem := &gqlerror.Error{}
	for _, option := range options {
		option(problem)
	}
	problem.Message = fmt.Sprintf("%.500s", problem.Message)
	v.problems = append(v.problems, withCode(problem, errcode.ValidationFailed))
	if len(v.problems) == maxValidationErrors {
		panic(stopWalk{})
	}
}
