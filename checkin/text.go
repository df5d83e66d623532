package checkin

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"daymark/checkin/fault"
)

const (
	maxIDBytes    = 128
	maxNameLength = 64
	maxNoteLength = 200
)

// CheckID refuses a user id or an idempotency key that is not 1 to 128 bytes
// of text without control characters.
func CheckID(argument, id string) error {
	if len(id) == 0 || len(id) > maxIDBytes {
		return fault.Invalid(argument, "must have 1 to %d bytes, not %d", maxIDBytes, len(id))
	}
	return checkText(argument, id, 1, maxIDBytes)
}

// CheckName refuses a name that is not one line of 1 to 64 characters.
func CheckName(argument, name string) error { return checkText(argument, name, 1, maxNameLength) }

// CheckNote refuses a note that is not one line of at most 200 characters.
func CheckNote(note *string) error { return checkOptionalText("note", note, maxNoteLength) }

func checkOptionalText(argument string, text *string, longest int) error {
	if text == nil {
		return nil
	}
	return checkText(argument, *text, 0, longest)
}

func checkText(argument, text string, shortest, longest int) error {
	if length := utf8.RuneCountInString(text); length < shortest || length > longest {
		return fault.Invalid(argument, "must have %d to %d characters, not %d", shortest, longest, length)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return fault.Invalid(argument, "must be UTF-8 text without control characters")
	}
	return nil
}
