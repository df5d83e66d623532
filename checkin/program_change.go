package checkin

import (
	"time"

	"daymark/checkin/days"
)

// ProgramChange is one save of a program's rules.
type ProgramChange struct {
	At     time.Time `json:"at"`
	Date   days.Day  `json:"date"`
	Fields []string  `json:"fields"`
	Note   *string   `json:"note,omitempty"`
	Actor  *string   `json:"actor,omitempty"`
}
