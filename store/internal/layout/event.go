package layout

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// storedEvent is an entry of a partition's stream. Redis keeps several for each
// active user, so it holds nothing that can be derived. It is written packed, and
// a stream may still hold the JSON of layout 1.
type storedEvent struct {
	Type        checkin.EventType      `json:"t"`
	At          int64                  `json:"a"`
	UserID      string                 `json:"u"`
	Occasion    string                 `json:"o,omitempty"`
	Date        *days.Day              `json:"d,omitempty"`
	Streak      *int                   `json:"s,omitempty"`
	Gift        *string                `json:"g,omitempty"`
	Reward      *checkin.Reward        `json:"r,omitempty"`
	PointsAfter *int                   `json:"p,omitempty"`
	Reason      *checkin.BalanceReason `json:"w,omitempty"`
	Note        *string                `json:"n,omitempty"`

	// extras holds the fields that eventExtras lists.
	extras checkin.Event
}

// EncodeEvent returns an event's stored form. write names the write that made it.
func EncodeEvent(e checkin.Event, userID, write string) ([]byte, error) {
	stored := storedEvent{
		Type: e.Type, At: e.At.UnixMilli(), UserID: userID, Occasion: e.Occasion,
		Date: e.Date, Streak: e.Streak, Gift: e.Gift, Reward: e.Reward,
		PointsAfter: e.PointsAfter, Reason: e.Reason, Note: e.Note, extras: e,
	}
	switch {
	case e.Date != nil && e.Occasion == e.Date.String():
		stored.Occasion = ""
	case e.Date == nil && e.Occasion == "":
		// An idempotency key is free again after 24 hours, which is on another date.
		stored.Occasion = write + e.At.Format(time.DateOnly)
	}
	return stored.pack()
}

// DecodeEvent reads an event of one generation of a program.
func DecodeEvent(text, programID, generation string) (checkin.Event, error) {
	return decodeEvent(text, programID, generation, "")
}

// decodeEvent takes the user's id for an event that is stored without it.
func decodeEvent(text, programID, generation, userID string) (checkin.Event, error) {
	var e storedEvent
	var err error
	if strings.HasPrefix(text, "{") {
		err = json.Unmarshal([]byte(text), &e)
	} else {
		err = e.unpack([]byte(text))
	}
	if err != nil {
		return checkin.Event{}, fmt.Errorf("an event is damaged: %w", err)
	}
	e.UserID = cmp.Or(e.UserID, userID)
	var date string
	if e.Date != nil {
		date = e.Date.String()
	}
	event := e.extras
	event.ID = "evt_" + Digest(generation, e.UserID, string(e.Type), cmp.Or(e.Occasion, date))
	event.Program, event.Type, event.At, event.UserID = programID, e.Type, time.UnixMilli(e.At).UTC(), e.UserID
	event.Date, event.Streak, event.Gift, event.Reward = e.Date, e.Streak, e.Gift, e.Reward
	event.PointsAfter, event.Reason, event.Note = e.PointsAfter, e.Reason, e.Note
	return event, nil
}

// Digest names a list of texts that hold no control character.
func Digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return base64.RawURLEncoding.EncodeToString(sum[:18])
}
