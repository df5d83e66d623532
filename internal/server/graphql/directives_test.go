package graphql

import (
	"cmp"
	"os"
	"regexp"
	"strings"
	"testing"

	gqlgen "github.com/99designs/gqlgen/graphql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"daymark/checkin/fault"
	"daymark/graph"
	"daymark/internal/auth"
)

// schemaWith loads types that may use the real directives.
func schemaWith(t *testing.T, types string) *ast.Schema {
	directives, err := os.ReadFile("../../../graph/directives.graphql")
	require.NoError(t, err)
	return gqlparser.MustLoadSchema(&ast.Source{Input: string(directives) + "enum Role { ADMIN USER }" + types})
}

func TestASchemaThatLacksADirectiveIsRefused(t *testing.T) {
	err := checkSchema(schemaWith(t, `
		type Query { open: Int, paged(first: Int): Page @roles(allow: [USER]) }
		type Mutation { unpaged: Page @roles(allow: [USER]) }
		type Page { nodes: [Int] @length(of: "first"), tags: [Int] }`))

	require.ErrorContains(t, err, "Query.open needs @roles")
	require.ErrorContains(t, err, "Page.tags is a list, and needs @length")
	require.ErrorContains(t, err, "Page.nodes takes its length from first, but can be reached without")
}

func TestASchemaThatTheChecksCannotJudgeIsRefused(t *testing.T) {
	const roots = `type Query { a: Int @roles(allow: [USER]) } type Mutation { a: Int @roles(allow: [USER]) } `
	require.NoError(t, checkSchema(schemaWith(t, roots)))
	for types, want := range map[string]string{
		`union Either = Query | Mutation`:                   "Either is a union or an interface",
		`interface Node { id: ID }`:                         "Node is a union or an interface",
		`type Subscription { a: Int }`:                      "Subscription holds subscriptions",
		`extend type Query @opens(to: USER, fields: ["b"])`: "Query has no field b",
	} {
		assert.ErrorContains(t, checkSchema(schemaWith(t, roots+types)), want)
	}
}

// Code cannot reach Redis without a context, and gqlgen's shows which fields are given one.
func TestEveryFieldThatCanAskRedisHasACost(t *testing.T) {
	generated, err := os.ReadFile("../../../graph/exec.gen.go")
	require.NoError(t, err)
	takesContext := regexp.MustCompile(`(?s)^_([A-Z]\w*)_(\w+)\(.*return (?:obj|ec\.Resolvers\.\w+\(\))\.\w+\(ctx\b`)
	types := graph.NewExecutableSchema(graph.Config{}).Schema().Types

	var checked []string
	for method := range strings.SplitSeq(string(generated), "func (ec *executionContext) ") {
		if found := takesContext.FindStringSubmatch(method); found != nil {
			parent, name := types[found[1]], found[1]+"."+found[2]
			assert.NotNil(t, cmp.Or(parent.Fields.ForName(found[2]).Directives.ForName("cost"), parent.Directives.ForName("cost")), "%s needs @cost", name)
			checked = append(checked, name)
		}
	}
	assert.Subset(t, checked, []string{"Program.catchUp", "User.history"}, "the pattern no longer fits gqlgen's code")
}

func TestRolesHoldWhereverAThingIsWritten(t *testing.T) {
	schema := schemaWith(t, `
		type Query {
			self(n: Int! = 1 @roles(allow: [ADMIN]), list: [In!]): Query @roles(allow: [USER])
			secret: Int @roles(allow: [ADMIN])
		}
		input In { open: Int, closed: Int @roles(allow: [ADMIN]), inner: [In!] }`)
	const withList = `query($v: [In!]) { self(list: $v) { __typename } }`
	for _, c := range []struct {
		query, variables string
		want             fault.Code
	}{
		{`{ self { self { a: secret } } }`, `{}`, fault.Forbidden},
		{`{ self { __typename } self { ...f } } fragment f on Query { secret }`, `{}`, fault.Forbidden},
		{`{ self { secret @skip(if: true) } }`, `{}`, ""},
		{`{ self(n: 2) { __typename } }`, `{}`, fault.Forbidden},
		{`query($v: Int!) { self(n: $v) { __typename } }`, `{"v": 1}`, ""},
		{`query($v: Int! = 2) { self(n: $v) { __typename } }`, `{}`, fault.Forbidden},
		{`{ self(list: {inner: [{open: 1}, {closed: null}]}) { __typename } }`, `{}`, fault.Forbidden},
		{`query($v: Int) { self(list: {closed: $v}) { __typename } }`, `{}`, ""},
		{withList, `{"v": [{"open": 1}]}`, ""},
		{withList, `{"v": {"closed": 1}}`, fault.Forbidden},
		{withList, `{"v": [{"inner": {"closed": 1}}]}`, fault.Forbidden},
	} {
		request := &request{Query: c.query}
		require.NoError(t, decodeJSON("variables", []byte(c.variables), &request.Variables))
		operation, refusal := newDocuments(schema).operation(c.query, "")
		require.Nil(t, refusal, c.query)
		variables, err := operation.readVariables(schema, request.Variables)
		require.NoError(t, err)
		execution := &gqlgen.OperationContext{Doc: operation.document, Operation: operation.OperationDefinition, Variables: variables}

		_, err = permit(auth.With(t.Context(), auth.Caller{Role: auth.RoleUser}), schema, execution,
			gqlgen.CollectFields(execution, operation.SelectionSet, []string{"Query"}))

		assert.Equal(t, c.want, fault.CodeOf(err), "%s with %s", c.query, c.variables)
	}
}
