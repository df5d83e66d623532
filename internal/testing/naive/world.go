package naive

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// World is one program with its users, at an instant.
type World struct {
	Program *checkin.Program
	Now     time.Time
	Users   []*User

	// excuses has the days that are excused for everyone.
	excuses map[days.Day]bool
	// everPaid says that the program has had a cycle, a bonus or a milestone.
	everPaid bool
	// shownPoints returns a user's balance in the subject, which takes each step first.
	shownPoints func(*User) int
	// shownPrize is the one that the subject drew in the step at hand.
	shownPrize string
	gone       checkin.Gone
}

func (w *World) closed(day days.Day) bool {
	return !within(day, w.Program.OpensOn, w.Program.ClosesOn)
}

func (w *World) saveProgram(program checkin.Program) {
	switched := (w.Program.PointsExpireMonths == nil) != (program.PointsExpireMonths == nil)
	w.Program = &program
	w.everPaid = w.everPaid || len(program.Cycle)+len(program.Bonuses)+len(program.Milestones) > 0
	for _, user := range w.Users {
		if program.RestDaysPerWeek == 0 {
			clear(user.rested)
		}
		if switched {
			user.switchExpiry()
		}
		maps.DeleteFunc(user.tags, func(tag string, _ bool) bool { return !slices.Contains(program.Tags, tag) })
	}
}

// Entry is a place on a leaderboard.
type Entry struct {
	Rank, Score int
	UserID      string
}

// Today returns the program's today.
func (w *World) Today() days.Day { return newUser("", w).today }

// Boards returns every board that can be read now, if its ranking is on.
func (w *World) Boards() []checkin.Board {
	boards := []checkin.Board{{By: "CURRENT_STREAK"}, {By: "LONGEST_STREAK"}, {By: "TOTAL_DAYS"}, {By: "POINTS"}}
	for _, dated := range []struct {
		by   checkin.Ranking
		unit days.Unit
	}{{"EARLIEST", "DAY"}, {"WEEK_DAYS", "WEEK"}, {"WEEK_AMOUNT", "WEEK"}, {"MONTH_DAYS", "MONTH"}} {
		start := w.startOf(dated.unit, w.Today())
		for _, day := range []days.Day{w.startOf(dated.unit, start-1), start, w.endOf(dated.unit, start) + 1} {
			boards = append(boards, checkin.Board{By: dated.by, Day: day})
		}
	}
	return boards
}

// Score returns the user's score on a board, hidden or not, if they have one.
func (u *User) Score(board checkin.Board) (score int, ok bool) {
	switch board.By {
	case "CURRENT_STREAK":
		score = u.streak()
	case "LONGEST_STREAK":
		score = u.longest()
	case "TOTAL_DAYS":
		score = u.total()
	case "MONTH_DAYS":
		score = u.countIn(days.UnitMonth, board.Day)
	case "WEEK_DAYS":
		score = u.countIn(days.UnitWeek, board.Day)
	case "WEEK_AMOUNT":
		for day := range days.Day(7) {
			score += u.amounts[board.Day+day]
		}
	case "POINTS":
		score = u.earned
	case "EARLIEST":
		after, ok := u.arrivals[board.Day]
		return int(after.Milliseconds()), ok
	}
	return score, score > 0
}

// Rank returns the board as it is among users.
func Rank(board checkin.Board, users []*User) []Entry {
	order := func(a, b Entry) int { return cmp.Compare(b.Score, a.Score) }
	if board.By == checkin.ByEarliest {
		order = func(a, b Entry) int { return cmp.Compare(a.Score, b.Score) }
	}
	entries := []Entry{}
	for _, user := range users {
		if score, ok := user.Score(board); ok && !user.Hidden {
			entries = append(entries, Entry{1, score, user.ID})
		}
	}
	for i, entry := range entries {
		for _, other := range entries {
			if order(other, entry) < 0 {
				entries[i].Rank++
			}
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(order(a, b), cmp.Compare(a.UserID, b.UserID)) })
	return entries
}

// DailyCount returns how many users checked in on day.
func (w *World) DailyCount(day days.Day) (count int) {
	for _, user := range w.Users {
		if user.days[day] == checkedIn {
			count++
		}
	}
	return count
}

// Tagged returns how many users carry a tag and have ever checked in.
func (w *World) Tagged(tag string) (count int) {
	for _, user := range w.Users {
		if user.tags[tag] && user.firstCheckIn() != nil {
			count++
		}
	}
	return count
}
