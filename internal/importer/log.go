package importer

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"daymark/internal/checkin"
)

// A bare "id" is not among them: in most logs it numbers the rows.
var userColumns = []string{"user_id", "uid", "customer_id", "member_id", "player_id", "account_id", "user", "username"}

// ReadLog reads a file with one row for each check-in.
func ReadLog(file io.Reader, options FileOptions) (*File, error) {
	user := &column{usual: userColumns}
	when := &column{usual: []string{
		"date", "checkin_date", "checkin_time", "checkin_at", "checked_in_at", "timestamp", "datetime", "created_at", "day", "time",
	}}
	state := &column{usual: []string{"state"}, optional: true}
	unknown := &column{usual: []string{"first_day_unknown"}, optional: true}
	firstDayUnknown := &checkin.Past{FirstDayUnknown: true}

	return readFile(file, options, format{user: user, time: when, others: []*column{state, unknown}, read: func(f *File) *BadRow {
		t := f.table
		row := fileRow{time: t.value(when), line: t.line}
		var err error
		if row.userID, err = unescapeID(t.value(user)); err != nil {
			return t.refuse(user, err)
		}
		if row.entry.state, err = parseState(t.value(state)); err != nil {
			return t.refuse(state, err)
		}
		if value := t.value(unknown); !isNull(value) {
			set, err := strconv.ParseBool(strings.ToLower(value))
			if err != nil {
				return t.refuse(unknown, errors.New("is not true or false"))
			}
			if set {
				row.past = firstDayUnknown
			}
		}
		return f.add(row)
	}})
}

// parseState returns an index in states. A row without one is a check-in.
func parseState(value string) (uint8, error) {
	if isNull(value) {
		return 0, nil
	}
	index := slices.Index(states, checkin.DayState(value))
	if index < 0 {
		index = slices.IndexFunc(states, func(state checkin.DayState) bool { return fold(string(state)) == fold(value) })
	}
	if index < 0 {
		return 0, errors.New("is not CHECKED_IN, MADE_UP or FROZEN: rename the column if it means something else")
	}
	return uint8(index), nil
}
