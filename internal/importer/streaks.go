package importer

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"daymark/checkin"
	"daymark/checkin/days"
)

// maxStreak is twenty years of days. A larger count is a total or a mistake.
const maxStreak = 7320

// ReadStreaks reads a file with one row for each user: their last check-in, and
// the length of the run that it ended.
func ReadStreaks(file io.Reader, options FileOptions) (*File, error) {
	last := &column{usual: []string{"last_checkin_time", "last_checkin_date", "last_checkin_at", "last_checkin", "last_date", "last"}}
	count := &column{
		usual:  []string{"checkin_count", "current_streak", "streak", "streak_count", "streak_days", "streak_length", "consecutive_days"},
		chosen: options.CountColumn, flag: "--count-column",
	}
	longest := &column{usual: []string{"longest_streak", "max_streak", "best_streak"}, optional: true, yields: true}
	total := &column{usual: []string{"total_days"}, optional: true, yields: true}
	points := &column{usual: []string{"points"}, optional: true}
	zone := &column{usual: []string{"time_zone"}, optional: true}

	read := func(f *File, row fileRow) *BadRow {
		var bad *BadRow
		number := func(c *column, limit int) int {
			value, err := parseCount(f.rows.value(c), limit)
			if err != nil && bad == nil {
				bad = f.refuse(row, c, err)
			}
			return value
		}
		days := number(count, maxStreak)
		row.profile = profile{
			firstDayUnknown: true,
			longestStreak:   uint16(number(longest, maxStreak)),
			totalDays:       uint16(number(total, maxStreak)),
			points:          int32(number(points, checkin.MaxBalance)),
			hasPoints:       !isNull(f.rows.value(points)),
		}
		var err error
		row.profile.zone, err = f.parseZone(f.rows.value(zone))

		switch never := neverCheckedIn(row.time); {
		case bad != nil:
			return bad
		case err != nil:
			return f.refuse(row, zone, err)
		case never && days > 0:
			return f.refuse(row, last, fmt.Errorf("gives no day for a streak of %d to end on", days))
		case !never && isNull(f.rows.value(count)):
			return f.refuse(row, count, errors.New("gives no length for the streak"))
		case days == 0:
			_, bad = f.groups.addProfile(row)
			return bad
		}
		row.entry.daysBefore = uint16(days - 1)
		return f.add(row)
	}
	return readFile(file, options, kind{
		user:   &column{usual: userColumns},
		time:   last,
		clock:  &column{usual: []string{"last_checkin_date"}},
		others: []*column{count, longest, total, zone, points},
		mysql:  true,
		read:   read,
	})
}

// neverCheckedIn knows the defaults of a time column, MySQL's zero date among them.
func neverCheckedIn(value string) bool { return isNull(value) || strings.Trim(value, "0-:. ") == "" }

// parseCount reads NULL as 0.
func parseCount(value string, limit int) (int, error) {
	if isNull(value) {
		return 0, nil
	}
	count, err := strconv.Atoi(plainNumber(value))
	if err != nil || count < 0 || count > limit {
		return 0, fmt.Errorf("is not a whole number from 0 to %d, in plain digits", limit)
	}
	return count, nil
}

// parseZone returns the zone's number in the groups' texts, or 0 for none.
func (f *File) parseZone(value string) (uint32, error) {
	if isNull(value) {
		return 0, nil
	}
	zone, err := days.LoadZone(strings.Clone(value))
	if err != nil {
		return 0, errors.New("is not an IANA time zone, such as Europe/Paris")
	}
	return f.groups.texts.add(zone.String()), nil
}
