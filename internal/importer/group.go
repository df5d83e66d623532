package importer

import (
	"fmt"
	"time"

	"daymark/internal/checkin"
)

// fileUser is all that a file says about one user.
type fileUser struct {
	id string
	// past lacks its entries, which are in safe and doubtful.
	past     checkin.Past
	pastLine int
	safe     []packedEntry
	doubtful []doubtfulRow
}

// fileRow is a row of which all but the time has been checked.
type fileRow struct {
	userID, time string
	line         int
	entry        packedEntry
	// past is nil for a row that says nothing more about its user.
	past *checkin.Past
}

// packedEntry is a checkin.Entry in 16 bytes, since a file has millions.
type packedEntry struct {
	millis     int64
	daysBefore uint16
	form       checkin.Form
	// state is an index in states.
	state uint8
}

var states = []checkin.DayState{checkin.StateCheckedIn, checkin.StateMadeUp, checkin.StateFrozen}

func (e packedEntry) unpack() checkin.Entry {
	return checkin.Entry{At: time.UnixMilli(e.millis).UTC(), Form: e.form, State: states[e.state], DaysBefore: int(e.daysBefore)}
}

// doubtfulRow keeps its text in case it turns out to be in the user's future.
type doubtfulRow struct {
	entry packedEntry
	line  int
	time  string
}

// take keeps what a row says about the user beside their days.
func (u *fileUser) take(row fileRow) *BadRow {
	switch {
	case row.past == nil:
	case u.pastLine == 0:
		u.past, u.pastLine = *row.past, row.line
	case row.past.TimeZone != u.past.TimeZone || row.past.Points != u.past.Points:
		return &BadRow{Line: row.line, Value: u.id, Reason: fmt.Sprintf("has another time zone or other points in line %d", u.pastLine)}
	}
	return nil
}

func (u *fileUser) unpack(timeColumn string) User {
	user := User{ID: u.id, Past: u.past}
	user.Past.Entries = make([]checkin.Entry, len(u.safe), len(u.safe)+len(u.doubtful))
	for i, entry := range u.safe {
		user.Past.Entries[i] = entry.unpack()
	}
	for _, row := range u.doubtful {
		user.Doubts = append(user.Doubts, Doubt{row.entry.unpack(), BadRow{Line: row.line, Column: timeColumn, Value: row.time}})
	}
	return user
}
