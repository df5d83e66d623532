package auth

import (
	"context"

	"daymark/store/access"
)

// Role is the schema's Role.
type Role = access.Role

// The roles.
const (
	RoleAdmin   = access.Admin
	RoleServer  = access.Server
	RoleAnalyst = access.Analyst
	RoleScanner = access.Scanner
	RoleDisplay = access.Display
	RoleUser    = access.User
)

// IsDevice reports whether the caller may use only what the schema's @opens lists.
func (c Caller) IsDevice() bool { return c.Role == RoleScanner || c.Role == RoleDisplay }

// RequireOverview refuses a caller who may not read everything about every program.
func RequireOverview(ctx context.Context, what string) error {
	if err := Require(ctx, what, RoleAdmin, RoleServer, RoleAnalyst); err != nil {
		return err
	}
	return From(ctx).RequireEveryProgram(what)
}
