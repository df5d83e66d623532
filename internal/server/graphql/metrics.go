package graphql

import (
	"slices"
	"time"

	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"daymark/checkin/fault"
)

// noField labels a request that was refused before its fields were known.
const noField = "none"

// metrics labels by the schema's names alone, never by an alias or another
// name that a client chose.
type metrics struct {
	fields map[string]fieldMetrics
	errors *prometheus.CounterVec
}

type fieldMetrics struct {
	requests prometheus.Counter
	duration prometheus.Observer
}

func newMetrics(registry *prometheus.Registry, schema *ast.Schema) *metrics {
	register := promauto.With(registry)
	requests := register.NewCounterVec(prometheus.CounterOpts{
		Name: "daymark_requests_total",
		Help: "GraphQL requests, once for each root field that they name.",
	}, []string{"field"})
	duration := register.NewHistogramVec(prometheus.HistogramOpts{
		Name:    "daymark_request_duration_seconds",
		Help:    "Time to answer a GraphQL request, for each root field that it names.",
		Buckets: []float64{.0005, .001, .0025, .005, .01, .025, .05, .1, .25, 1, 5, 30},
	}, []string{"field"})
	m := &metrics{
		fields: map[string]fieldMetrics{},
		errors: register.NewCounterVec(prometheus.CounterOpts{
			Name: "daymark_request_errors_total",
			Help: "Errors in GraphQL answers, by root field and code.",
		}, []string{"field", "code"}),
	}

	names := []string{noField, "__typename"}
	for _, field := range slices.Concat(schema.Query.Fields, schema.Mutation.Fields) {
		names = append(names, field.Name)
	}
	for _, name := range names {
		m.fields[name] = fieldMetrics{requests.WithLabelValues(name), duration.WithLabelValues(name)}
		// Prometheus sees no increase in a series that first appears at 1.
		for _, code := range fault.Codes {
			m.errors.WithLabelValues(name, string(code))
		}
	}
	for _, code := range []string{errcode.ParseFailed, errcode.ValidationFailed, persistedQueryNotFound} {
		m.errors.WithLabelValues(noField, code)
	}
	return m
}

func (m *metrics) observe(answer *response, took time.Duration) {
	names := answer.fieldNames()
	for _, name := range names {
		m.fields[name].requests.Inc()
		m.fields[name].duration.Observe(took.Seconds())
	}
	for _, err := range answer.errors {
		code, _ := err.Extensions["code"].(string)
		for _, name := range answer.blamed(err, names) {
			m.errors.WithLabelValues(name, code).Inc()
		}
	}
}

func (a *response) fieldNames() []string {
	if len(a.fields) == 0 {
		return []string{noField}
	}
	var names []string
	for _, field := range a.fields {
		if !slices.Contains(names, field.Name) {
			names = append(names, field.Name)
		}
	}
	return names
}

// blamed returns the root field that err came from, or all if it stopped them all.
func (a *response) blamed(err *gqlerror.Error, all []string) []string {
	for _, field := range a.fields {
		if len(err.Path) > 0 && err.Path[0] == ast.PathName(field.Alias) {
			return []string{field.Name}
		}
	}
	return all
}
