// Package importer brings history in from logs, streak tables and day bitmaps,
// and writes it out again as a log.
package importer

import (
	"context"
	"fmt"

	"daymark/checkin"
)

// Source is history that can be read more than once: to check it, and then
// to write it.
type Source interface {
	// Each yields every user once, and stops at the first error.
	Each(ctx context.Context, yield func(User) error) error
}

// User is what a Source holds about one user.
type User struct {
	ID string
	// Past holds the entries that are good in any zone.
	Past checkin.Past
	// Borderline holds the rest, which depend on when the user's days end.
	Borderline []Borderline
}

// Borderline is an entry that is in the future in some zones, and the row to blame if it is refused.
type Borderline struct {
	Entry checkin.Entry
	Row   BadRow
}

// BadRow is a row of a file, or a bit of a key, that cannot be imported.
type BadRow struct {
	// Line is 0 for a key, whose name is the Value.
	Line int
	// Column is empty when no one value is to blame.
	Column, Value string
	// Reason goes on from the value: "is in the future".
	Reason string
}

func (b BadRow) String() string {
	switch {
	case b.Line == 0:
		return fmt.Sprintf("key %.140q %s", b.Value, b.Reason)
	case b.Column == "":
		return fmt.Sprintf("line %d: %.140q %s", b.Line, b.Value, b.Reason)
	default:
		return fmt.Sprintf("line %d, column %s: %.140q %s", b.Line, b.Column, b.Value, b.Reason)
	}
}
