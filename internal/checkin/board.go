package checkin

import "daymark/internal/fault"

// Ranking is what a leaderboard orders users by.
type Ranking string

// The rankings.
const (
	ByCurrentStreak Ranking = "CURRENT_STREAK"
	ByLongestStreak Ranking = "LONGEST_STREAK"
	ByTotalDays     Ranking = "TOTAL_DAYS"
	ByMonthDays     Ranking = "MONTH_DAYS"
	ByPoints        Ranking = "POINTS"
	ByEarliest      Ranking = "EARLIEST"
)

// Rankings lists every ranking, in the schema's order.
var Rankings = []Ranking{ByCurrentStreak, ByLongestStreak, ByTotalDays, ByMonthDays, ByPoints, ByEarliest}

// Unit returns the period that each of the ranking's boards covers. It is
// false for a ranking with one board for all time.
func (r Ranking) Unit() (Unit, bool) {
	switch r {
	case ByMonthDays:
		return UnitMonth, true
	case ByEarliest:
		return UnitDay, true
	default:
		return "", false
	}
}

// Board is one leaderboard. Day is the first of its period, if it has one.
type Board struct {
	By  Ranking
	Day Day
}

// Boards returns the ranking's boards that can be read on the program's today,
// oldest first. Users' own dates run ahead of it and behind it.
func (r Ranking) Boards(today Day) []Board {
	unit, dated := r.Unit()
	if !dated {
		return []Board{{By: r}}
	}
	period := unit.Period(today)
	return []Board{{r, unit.Previous(period).From}, {r, period.From}, {r, period.To + 1}}
}

// Board returns the board that a caller asks for: the current one without a date.
func (p *Program) Board(by Ranking, date *Day, today Day) (Board, error) {
	if !p.Ranks(by) {
		return Board{}, fault.New(fault.NotFound, "by: the %s leaderboard is off in program %q", by, p.ID)
	}
	unit, dated := by.Unit()
	switch {
	case !dated && date != nil:
		return Board{}, fault.Invalid("date", "only MONTH_DAYS and EARLIEST take one, not %s", by)
	case !dated:
		return Board{By: by}, nil
	case date == nil:
		date = &today
	}
	boards := by.Boards(today)
	if open := (Range{boards[0].Day, unit.Period(boards[2].Day).To}); !open.Contains(*date) {
		return Board{}, fault.Invalid("date", "%s can be read from %s to %s, not for %s", by, open.From, open.To, date)
	}
	return Board{by, unit.Period(*date).From}, nil
}

// Score returns the record's score on a board, and whether it has one, hidden
// or not. A current streak counts until ExpiresAt.
func (r *Record) Score(board Board) (score int, ok bool) {
	if r.Erasing {
		return 0, false
	}
	switch board.By {
	case ByCurrentStreak:
		if !r.ExpiresAt.IsZero() {
			score = r.LastStreak()
		}
	case ByLongestStreak:
		score = r.LongestStreak()
	case ByTotalDays:
		score = r.TotalDays()
	case ByMonthDays:
		score = r.CountIn(UnitMonth.Period(board.Day))
	case ByPoints:
		score = r.PointsEarned
	case ByEarliest:
		for _, arrival := range r.Arrivals {
			if arrival.Day == board.Day {
				return int(arrival.After.Milliseconds()), true
			}
		}
	}
	return score, score > 0
}
