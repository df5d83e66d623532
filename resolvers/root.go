// Package resolvers answers the schema's fields. Each one finds out who is
// calling and makes one call to the store; the server has checked their role.
package resolvers

import (
	"github.com/99designs/gqlgen/graphql"

	"daymark/graph"
	"daymark/store"
	"daymark/store/access"
	"daymark/store/analytics"
	"daymark/store/boards"
)

// NewSchema returns the API over a store.
func NewSchema(s *store.Store, staff *access.Directory) graphql.ExecutableSchema {
	resolvers := root{store: s, access: staff, boards: boards.NewReader(s), analytics: analytics.NewReader(s)}
	return attributed{budgeted{graph.NewExecutableSchema(graph.Config{Resolvers: resolvers})}}
}

type (
	root struct {
		store     *store.Store
		access    *access.Directory
		boards    *boards.Reader
		analytics *analytics.Reader
	}
	query    root
	mutation root
	program  root
)

func (r root) Query() graph.QueryResolver           { return query(r) }
func (r root) Mutation() graph.MutationResolver     { return mutation(r) }
func (r root) Program() graph.ProgramResolver       { return program(r) }
func (r root) User() graph.UserResolver             { return user(r) }
func (root) Leaderboard() graph.LeaderboardResolver { return leaderboard{} }
func (root) Event() graph.EventResolver             { return event{} }
func (root) Analytics() graph.AnalyticsResolver     { return figures{} }
