package graphql

import (
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"pgregory.net/rapid"

	"daymark/graph"
)

// Every run draws the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }

var schema = graph.NewExecutableSchema(graph.Config{}).Schema()

func TestMergingAgreesWithTheValidatorsOwnRule(t *testing.T) {
	schema := gqlparser.MustLoadSchema(&ast.Source{Input: `
		input In { x: Int, y: [Int] }
		type Query { a(n: Int, in: In): Query, b: Query, leaf: Int }`})
	fields := rapid.SampledFrom([]string{
		"a", "a", "b", "b", "a: b", "c: a", "c: b", "...", "... on Query", "a(n: 1)", "a(n: 2)",
		"d: a(n: 1, in: {x: 1, y: [1, 2]})", "d: a(in: {y: [1, 2], x: 1}, n: 1)", "d: a(n: 1, in: {x: 1, y: [2, 1]})",
		"e: a(in: {x: null})", "e: a(in: {y: null})",
	})
	var selections func(t *rapid.T, depth int, leaf string) string
	selections = func(t *rapid.T, depth int, leaf string) string {
		if depth == 0 {
			return "{ " + leaf + " }"
		}
		var parts []string
		for _, field := range rapid.SliceOfN(fields, 1, 3).Draw(t, "fields") {
			parts = append(parts, field+selections(t, rapid.IntRange(0, depth-1).Draw(t, "depth"), leaf))
		}
		return "{ " + strings.Join(parts, " ") + " }"
	}

	rapid.Check(t, func(t *rapid.T) {
		query := selections(t, 3, "...f") + " fragment f on Query " + selections(t, 1, "leaf")

		_, want := gqlparser.LoadQueryWithRules(schema, query, nil)
		_, refusal := newDocuments(schema).parse(query)

		require.Equal(t, len(want) > 0, refusal != nil, "%s\n%v", query, want)
	})
}
