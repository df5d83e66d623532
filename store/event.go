package store

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"daymark/internal/checkin"
)

// storedEvent is an entry of a partition's stream. Redis keeps several for each
// active user, so it is terse, and holds nothing that can be derived.
type storedEvent struct {
	Type     checkin.EventType `json:"t"`
	At       int64             `json:"a"`
	UserID   string            `json:"u"`
	Occasion string            `json:"o,omitempty"`
	Date     *checkin.Day      `json:"d,omitempty"`
	Streak   *int              `json:"s,omitempty"`
	Gift     *string           `json:"g,omitempty"`
	Reward   *checkin.Reward   `json:"r,omitempty"`
}

func encodeEvent(e checkin.Event, userID string, receipt receipt) ([]byte, error) {
	stored := storedEvent{e.Type, e.At.UnixMilli(), userID, e.Occasion, e.Date, e.Streak, e.Gift, e.Reward}
	switch {
	case e.Date != nil:
		stored.Occasion = "" // It is the date.
	case e.Occasion == "":
		// An idempotency key is free again after 24 hours, which is on another date.
		stored.Occasion = cmp.Or(receipt.token, receipt.name) + e.At.Format(time.DateOnly)
	}
	return json.Marshal(stored)
}

func (p *Program) decodeEvent(text string) (checkin.Event, error) {
	var e storedEvent
	if err := json.Unmarshal([]byte(text), &e); err != nil {
		return checkin.Event{}, fmt.Errorf("an event is damaged: %w", err)
	}
	var date string
	if e.Date != nil {
		date = e.Date.String()
	}
	return checkin.Event{
		ID:      "evt_" + digest(p.definition.Generation, e.UserID, string(e.Type), cmp.Or(e.Occasion, date)),
		Program: p.ID, Type: e.Type, At: time.UnixMilli(e.At).UTC(), UserID: e.UserID,
		Date: e.Date, Streak: e.Streak, Gift: e.Gift, Reward: e.Reward,
	}, nil
}
