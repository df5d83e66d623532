package graphql

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	gqlgen "github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"daymark/checkin/fault"
)

// shown returns what a client may see of err. The error itself stays in Err,
// which is never sent.
func shown(err error) *gqlerror.Error {
	known, ok := errors.AsType[*fault.Error](err)
	switch {
	case ok:
	case errors.Is(err, context.DeadlineExceeded):
		known = &fault.Error{Code: fault.Unavailable, Message: "the request took too long", Cause: err}
	default:
		known = &fault.Error{Code: fault.Internal, Message: "internal error", Cause: err}
	}
	extensions := map[string]any{"code": string(known.Code)}
	if known.Field != "" {
		extensions["field"], extensions["reason"] = known.Field, string(known.Reason)
	}
	if len(known.Losses) > 0 {
		extensions["losses"] = known.Losses
	}
	return &gqlerror.Error{Err: known, Message: known.Message, Extensions: extensions}
}

// presentFieldError is shown for an error that came up during execution.
func presentFieldError(ctx context.Context, err error) *gqlerror.Error {
	located, ok := errors.AsType[*gqlerror.Error](err)
	if !ok {
		return shown(err)
	}
	path := located.Path
	if located.Err != nil {
		err = located.Err
	}
	// When gqlgen cannot read an argument, it puts the argument's path after the field's.
	if field := gqlgen.GetFieldContext(ctx); field != nil && len(path) > len(field.Path()) {
		argument := path[len(field.Path()):]
		path, err = field.Path(), fault.Invalid(argument.String(), "%.200s", located.Message)
	}
	presented := shown(err)
	presented.Path, presented.Locations = path, located.Locations
	return presented
}

func recovered(_ context.Context, value any) error {
	return fmt.Errorf("panic: %v\n%s", value, debug.Stack())
}

func isCancellation(err *gqlerror.Error) bool { return errors.Is(err, context.Canceled) }

// logCauses logs what the client is not shown, under an id that it is shown.
func (e *Endpoint) logCauses(list gqlerror.List) {
	var requestID, last string
	for _, err := range list {
		known, ok := errors.AsType[*fault.Error](err)
		if !ok || (known.Cause == nil && known.Code != fault.Internal) {
			continue
		}
		if requestID == "" {
			requestID = rand.Text()
		}
		err.Extensions["requestId"] = requestID
		// When Redis is down, every field of a request fails in the same words.
		if cause := known.Error(); cause != last {
			e.log.LogAttrs(context.Background(), slog.LevelError, "request failed",
				slog.String("request_id", requestID), slog.String("code", string(known.Code)),
				slog.String("path", fmt.Sprintf("%.200s", err.Path)), slog.String("error", cause))
			last = cause
		}
	}
}
