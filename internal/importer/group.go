package importer

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"daymark/checkin"
)

// groups holds a file's rows by user.
type groups struct {
	// ids and users have the same numbers.
	ids   textSet
	users list[fileUser]

	safe       list[packedEntry]
	borderline list[borderlineRow]
	// texts holds zones, and the times of borderline rows as they were written.
	texts textSet
}

// fileUser is all that a file says about one user.
type fileUser struct {
	// lastSafe and lastBorderline each start a chain through the user's rows.
	lastSafe, lastBorderline uint32
	profile                  profile
	// profileLine is the first line that gave a profile.
	profileLine uint32
}

// profile is what a row says about its user beside their days.
type profile struct {
	// zone is a number in texts, or 0.
	zone                       uint32
	points                     int32
	longestStreak, totalDays   uint16
	firstDayUnknown, hasPoints bool
}

// packedEntry is a checkin.Entry in 16 bytes.
type packedEntry struct {
	millis int64
	// previous is the user's row before this one in the same list, or 0.
	previous   uint32
	daysBefore uint16
	form       checkin.Form
	// state is an index in states.
	state uint8
}

var states = []checkin.DayState{checkin.StateCheckedIn, checkin.StateMadeUp, checkin.StateFrozen, checkin.StateExcused}

func (e packedEntry) unpack() checkin.Entry {
	return checkin.Entry{At: time.UnixMilli(e.millis).UTC(), Form: e.form, State: states[e.state], DaysBefore: int(e.daysBefore)}
}

// borderlineRow keeps its place and its text in case it turns out to be in the user's future.
type borderlineRow struct {
	entry      packedEntry
	line, time uint32
}

// addProfile returns the row's user, unless the row contradicts an earlier one.
func (g *groups) addProfile(row fileRow) (*fileUser, *BadRow) {
	number := g.ids.add(row.userID)
	if number > g.users.length {
		g.users.add(fileUser{})
	}
	user := g.users.at(number)
	kept, given := &user.profile, row.profile
	switch {
	case given == profile{}:
	case user.profileLine == 0:
		*kept, user.profileLine = given, uint32(row.line)
	case given.zone != kept.zone || given.points != kept.points:
		return nil, &BadRow{Line: row.line, Value: row.userID, Reason: fmt.Sprintf("has another time zone or other points in line %d", user.profileLine)}
	default:
		kept.longestStreak = max(kept.longestStreak, given.longestStreak)
		kept.hasPoints = kept.hasPoints || given.hasPoints
		kept.totalDays = max(kept.totalDays, given.totalDays)
		kept.firstDayUnknown = kept.firstDayUnknown || given.firstDayUnknown
	}
	return user, nil
}

// addEntry takes a row that has been dated.
func (g *groups) addEntry(row fileRow, now time.Time) *BadRow {
	user, bad := g.addProfile(row)
	switch {
	case bad != nil:
	case row.entry.unpack().SafeAt(now):
		row.entry.previous = user.lastSafe
		user.lastSafe = g.safe.add(row.entry)
	default:
		row.entry.previous = user.lastBorderline
		user.lastBorderline = g.borderline.add(borderlineRow{entry: row.entry, line: uint32(row.line), time: g.texts.add(row.time)})
	}
	return bad
}

// byID returns the users' numbers in the order of their ids.
func (g *groups) byID() []uint32 {
	numbers := make([]uint32, g.users.length)
	for i := range numbers {
		numbers[i] = uint32(i + 1)
	}
	slices.SortFunc(numbers, func(a, b uint32) int { return strings.Compare(g.ids.at(a), g.ids.at(b)) })
	return numbers
}

func (g *groups) unpack(number uint32, timeColumn string) User {
	kept := g.users.at(number)
	user := User{ID: g.ids.at(number), Past: checkin.Past{
		FirstDayUnknown: kept.profile.firstDayUnknown,
		LongestStreak:   int(kept.profile.longestStreak),
		TotalDays:       int(kept.profile.totalDays),
	}}
	if kept.profile.hasPoints {
		user.Past.Points = new(int(kept.profile.points))
	}
	if kept.profile.zone != 0 {
		user.Past.TimeZone = g.texts.at(kept.profile.zone)
	}
	for i := kept.lastSafe; i != 0; i = g.safe.at(i).previous {
		user.Past.Entries = append(user.Past.Entries, g.safe.at(i).unpack())
	}
	for i := kept.lastBorderline; i != 0; i = g.borderline.at(i).entry.previous {
		row := g.borderline.at(i)
		user.Borderline = append(user.Borderline, Borderline{row.entry.unpack(), BadRow{Line: int(row.line), Column: timeColumn, Value: g.texts.at(row.time)}})
	}
	return user
}
