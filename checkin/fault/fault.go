// Package fault holds the errors that a caller may see. Any other error is
// internal: it is logged, and shown without its cause.
package fault

import (
	"errors"
	"fmt"
)

// Code is the value of a GraphQL error's extensions.code.
type Code string

// The codes are part of the public API.
const (
	BadUserInput        Code = "BAD_USER_INPUT"
	NotFound            Code = "NOT_FOUND"
	Unauthenticated     Code = "UNAUTHENTICATED"
	Forbidden           Code = "FORBIDDEN"
	RateLimited         Code = "RATE_LIMITED"
	CursorExpired       Code = "CURSOR_EXPIRED"
	IdempotencyConflict Code = "IDEMPOTENCY_CONFLICT"
	Conflict            Code = "CONFLICT"
	Unavailable         Code = "UNAVAILABLE"
	Internal            Code = "INTERNAL"
)

// Codes lists every code.
var Codes = []Code{
	BadUserInput, NotFound, Unauthenticated, Forbidden, RateLimited, CursorExpired, IdempotencyConflict, Conflict, Unavailable, Internal,
}

// Error is a failure with a message that is safe to show. Its Cause is for
// operators only.
type Error struct {
	Code    Code
	Message string
	Cause   error
}

func (e *Error) Error() string {
	if e.Cause == nil {
		return e.Message
	}
	return e.Message + ": " + e.Cause.Error()
}

func (e *Error) Unwrap() error { return e.Cause }

// New returns an error with a formatted message.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid returns a BadUserInput error whose message starts with the name of
// the argument at fault.
func Invalid(argument, format string, args ...any) error {
	return New(BadUserInput, "%s: %s", argument, fmt.Sprintf(format, args...))
}

// Between refuses an argument outside low to high, both included.
func Between(argument string, value, low, high int) error {
	if value < low || value > high {
		return Invalid(argument, "must be from %d to %d, not %d", low, high, value)
	}
	return nil
}

// CodeOf returns err's code: Internal for a foreign error, and "" for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return Internal
}
