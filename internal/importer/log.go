package importer

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"daymark/checkin"
)

// A bare "id" is not among them: in most logs it numbers the rows.
var userColumns = []string{"user_id", "uid", "customer_id", "member_id", "player_id", "account_id", "user", "username"}

// ReadLog reads a file with one row for each check-in.
func ReadLog(file io.Reader, options FileOptions) (*File, error) {
	state := &column{usual: []string{"state", "status"}, yields: true, optional: true}
	unknown := &column{usual: []string{"first_day_unknown"}, optional: true}

	read := func(f *File, row fileRow) *BadRow {
		var err error
		row.entry.state, _ = parseState(f.rows.value(state))
		row.profile.firstDayUnknown, err = parseFlag(f.rows.value(unknown))
		if err != nil {
			return f.refuse(row, unknown, err)
		}
		// Only an export has this column, and its dates are those of the user's own zone.
		row.ownDate = !isNull(f.rows.value(unknown))
		return f.add(row)
	}
	return readFile(file, options, kind{
		user: &column{usual: userColumns},
		time: &column{usual: []string{
			"date", "checkin_date", "checkin_time", "checkin_at", "checked_in_at", "timestamp", "datetime", "created_at", "day", "time",
		}},
		clock:  &column{usual: []string{"checkin_time", "time", "time_of_day"}},
		others: []*column{state, unknown},
		state:  state,
		read:   read,
	})
}

func parseFlag(value string) (bool, error) {
	if isNull(value) {
		return false, nil
	}
	set, err := strconv.ParseBool(strings.ToLower(value))
	if err != nil {
		return false, errors.New("is not true or false")
	}
	return set, nil
}

// parseState returns an index in states. A row without one is a check-in, and so is
// one with another word, for which parseState reports false.
func parseState(value string) (uint8, bool) {
	if isNull(value) {
		return 0, true
	}
	index := slices.Index(states, checkin.DayState(value))
	if index < 0 {
		index = slices.IndexFunc(states, func(state checkin.DayState) bool { return fold(string(state)) == fold(value) })
	}
	return uint8(max(index, 0)), index >= 0
}
