package graphql

import (
	"context"

	gqlgen "github.com/99designs/gqlgen/graphql"
)

// Arguments returns what the resolver of a query's one root field would be given, and
// runs no resolver. It lets a file be read by the very rules of a request.
func Arguments(ctx context.Context, schema gqlgen.ExecutableSchema, query string, given map[string]any) (arguments map[string]any, err error) {
	operation, refusal := newDocuments(schema.Schema()).operation(query, "")
	if refusal != nil {
		return nil, refusal.errors
	}
	variables, err := operation.readVariables(schema.Schema(), given)
	if err != nil {
		return nil, err
	}
	ctx = gqlgen.WithOperationContext(ctx, &gqlgen.OperationContext{
		Doc: operation.document, Operation: operation.OperationDefinition, Variables: variables, RecoverFunc: recovered,
		RootResolverMiddleware: func(ctx context.Context, next gqlgen.RootResolver) gqlgen.Marshaler { return next(ctx) },
		ResolverMiddleware: func(ctx context.Context, _ gqlgen.Resolver) (any, error) {
			arguments = gqlgen.GetFieldContext(ctx).Args
			return nil, nil
		},
	})
	ctx = gqlgen.WithResponseContext(ctx, presentFieldError, recovered)
	if schema.Exec(ctx)(ctx); arguments == nil {
		return nil, gqlgen.GetErrors(ctx)[0].Err
	}
	return arguments, nil
}
