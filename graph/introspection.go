package graph

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

// gqlparser lets @deprecated stand on a directive, which only a draft of GraphQL
// allows. Clients such as graphql-js 16 fail on a schema that says so.
func init() {
	deprecated := parsedSchema.Directives["deprecated"]
	deprecated.Locations = slices.DeleteFunc(deprecated.Locations, func(location ast.DirectiveLocation) bool {
		return location == "DIRECTIVE_DEFINITION"
	})
}
