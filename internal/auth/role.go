package auth

import "context"

// Role is the schema's Role.
type Role string

// The roles.
const (
	RoleAdmin   Role = "ADMIN"
	RoleServer  Role = "SERVER"
	RoleAnalyst Role = "ANALYST"
	RoleUser    Role = "USER"
)

var (
	everyone      = []Role{RoleAdmin, RoleServer, RoleAnalyst, RoleUser}
	everyKey      = []Role{RoleAdmin, RoleServer, RoleAnalyst}
	backendOrUser = []Role{RoleAdmin, RoleServer, RoleUser}
	backend       = []Role{RoleAdmin, RoleServer}
	adminOnly     = []Role{RoleAdmin}
)

// rootFields says who may call each root field. One that is missing here is
// closed to all. Resolvers hold a user to their own id with UserID.
var rootFields = map[string]map[string][]Role{
	"Query": {
		"__typename":  everyone,
		"__schema":    everyone,
		"__type":      everyone,
		"viewer":      everyone,
		"user":        everyone,
		"streak":      everyone,
		"calendar":    everyone,
		"dailyCount":  everyone,
		"leaderboard": everyone,
		"program":     everyone,
		"programs":    everyKey,
		"analytics":   everyKey,
		"events":      everyKey,
	},
	"Mutation": {
		"__typename":    everyone,
		"checkIn":       backendOrUser,
		"makeUp":        backendOrUser,
		"claim":         backendOrUser,
		"buyFreeze":     backendOrUser,
		"updateUser":    backendOrUser,
		"adjustBalance": backend,
		"eraseUser":     backend,
		"saveProgram":   adminOnly,
		"deleteProgram": adminOnly,
		"setClock":      adminOnly,
	},
}

// RequireField refuses a caller who may not use a field of Query or Mutation.
func RequireField(ctx context.Context, rootType, field string) error {
	return Require(ctx, field, rootFields[rootType][field]...)
}

// RequireKey refuses a caller who holds a user's token instead of a key.
func RequireKey(ctx context.Context, what string) error {
	return Require(ctx, what, everyKey...)
}
