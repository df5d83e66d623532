package checkin

import (
	"slices"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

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
	ByWeekDays      Ranking = "WEEK_DAYS"
	ByWeekAmount    Ranking = "WEEK_AMOUNT"
)

// rankingRule is all that sets one ranking apart from the others.
type rankingRule struct {
	by Ranking
	// unit is the period that each board covers, and empty for all time.
	unit days.Unit
	// optIn rankings are off unless a program lists them.
	optIn       bool
	lowestFirst bool
	// lapses says that a score counts only until the record's ExpiresAt.
	lapses bool
	// score is given the first day of the board's period.
	score func(r *Record, first days.Day) (score int, ranked bool)
}

// rankingRules is in the schema's order.
var rankingRules = []rankingRule{
	{by: ByCurrentStreak, lapses: true, score: (*Record).liveStreak},
	{by: ByLongestStreak, score: func(r *Record, _ days.Day) (int, bool) { return positive(r.LongestStreak()) }},
	{by: ByTotalDays, score: func(r *Record, _ days.Day) (int, bool) { return positive(r.TotalDays()) }},
	{by: ByMonthDays, unit: days.UnitMonth, score: func(r *Record, first days.Day) (int, bool) { return positive(r.CountIn(days.MonthOf(first))) }},
	{by: ByPoints, score: func(r *Record, _ days.Day) (int, bool) { return positive(r.PointsEarned) }},
	{by: ByEarliest, unit: days.UnitDay, lowestFirst: true, score: (*Record).arrivalOn},
	{by: ByWeekDays, unit: days.UnitWeek, optIn: true, score: func(r *Record, first days.Day) (int, bool) { return positive(r.CountIn(weekFrom(first))) }},
	{by: ByWeekAmount, unit: days.UnitWeek, optIn: true, score: func(r *Record, first days.Day) (int, bool) { return positive(r.AmountIn(weekFrom(first))) }},
}

var (
	// Rankings lists every ranking.
	Rankings = rankingsWhere(func(rankingRule) bool { return true })
	// DefaultRankings lists those that a new program has.
	DefaultRankings = rankingsWhere(func(rule rankingRule) bool { return !rule.optIn })
)

func rankingsWhere(wanted func(rankingRule) bool) (rankings []Ranking) {
	for _, rule := range rankingRules {
		if wanted(rule) {
			rankings = append(rankings, rule.by)
		}
	}
	return slices.Clip(rankings)
}

func positive(score int) (int, bool) { return score, score > 0 }

func weekFrom(first days.Day) days.Range {
	return days.Range{From: first, To: first + days.PerWeek - 1}
}

func (r *Record) liveStreak(days.Day) (int, bool) {
	if r.ExpiresAt.IsZero() {
		return 0, false
	}
	return positive(r.LastStreak())
}

func (r *Record) arrivalOn(day days.Day) (millis int, arrived bool) {
	for _, arrival := range r.Arrivals {
		if arrival.Day == day && !arrival.Unranked {
			return int(arrival.After.Milliseconds()), true
		}
	}
	return 0, false
}

// rule returns the zero rule for a text that is no ranking.
func (r Ranking) rule() rankingRule {
	if i := slices.Index(Rankings, r); i >= 0 {
		return rankingRules[i]
	}
	return rankingRule{}
}

// Unit returns the period that each of the ranking's boards covers. It is
// false for a ranking with one board for all time.
func (r Ranking) Unit() (days.Unit, bool) {
	unit := r.rule().unit
	return unit, unit != ""
}

// LowestFirst reports whether the lowest score leads.
func (r Ranking) LowestFirst() bool { return r.rule().lowestFirst }

// Lapses reports whether a score counts only until the record's ExpiresAt.
func (r Ranking) Lapses() bool { return r.rule().lapses }

// Board is one leaderboard. Day is the first of its period, if it has one.
type Board struct {
	By  Ranking
	Day days.Day
}

// Score returns the record's score on a board, and whether it has one, hidden or not.
func (r *Record) Score(board Board) (score int, ok bool) {
	rule := board.By.rule()
	if r.Erasing || rule.score == nil {
		return 0, false
	}
	return rule.score(r, board.Day)
}

// Ranks reports whether the whole program has a board of the ranking.
func (p *Program) Ranks(by Ranking) bool { return slices.Contains(p.Leaderboards, by) }

// RanksGroups reports whether each group has a board of the ranking.
func (p *Program) RanksGroups(by Ranking) bool { return slices.Contains(p.GroupLeaderboards, by) }

// Boards returns the ranking's boards that can be read on the program's today,
// oldest first. Users' own dates run ahead of it and behind it.
func (p *Program) Boards(by Ranking, today days.Day) []Board {
	unit, dated := by.Unit()
	if !dated {
		return []Board{{By: by}}
	}
	periods := p.Periods(unit)
	period := periods.Period(today)
	return []Board{{by, periods.Previous(period).From}, {by, period.From}, {by, period.To + 1}}
}

// Board returns the board that a caller asks for: the current one without a date.
func (p *Program) Board(by Ranking, date *days.Day, today days.Day) (Board, error) {
	if !p.Ranks(by) {
		return Board{}, fault.New(fault.NotFound, "by: the %s leaderboard is off in program %q", by, p.ID)
	}
	return p.boardOn(by, date, today)
}

// GroupBoard is Board for a group's own board.
func (p *Program) GroupBoard(by Ranking, group string, date *days.Day, today days.Day) (Board, error) {
	if err := checkName("group", group); err != nil {
		return Board{}, err
	}
	if !p.RanksGroups(by) {
		return Board{}, fault.New(fault.NotFound, "by: %s is not one of the groupLeaderboards of program %q", by, p.ID)
	}
	return p.boardOn(by, date, today)
}

func (p *Program) boardOn(by Ranking, date *days.Day, today days.Day) (Board, error) {
	unit, dated := by.Unit()
	switch {
	case !dated && date != nil:
		return Board{}, fault.Invalid("date", "only a ranking of a day, a week or a month takes one, not %s", by)
	case !dated:
		return Board{By: by}, nil
	case date == nil:
		date = &today
	}
	periods, boards := p.Periods(unit), p.Boards(by, today)
	if open := (days.Range{From: boards[0].Day, To: periods.Period(boards[2].Day).To}); !open.Contains(*date) {
		return Board{}, fault.Invalid("date", "%s can be read from %s to %s, not for %s", by, open.From, open.To, date)
	}
	return Board{by, periods.Period(*date).From}, nil
}
