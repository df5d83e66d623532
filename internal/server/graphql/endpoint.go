// Package graphql answers GraphQL over HTTP. It decides whether a request may
// run: who sent it, how often, and how much it asks for.
package graphql

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"time"

	gqlgen "github.com/99designs/gqlgen/graphql"
	"github.com/prometheus/client_golang/prometheus"

	"daymark/checkin/fault"
	"daymark/internal/auth"
)

// Endpoint is /graphql. It stands in for gqlgen's handler, which fails six of
// the GraphQL over HTTP audits, and for its executor, which has no place to
// measure a query between parsing and validating it.
type Endpoint struct {
	schema    gqlgen.ExecutableSchema
	callers   *auth.Authenticator
	users     *userLimits
	documents *documents
	metrics   *metrics
	log       *slog.Logger
}

// Config is what an Endpoint works with.
type Config struct {
	Schema  gqlgen.ExecutableSchema
	Callers *auth.Authenticator
	// UserRate is how many requests a second each user may make. 0 is no limit.
	UserRate float64
	Metrics  *prometheus.Registry
	Log      *slog.Logger
}

// NewEndpoint fails if the schema lacks a directive that the limits depend on, or has a kind of type that they cannot judge.
func NewEndpoint(cfg Config) (*Endpoint, error) {
	schema := cfg.Schema.Schema()
	if err := checkSchema(schema); err != nil {
		return nil, fmt.Errorf("the schema cannot be served: %w", err)
	}
	return &Endpoint{
		schema:    cfg.Schema,
		callers:   cfg.Callers,
		users:     newUserLimits(cfg.UserRate),
		documents: newDocuments(schema),
		metrics:   newMetrics(cfg.Metrics, schema),
		log:       cfg.Log,
	}, nil
}

func (e *Endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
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
func (e *Endpoint) answer(w http.ResponseWriter, r *http.Request) (answer *response) {
	defer func() {
		if value := recover(); value != nil {
			answer = refuseRequest(http.StatusInternalServerError, recovered(r.Context(), value))
		}
	}()

	caller, err := e.callers.Identify(r.Context(), r.Header.Get("Authorization"))
	if err != nil {
		return refuseRequest(StatusOfStranger(err), err)
	}
	limit := e.users.of(caller)
	if refusal := limit.admit(time.Now()); refusal != nil {
		return refusal
	}
	received, refusal := receive(w, r)
	if refusal != nil {
		return refusal
	}
	x := &exchange{Endpoint: e, w: w, method: r.Method, limit: limit}
	return x.do(auth.With(r.Context(), caller), len(received) > heavyBytes, func(ctx context.Context) *response {
		return x.read(ctx, received)
	})
}

// StatusOfStranger returns the status for a caller who could not be identified. Only
// a wrong key gets 401, since a page then forgets its key.
func StatusOfStranger(err error) int {
	if fault.CodeOf(err) == fault.Unauthenticated {
		return http.StatusUnauthorized
	}
	return http.StatusServiceUnavailable
}
