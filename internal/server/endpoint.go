package server

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/internal/auth"
	"daymark/internal/clock"
	"daymark/internal/fault"
)

// endpoint is /graphql. It stands in for gqlgen's handler, which fails six of
// the GraphQL over HTTP audits and has no place to measure a query between
// parsing and validating it.
type endpoint struct {
	schema    graphql.ExecutableSchema
	callers   *auth.Authenticator
	userRate  *userRate
	documents *documents
	metrics   *metrics
	log       *slog.Logger
}

func newEndpoint(cfg Config, parts Parts, callers *auth.Authenticator) *endpoint {
	return &endpoint{
		schema:    parts.Schema,
		callers:   callers,
		userRate:  newUserRate(cfg.UserRate),
		documents: newDocuments(parts.Schema.Schema()),
		metrics:   newMetrics(parts.Metrics, parts.Schema.Schema()),
		log:       parts.Log,
	}
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	start := time.Now()
	answer := e.answer(w, r)
	abandoned := r.Context().Err() != nil && slices.ContainsFunc(answer.errors, isCancellation)
	if abandoned {
		// A client that leaves is no failure of the server's.
		answer.errors = slices.DeleteFunc(answer.errors, isCancellation)
	}
	e.logCauses(answer.errors)
	e.metrics.observe(answer, time.Since(start))
	if abandoned {
		panic(http.ErrAbortHandler) // what is left of the answer would pass for a success
	}
	answer.write(w, r)
}

// answer makes the cheapest checks first: a stranger's body is never read.
func (e *endpoint) answer(w http.ResponseWriter, r *http.Request) (answer *response) {
	defer func() {
		if value := recover(); value != nil {
			answer = refuse(http.StatusInternalServerError, recovered(r.Context(), value))
		}
	}()

	caller, err := e.callers.Identify(r.Header.Get("Authorization"))
	if err != nil {
		return refuse(http.StatusUnauthorized, err)
	}
	if refusal := e.userRate.admit(w, caller, time.Now()); refusal != nil {
		return refusal
	}
	request, refusal := readRequest(w, r)
	if refusal != nil {
		return refusal
	}
	operation, refusal := e.documents.operation(request)
	if refusal != nil {
		return refusal
	}
	if r.Method == http.MethodGet && operation.Operation != ast.Query {
		w.Header().Set("Allow", http.MethodPost)
		return refuse(http.StatusMethodNotAllowed, fault.New(fault.BadUserInput, "send a mutation by POST"))
	}
	return e.run(auth.With(r.Context(), caller), operation, request.Variables)
}

// run executes all of an operation, or none of it if any part is forbidden.
func (e *endpoint) run(ctx context.Context, operation *operation, given map[string]any) *response {
	variables, err := operation.readVariables(e.schema.Schema(), given)
	if err != nil {
		return reject(err)
	}
	execution := &graphql.OperationContext{
		Doc:                    operation.document,
		Operation:              operation.OperationDefinition,
		Variables:              variables,
		RecoverFunc:            recovered,
		ResolverMiddleware:     func(ctx context.Context, next graphql.Resolver) (any, error) { return next(ctx) },
		RootResolverMiddleware: func(ctx context.Context, next graphql.RootResolver) graphql.Marshaler { return next(ctx) },
	}
	// Execution collects the fields the same way, so none can slip past the check.
	fields := graphql.CollectFields(execution, operation.SelectionSet, []string{operation.rootType})

	var answer *response
	if err := permit(ctx, operation, fields, variables); err != nil {
		answer = reject(err)
	} else {
		answer = e.execute(ctx, execution)
	}
	answer.fields = fields
	return answer
}

func permit(ctx context.Context, operation *operation, fields []graphql.CollectedField, variables map[string]any) error {
	for _, field := range fields {
		if err := auth.RequireField(ctx, operation.rootType, field.Name); err != nil {
			return err
		}
	}
	return checkCost(operation.SelectionSet, variables, auth.From(ctx).Role)
}

func (e *endpoint) execute(ctx context.Context, execution *graphql.OperationContext) *response {
	ctx, cancel := context.WithTimeout(clock.Pin(ctx), operationTimeout)
	defer cancel()
	ctx = graphql.WithResponseContext(graphql.WithOperationContext(ctx, execution), presentFieldError, recovered)
	result := e.schema.Exec(ctx)(ctx)
	return &response{status: http.StatusOK, data: result.Data, errors: graphql.GetErrors(ctx)}
}
