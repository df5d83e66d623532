package resolvers

import (
	"context"
	"encoding/json"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/internal/auth"
	"daymark/store"
	"daymark/store/access"
)

// attributed tells the store who is behind each mutation, so that no resolver has to.
type attributed struct{ graphql.ExecutableSchema }

func (a attributed) Exec(ctx context.Context) graphql.ResponseHandler {
	operation, caller := graphql.GetOperationContext(ctx), auth.From(ctx)
	if operation.Operation.Operation == ast.Mutation && caller.Role != auth.RoleUser {
		around := operation.RootResolverMiddleware
		operation.RootResolverMiddleware = func(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
			field := graphql.GetRootFieldContext(ctx).Field
			return around(store.WithAct(ctx, actOf(caller, field.Field, operation.Variables)), next)
		}
	}
	return a.ExecutableSchema.Exec(ctx)
}

func actOf(caller auth.Caller, field *ast.Field, variables map[string]any) store.Act {
	act := store.Act{Actor: access.Anonymous, Action: field.Name}
	routine := isRoutine(field, variables)
	if caller.Name != nil {
		// A backend's one key would add the same bytes to nearly every event, and say nothing.
		act.Actor, act.Signed = *caller.Name, !routine || !caller.FromFlag || caller.Role != auth.RoleServer
	}
	if act.Audited = caller.Person || caller.Role == auth.RoleAdmin && !routine; act.Audited {
		detail, _ := json.Marshal(inputOf(field, variables)) // It was read from JSON or from the query.
		act.Detail = string(detail)
	}
	return act
}

// isRoutine reports whether a mutation is a check-in, a claim or a purchase, which a key only passes on for a user.
func isRoutine(field *ast.Field, variables map[string]any) bool {
	switch field.Name {
	case "checkIn", "claim", "buyFreeze", "repairStreak":
		return true
	case "makeUp":
		return inputOf(field, variables)["free"] != true
	default:
		return false
	}
}

// inputOf returns a mutation's input or, if it takes none, its arguments.
func inputOf(field *ast.Field, variables map[string]any) map[string]any {
	arguments := field.ArgumentMap(variables)
	if input, ok := arguments["input"].(map[string]any); ok {
		return input
	}
	return arguments
}
