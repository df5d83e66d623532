package importer

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"daymark/internal/checkin"
)

// maxStreak is twenty years of days. A larger count is a total or a mistake.
const maxStreak = 7320

// ReadStreaks reads a file with one row for each user: their last check-in, and
// the length of the run that it ended.
func ReadStreaks(file io.Reader, options FileOptions) (*File, error) {
	user := &column{usual: userColumns}
	last := &column{usual: []string{"last_checkin_time", "last_checkin_date", "last_checkin_at", "last_checkin"}}
	count := &column{usual: []string{"checkin_count"}}
	zone := &column{usual: []string{"time_zone"}, optional: true}
	points := &column{usual: []string{"points"}, optional: true}

	return readFile(file, options, format{user: user, time: last, others: []*column{count, zone, points}, mysql: true, read: func(f *File) *BadRow {
		t := f.table
		row := fileRow{userID: t.value(user), time: t.value(last), line: t.line, past: &checkin.Past{FirstDayUnknown: true}}
		if err := checkID(row.userID); err != nil {
			return t.refuse(user, err)
		}
		days, err := parseCount(t.value(count), maxStreak)
		if err != nil {
			return t.refuse(count, err)
		}
		if row.past.TimeZone, err = parseZone(t.value(zone)); err != nil {
			return t.refuse(zone, err)
		}
		if row.past.Points, err = parseCount(t.value(points), checkin.MaxBalance); err != nil {
			return t.refuse(points, err)
		}
		switch never := neverCheckedIn(row.time); {
		case never && days > 0:
			return t.refuse(last, fmt.Errorf("gives no day for a streak of %d to end on", days))
		case !never && isNull(t.value(count)):
			return t.refuse(count, errors.New("gives no length for the streak"))
		case days == 0:
			return f.user(row.userID).take(row)
		}
		row.entry.daysBefore = uint16(days - 1)
		return f.add(row)
	}})
}

// neverCheckedIn knows the defaults of a time column, MySQL's zero date among them.
func neverCheckedIn(value string) bool { return isNull(value) || strings.Trim(value, "0-:. ") == "" }

// parseCount reads NULL as 0, and takes 12.0 and 12.00 as data frames and
// DECIMAL columns write 12. 12.000 is twelve thousand in half the world.
func parseCount(value string, limit int) (int, error) {
	if isNull(value) {
		return 0, nil
	}
	count, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSuffix(value, ".00"), ".0"))
	if err != nil || count < 0 || count > limit {
		return 0, fmt.Errorf("is not a whole number from 0 to %d, in plain digits", limit)
	}
	return count, nil
}

func parseZone(value string) (string, error) {
	if isNull(value) {
		return "", nil
	}
	zone, err := checkin.LoadZone(strings.Clone(value))
	if err != nil {
		return "", errors.New("is not an IANA time zone, such as Europe/Paris")
	}
	return zone.String(), nil
}
