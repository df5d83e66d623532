package layout

import (
	"strconv"

	"daymark/checkin"
)

// Column is a short text for each user, kept by number in a hash for each block.
type Column string

const (
	// IDColumn leads from a number to the user's id.
	IDColumn Column = "ids"
	// PointsColumn holds each balance that is not 0, so that they can be summed without
	// reading the records. A running sum would be smaller, but could not be checked
	// while writes go on.
	PointsColumn Column = "points"
)

// Columns lists every column.
var Columns = []Column{IDColumn, PointsColumn}

// Name is what a message calls the column.
func (c Column) Name() string {
	if c == IDColumn {
		return "the id map"
	}
	return "the column of " + string(c)
}

// Cell is a user's value in a column.
type Cell struct {
	Column Column
	Value  string
}

// cellsOf lists a record's cells.
func cellsOf(userID string, r *checkin.Record) []Cell {
	if r.Points == 0 {
		return []Cell{{IDColumn, userID}}
	}
	return []Cell{{IDColumn, userID}, {PointsColumn, strconv.Itoa(r.Points)}}
}
