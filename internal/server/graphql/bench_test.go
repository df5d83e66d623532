package graphql

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	"daymark/graph"
	"daymark/internal/auth"
)

// BenchmarkTypename is what the server adds to every request.
func BenchmarkTypename(b *testing.B) {
	log := slog.New(slog.DiscardHandler)
	callers, err := auth.New(b.Context(), auth.Config{NoAuth: true}, nil, log)
	require.NoError(b, err)
	endpoint, err := NewEndpoint(Config{Schema: graph.NewExecutableSchema(graph.Config{}), Callers: callers, Metrics: prometheus.NewRegistry(), Log: log})
	require.NoError(b, err)
	for b.Loop() {
		request, _ := http.NewRequest(http.MethodPost, "/graphql", strings.NewReader(`{"query":"{__typename}"}`))
		request.Header.Set("Content-Type", "application/json")
		endpoint.ServeHTTP(httptest.NewRecorder(), request)
	}
}

// BenchmarkParse times an uncached query, and the worst that fit the limits on text.
func BenchmarkParse(b *testing.B) {
	repeat := func(times int, format string) (text string) {
		for i := range times {
			text += fmt.Sprintf(format+" ", i, i+1)
		}
		return text
	}
	deepValue := strings.Repeat("{and:[", 30) + strings.Repeat("$s ", 5000) + strings.Repeat("]}", 30)
	for name, query := range map[string]string{
		"check-in":  `mutation { checkIn(input: {userId: "ann"}) { status reward { points } user { streak { current } } } }`,
		"repeats":   "{" + strings.Repeat("...{", 60) + strings.Repeat("dailyCount ", 1900) + strings.Repeat("}", 61),
		"fragments": "{" + repeat(990, "...f%[1]d") + "}" + repeat(990, "fragment f%[1]d on Query {dailyCount}"),
		"chained values": "query($s: SegmentInput!) {...f0}" + repeat(55, "fragment f%[1]d on Query {...f%[2]d}") +
			"fragment f55 on Query {analytics {segment(where:" + deepValue + ") {count}}}",
		"variables": "query(" + repeat(2000, "$v%[1]d:ID!") + ") {leaderboard {among(userIds: [" + repeat(2000, "$v%[1]d") + "]) {rank}}}",
		"long name": "query($v:" + strings.Repeat("a", 130_000) + ") {dailyCount(date: $v)}",
	} {
		b.Run(name, func(b *testing.B) {
			documents := newDocuments(schema)
			for b.Loop() {
				documents.parse(query)
			}
		})
	}
}
