package layout

import (
	"strings"

	"daymark/checkin"
)

// EncodeHistoryEntry returns an event as its user's history holds it. An event's
// id is made from its program's lineage, so the entry names it, and keeps its id
// when it is restored into another.
func EncodeHistoryEntry(e checkin.Event, lineage, write string) (string, error) {
	event, err := EncodeEvent(e, "", write)
	return lineage + ":" + string(event), err
}

// DecodeHistoryEntry reads an entry of a user's history.
func DecodeHistoryEntry(entry, programID, userID string) (checkin.Event, error) {
	lineage, event, _ := strings.Cut(entry, ":")
	return decodeEvent(event, programID, lineage, userID)
}
