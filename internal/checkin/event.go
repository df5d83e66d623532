package checkin

import "time"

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
)

// Event reports one change to a user. Its JSON is a webhook's body. The rules
// leave ID, Program and UserID to the store.
type Event struct {
	ID      string    `json:"id"`
	Program string    `json:"program"`
	Type    EventType `json:"type"`
	At      time.Time `json:"at"`
	UserID  string    `json:"userId"`
	Date    *Day      `json:"date"`
	Streak  *int      `json:"streak"`
	Gift    *string   `json:"gift"`
	Reward  *Reward   `json:"reward"`

	// Occasion is what a user's event of this type can happen for only once: a
	// day, or a gift's interval. The id is made from it, so a write that Redis
	// loses and a client makes again keeps its id. Empty means no such thing.
	Occasion string `json:"-"`
}

// report adds an event that happens now.
func (u *User) report(event Event) {
	event.At, event.Streak = u.Now, new(u.currentStreak())
	u.Events = append(u.Events, event)
}
