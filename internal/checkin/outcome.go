package checkin

// Status says what a rule did, or why it did nothing. A refusal is a result,
// not an error.
type Status string

// The statuses of check-ins, make-ups, claims and changes of balance.
const (
	StatusCheckedIn         Status = "CHECKED_IN"
	StatusAlreadyCheckedIn  Status = "ALREADY_CHECKED_IN"
	StatusMadeUp            Status = "MADE_UP"
	StatusDayNotMissed      Status = "DAY_NOT_MISSED"
	StatusOutsideWindow     Status = "OUTSIDE_WINDOW"
	StatusQuotaUsed         Status = "QUOTA_USED"
	StatusClaimed           Status = "CLAIMED"
	StatusAlreadyClaimed    Status = "ALREADY_CLAIMED"
	StatusAdjusted          Status = "ADJUSTED"
	StatusNotForSale        Status = "NOT_FOR_SALE"
	StatusNotEnoughPoints   Status = "NOT_ENOUGH_POINTS"
	StatusFreezesOutOfRange Status = "FREEZES_OUT_OF_RANGE"
)

// Outcome is a rule's answer. An idempotency key's receipt holds it as JSON.
type Outcome struct {
	Status     Status      `json:"status"`
	Date       Day         `json:"date,omitzero"`
	Reward     *Reward     `json:"reward,omitzero"`
	Milestones []Milestone `json:"milestones,omitzero"`
}
