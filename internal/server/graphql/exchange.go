package graphql

import (
	"context"
	"net/http"

	gqlgen "github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"daymark/checkin/clock"
	"daymark/checkin/fault"
	"daymark/internal/auth"
)

// exchange is one request on its way to an answer.
type exchange struct {
	*Endpoint
	w      http.ResponseWriter
	method string
	limit  *userLimit
	inTurn bool
}

// do takes the rest of the request in the user's turn, from its first heavy step.
func (x *exchange) do(ctx context.Context, heavy bool, rest func(context.Context) *response) *response {
	if !heavy || x.inTurn {
		return rest(ctx)
	}
	x.inTurn = true
	return x.limit.inTurn(ctx, rest)
}

// read finds the operation in what was received, and runs it.
func (x *exchange) read(ctx context.Context, received []byte) *response {
	request, err := decodeRequest(x.method, received)
	if err != nil {
		return refuseRequest(http.StatusBadRequest, err)
	}
	query, refusal := x.documents.queryOf(request)
	if refusal != nil {
		return refusal
	}
	return x.do(ctx, len(query) > heavyQueryBytes && x.documents.isNew(query), func(ctx context.Context) *response {
		operation, refusal := x.documents.operation(query, request.OperationName)
		if refusal != nil {
			return refusal
		}
		if x.method == http.MethodGet && operation.Operation != ast.Query {
			x.w.Header().Set("Allow", http.MethodPost)
			return refuseRequest(http.StatusMethodNotAllowed, fault.New(fault.BadUserInput, "send a mutation by POST"))
		}
		return x.run(ctx, operation, request.Variables)
	})
}

// run executes all of an operation, or none of it if any part is forbidden.
func (x *exchange) run(ctx context.Context, operation *operation, given map[string]any) *response {
	variables, err := operation.readVariables(x.schema.Schema(), given)
	if err != nil {
		return refuseOperation(err)
	}
	execution := &gqlgen.OperationContext{
		Doc:                    operation.document,
		Operation:              operation.OperationDefinition,
		Variables:              variables,
		RecoverFunc:            recovered,
		RootResolverMiddleware: func(ctx context.Context, next gqlgen.RootResolver) gqlgen.Marshaler { return next(ctx) },
	}
	fields := gqlgen.CollectFields(execution, operation.SelectionSet, []string{operation.rootType})

	var answer *response
	cost, err := permit(ctx, x.schema.Schema(), execution, fields)
	if err != nil {
		answer = refuseOperation(err)
	} else {
		answer = x.do(ctx, cost > heavyCost, func(ctx context.Context) *response { return x.execute(ctx, execution) })
	}
	answer.fields = fields
	return answer
}

// permit checks the cost first, which bounds the work of checking the roles.
func permit(ctx context.Context, schema *ast.Schema, execution *gqlgen.OperationContext, fields []gqlgen.CollectedField) (cost int, err error) {
	cost, err = costOf(execution.Operation.SelectionSet, execution.Variables, auth.From(ctx).Role)
	if err != nil {
		return 0, err
	}
	return cost, checkRoles(ctx, schema, execution, fields)
}

func (x *exchange) execute(ctx context.Context, execution *gqlgen.OperationContext) *response {
	ctx, cancel := context.WithTimeout(clock.Pin(ctx), OperationTimeout)
	defer cancel()
	values := &counter{limit: costLimit(auth.From(ctx).Role)}
	execution.ResolverMiddleware = values.resolve
	ctx = gqlgen.WithResponseContext(gqlgen.WithOperationContext(ctx, execution), values.present, recovered)
	result := x.schema.Exec(ctx)(ctx)
	if values.stopped() {
		return &response{status: http.StatusOK, data: []byte("null"), errors: gqlerror.List{shown(values.refusal(execution.Operation.Operation))}}
	}
	return &response{status: http.StatusOK, data: result.Data, errors: gqlgen.GetErrors(ctx)}
}
