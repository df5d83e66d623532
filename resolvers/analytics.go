package resolvers

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/checkin/days"
	"daymark/store/analytics"
)

// budgeted gives each query one budget of work, however often it aliases analytics.
type budgeted struct{ graphql.ExecutableSchema }

func (b budgeted) Exec(ctx context.Context) graphql.ResponseHandler {
	respond := b.ExecutableSchema.Exec(ctx)
	if graphql.GetOperationContext(ctx).Operation.Operation != ast.Query {
		return respond
	}
	return func(ctx context.Context) *graphql.Response { return respond(analytics.WithBudget(ctx)) }
}

func (q query) Analytics(ctx context.Context, program string, where *analytics.SegmentInput) (*analytics.Analytics, error) {
	a, err := q.analytics.Analytics(ctx, program)
	if err != nil || where == nil {
		return a, err
	}
	return a.Where(*where)
}

type figures struct{}

func (figures) Lifecycle(ctx context.Context, a *analytics.Analytics, from, to days.Day, unit days.Unit) ([]analytics.LifecyclePeriod, error) {
	return a.Lifecycle(ctx, days.Range{From: from, To: to}, unit, analytics.Stages{
		Active:      asksFor(ctx, "active"),
		New:         asksFor(ctx, "new"),
		Returning:   asksFor(ctx, "returning"),
		Resurrected: asksFor(ctx, "resurrected"),
		Dormant:     asksFor(ctx, "dormant"),
	})
}

func (figures) Retention(ctx context.Context, a *analytics.Analytics, from, to days.Day, unit days.Unit, periods int, mode analytics.RetentionMode) (*analytics.Retention, error) {
	if !asksFor(ctx, "average") && !asksFor(ctx, "cohorts", "cells") && periods <= days.MaxRangeDays {
		periods = min(periods, 0)
	}
	return a.Retention(ctx, days.Range{From: from, To: to}, unit, periods, mode)
}

// asksFor reports whether the field being resolved selects a path of fields.
func asksFor(ctx context.Context, path ...string) bool {
	return selects(graphql.GetOperationContext(ctx), graphql.GetFieldContext(ctx).Field.Selections, path)
}

func selects(operation *graphql.OperationContext, selections ast.SelectionSet, path []string) bool {
	return len(path) == 0 || slices.ContainsFunc(graphql.CollectFields(operation, selections, nil), func(field graphql.CollectedField) bool {
		return field.Name == path[0] && selects(operation, field.Selections, path[1:])
	})
}

func (figures) Survival(ctx context.Context, a *analytics.Analytics, from, to days.Day, length int) ([]analytics.SurvivalStep, error) {
	return a.Survival(ctx, from, to, length)
}
