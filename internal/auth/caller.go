// Package auth says who is calling, and what they may do.
package auth

import (
	"context"
	"slices"

	"daymark/checkin/fault"
)

// Caller is whoever sent a request. The zero value may do nothing.
type Caller struct {
	Role Role
	// UserID is set for a user's token.
	UserID *string
	// Name is set for a key or a person.
	Name *string
	// Programs is nil for every program.
	Programs []string
	// Person is set for someone who has signed in, and FromFlag for a key that is not stored.
	Person, FromFlag bool
}

// Sees reports whether a program is one of the caller's.
func (c Caller) Sees(program string) bool {
	return c.Programs == nil || slices.Contains(c.Programs, program)
}

// RequireEveryProgram refuses a caller who is limited to some programs.
func (c Caller) RequireEveryProgram(what string) error {
	if c.Programs != nil {
		return fault.New(fault.Forbidden, "%s needs access to every program", what)
	}
	return nil
}

type callerKey struct{}

// With returns a context that carries the caller.
func With(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// From returns the caller of the request that ctx belongs to.
func From(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// UserID returns the user to act for, in a field that a user's token may use
// for its own id only.
func UserID(ctx context.Context, given *string) (string, error) {
	if own := From(ctx).UserID; own != nil && given != nil && *given != *own {
		return "", fault.New(fault.Forbidden, "userId: a user's token is good for its own id only")
	}
	return AnyUserID(ctx, given)
}

// AnyUserID returns the user to look up, in a field that is open for any id.
func AnyUserID(ctx context.Context, given *string) (string, error) {
	if given != nil {
		return *given, nil
	}
	if own := From(ctx).UserID; own != nil {
		return *own, nil
	}
	return "", fault.Invalid("userId", "is required, unless the request carries a user's token")
}

// Require refuses a caller who has none of the roles. what names the thing
// that they asked for.
func Require(ctx context.Context, what string, roles ...Role) error {
	if role := From(ctx).Role; !slices.Contains(roles, role) {
		return fault.New(fault.Forbidden, "%s is not open to the %s role", what, role)
	}
	return nil
}
