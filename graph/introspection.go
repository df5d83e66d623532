package graph

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"
)

func init() {
	// These are the server's own business, and a client's tools may know other
	// directives by the same names.
	for _, name := range []string{"roles", "opens", "anyProgram", "cost", "length"} {
		delete(parsedSchema.Directives, name)
	}

	// gqlparser lets @deprecated stand on a directive, which only a draft of GraphQL
	// allows. Clients such as graphql-js 16 fail on a schema that says so.
	deprecated := parsedSchema.Directives["deprecated"]
	deprecated.Locations = slices.DeleteFunc(deprecated.Locations, func(location ast.DirectiveLocation) bool {
		return location == "DIRECTIVE_DEFINITION"
	})
}
