package checkin

import (
	"encoding/json"
	"time"

	"daymark/checkin/days"
)

// EventType says what an Event reports.
type EventType string

// The types of event.
const (
	EventCheckedIn       EventType = "CHECKED_IN"
	EventMadeUp          EventType = "MADE_UP"
	EventClaimed         EventType = "CLAIMED"
	EventBalanceAdjusted EventType = "BALANCE_ADJUSTED"
	EventStreakLost      EventType = "STREAK_LOST"
	EventUserErased      EventType = "USER_ERASED"
	EventExcused         EventType = "EXCUSED"
	EventDayUndone       EventType = "DAY_UNDONE"
	EventStreakAtRisk    EventType = "STREAK_AT_RISK"
	EventPlaced          EventType = "PLACED"
)

// Event reports one change to a user. Its JSON is a webhook's body. The rules
// leave ID, Program and UserID to the store.
type Event struct {
	ID          string         `json:"id"`
	Program     string         `json:"program"`
	Type        EventType      `json:"type"`
	At          time.Time      `json:"at"`
	UserID      string         `json:"userId"`
	Date        *days.Day      `json:"date"`
	Streak      *int           `json:"streak"`
	Gift        *string        `json:"gift"`
	Reward      *Reward        `json:"reward"`
	PointsAfter *int           `json:"pointsAfter"`
	Reason      *BalanceReason `json:"reason"`
	Note        *string        `json:"note"`
	Reference   *string        `json:"reference"`
	Category    *string        `json:"category"`
	Prize       *string        `json:"prize"`
	Actor       *string        `json:"actor"`
	Placing     *Placing       `json:"placing"`

	// Occasion is what a user's event of this type can happen for only once: a
	// day, or a gift's interval. The id is made from it, so a write that Redis
	// loses and a client makes again keeps its id. Empty means no such thing.
	Occasion string `json:"-"`

	// The fields below are for the daily totals, and are not stored.

	// Today is the user's date when the event happened.
	Today days.Day `json:"-"`
	// Arrival is set for a check-in that was on time, and for undoing one that
	// is recent enough to be on an EARLIEST board.
	Arrival *Arrival `json:"-"`
}

// MarshalJSON spells out a reward's make-up cards also when there are none,
// which the stored form of a Reward leaves out.
func (e Event) MarshalJSON() ([]byte, error) {
	type fields Event
	type paid struct {
		*Reward
		MakeUpCards int `json:"makeUpCards"`
	}
	body := struct {
		fields
		Reward *paid `json:"reward"`
	}{fields: fields(e)}
	if e.Reward != nil {
		body.Reward = &paid{e.Reward, e.Reward.MakeUpCards}
	}
	return json.Marshal(body)
}

// report adds an event that happens now.
func (u *User) report(event Event) {
	event.At, event.Today, event.Actor = u.Now, u.Today, u.Actor
	event.Streak, event.PointsAfter = new(u.currentStreak()), new(u.Points)
	u.Events = append(u.Events, event)
}
