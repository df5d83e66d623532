package layout

import (
	"strings"

	"daymark/checkin"
)

// EncodeHistoryEntry returns an event as its user's history holds it. An event's
// id is made from the generation, so the entry names it, and keeps its id when it
// is restored into another.
func EncodeHistoryEntry(e checkin.Event, generation, write string) (string, error) {
	event, err := EncodeEvent(e, "", write)
	return generation + ":" + string(event), err
}

// DecodeHistoryEntry reads an entry of a user's history.
func DecodeHistoryEntry(entry, programID, userID string) (checkin.Event, error) {
	generation, event, _ := strings.Cut(entry, ":")
	return decodeEvent(event, programID, generation, userID)
}
