package checkin

import (
	"time"

	"daymark/checkin/days"
)

// Status says what a rule did, or why it did nothing. A refusal is a result,
// not an error.
type Status string

// The statuses of check-ins, make-ups, claims, changes of balance and undoing.
const (
	StatusCheckedIn         Status = "CHECKED_IN"
	StatusAlreadyCheckedIn  Status = "ALREADY_CHECKED_IN"
	StatusProgressed        Status = "PROGRESSED"
	StatusTooLate           Status = "TOO_LATE"
	StatusClosed            Status = "CLOSED"
	StatusMadeUp            Status = "MADE_UP"
	StatusDayNotMissed      Status = "DAY_NOT_MISSED"
	StatusOutsideWindow     Status = "OUTSIDE_WINDOW"
	StatusQuotaUsed         Status = "QUOTA_USED"
	StatusClaimed           Status = "CLAIMED"
	StatusAlreadyClaimed    Status = "ALREADY_CLAIMED"
	StatusNotEligible       Status = "NOT_ELIGIBLE"
	StatusNotCheckedIn      Status = "NOT_CHECKED_IN"
	StatusNoRoom            Status = "NO_ROOM"
	StatusSoldOut           Status = "SOLD_OUT"
	StatusOfferChanged      Status = "OFFER_CHANGED"
	StatusAdjusted          Status = "ADJUSTED"
	StatusNotForSale        Status = "NOT_FOR_SALE"
	StatusNotEnoughPoints   Status = "NOT_ENOUGH_POINTS"
	StatusFreezesOutOfRange Status = "FREEZES_OUT_OF_RANGE"
	StatusNotEnoughCards    Status = "NOT_ENOUGH_CARDS"
	StatusUndone            Status = "UNDONE"
	StatusDayNotCounted     Status = "DAY_NOT_COUNTED"
	StatusPaymentUnknown    Status = "PAYMENT_UNKNOWN"
)

// LongestKeyLife is more than any Outcome's KeyUntil lies ahead. Beside the late days
// it allows for the day itself, and for a change of zone.
const LongestKeyLife = (maxLateDays + 4) * 24 * time.Hour

// Outcome is a rule's answer. An idempotency key's receipt holds it as JSON.
type Outcome struct {
	Status     Status      `json:"status"`
	Date       days.Day    `json:"date,omitzero"`
	Reward     *Reward     `json:"reward,omitzero"`
	Milestones []Milestone `json:"milestones,omitzero"`
	Bonuses    []Bonus     `json:"bonuses,omitzero"`
	Prize      *string     `json:"prize,omitzero"`
	// KeyUntil is set if the call's idempotency key must last at least until
	// then, because the same call could add its amount again for that long.
	KeyUntil time.Time `json:"keyUntil,omitzero"`
}
