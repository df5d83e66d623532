package layout

import (
	"encoding/json"

	"daymark/checkin"
)

// eventExtras are the fields that few events have. Each is stored as a text, and
// costs nothing in an event without it. The list can only grow at its end.
var eventExtras = []eventExtra{
	textExtra(func(e *checkin.Event) **string { return &e.Actor }),
	textExtra(func(e *checkin.Event) **string { return &e.Reference }),
	textExtra(func(e *checkin.Event) **string { return &e.Category }),
	textExtra(func(e *checkin.Event) **string { return &e.Prize }),
	extra(func(e *checkin.Event) **checkin.Placing { return &e.Placing }, encodePlacing, decodePlacing),
}

type eventExtra struct {
	get func(*checkin.Event) (text string, ok bool)
	set func(*checkin.Event, string) error
}

// extra stores a field of any type, given how to turn it into text and back.
func extra[T any](field func(*checkin.Event) **T, encode func(T) string, decode func(string) (T, error)) eventExtra {
	return eventExtra{
		get: func(e *checkin.Event) (string, bool) {
			if value := *field(e); value != nil {
				return encode(*value), true
			}
			return "", false
		},
		set: func(e *checkin.Event, text string) error {
			value, err := decode(text)
			*field(e) = &value
			return err
		},
	}
}

func textExtra(field func(*checkin.Event) **string) eventExtra {
	return extra(field, func(s string) string { return s }, func(s string) (string, error) { return s, nil })
}

func encodePlacing(placing checkin.Placing) string {
	text, _ := json.Marshal(placing) // It holds only texts, numbers and dates.
	return string(text)
}

func decodePlacing(text string) (placing checkin.Placing, err error) {
	err = json.Unmarshal([]byte(text), &placing)
	return placing, err
}
