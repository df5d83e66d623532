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

// Reason is the value of a GraphQL error's extensions.reason. It says what is wrong
// with extensions.field, so that no client has to read the message.
type Reason string

// The reasons are part of the public API.
const (
	// NotValid stands for every reason that has no name of its own.
	NotValid   Reason = "NOT_VALID"
	OutOfRange Reason = "OUT_OF_RANGE"
	TooMany    Reason = "TOO_MANY"
	Repeated   Reason = "REPEATED"
	// Fixed is for a setting that can no longer change.
	Fixed       Reason = "FIXED"
	UnknownZone Reason = "UNKNOWN_ZONE"
	// TooCostly is for a request that asks for more than one may.
	TooCostly Reason = "TOO_COSTLY"
)

// Error is a failure with a message that is safe to show. Its Cause is for
// operators only.
type Error struct {
	Code    Code
	Message string
	Cause   error
	// Field and Reason are set if one argument or input field is at fault.
	Field  string
	Reason Reason
	// Losses is set if the call would delete users' data, and was not forced.
	Losses []Loss
}

// Loss is an entry of a GraphQL error's extensions.losses: something that a call would delete.
type Loss struct {
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	// Text says it in words, for the message.
	Text string `json:"-"`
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
	return NotValid.At(argument, format, args...)
}

// At is Invalid with this reason.
func (r Reason) At(argument, format string, args ...any) error {
	return &Error{Code: BadUserInput, Message: argument + ": " + fmt.Sprintf(format, args...), Field: argument, Reason: r}
}

// Between refuses an argument outside low to high, both included.
func Between(argument string, value, low, high int) error {
	if value < low || value > high {
		return OutOfRange.At(argument, "must be from %d to %d, not %d", low, high, value)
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
