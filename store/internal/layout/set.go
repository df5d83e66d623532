package layout

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"daymark/checkin"
	"daymark/checkin/days"
)

// SetKind is a kind of sorted set, and the start of its keys' names.
type SetKind string

// The kinds. member.go describes their members.
const (
	// Ranks is a leaderboard, of the program or of one group.
	Ranks SetKind = "rank"
	// Expiries holds the streaks whose loss is not yet reported, of the program or of one group.
	Expiries SetKind = "expiry"
	// Reminders holds the users who have a reminder to come.
	Reminders SetKind = "remind"
	// Lots holds the users who have points that will expire.
	Lots SetKind = "lots"
	// Roster holds the users who are in a group.
	Roster SetKind = "roster"
	// Tables is one of a contest's open tables, which contest.go describes.
	Tables SetKind = "table"
	// Waiting holds the users who have a score in a contest and no seat yet, all with the score 0.
	Waiting SetKind = "waiting"
)

var setKinds = []SetKind{Ranks, Expiries, Reminders, Lots, Roster, Tables, Waiting}

// Set names one of a partition's sorted sets.
type Set struct {
	Kind  SetKind
	Board checkin.Board
	// Group is empty for a set of the whole program.
	Group string
	// Contest is set for Waiting, and for Tables, whose period is the day of Board and whose name is Group.
	Contest checkin.ContestID
}

// Key returns the set's key: its kind, then its ranking and day, and then its group.
func (s Set) Key(part Partition) string {
	var board, group string
	switch s.Kind {
	case Ranks:
		board = ":" + string(s.Board.By) + ":" + DayField(s.Board.Day)
	case Tables:
		board = ":" + Round{s.Contest, s.Board.Day}.String()
	case Waiting:
		board = ":" + contestField(s.Contest)
	}
	if s.Group != "" {
		group = ":" + s.Group
	}
	return string(part) + string(s.Kind) + board + group
}

// parseSet reads the name of a key loosely, given what follows its kind.
func parseSet(kind SetKind, rest string) Set {
	if kind == Tables || kind == Waiting {
		return parseContestSet(kind, rest)
	}
	set := Set{Kind: kind}
	if kind == Ranks {
		var by, day string
		by, rest, _ = strings.Cut(rest, ":")
		day, rest, _ = strings.Cut(rest, ":")
		number, _ := strconv.ParseInt(day, 10, 32)
		// An unknown ranking is left out, so that the name is not the set's.
		if slices.Contains(checkin.Rankings, checkin.Ranking(by)) {
			set.Board = checkin.Board{By: checkin.Ranking(by), Day: days.Day(number)}
		}
	}
	if kind == Ranks || kind == Expiries {
		set.Group = rest
	}
	return set
}

// String names the set in a message.
func (s Set) String() string {
	var name string
	switch s.Kind {
	case Expiries:
		name = "the list of live streaks"
	case Reminders:
		name = "the list of reminders"
	case Lots:
		name = "the list of expiring points"
	case Roster:
		name = "the list of groups"
	case Tables:
		return "table " + strconv.Quote(s.Group) + " of a contest's period from " + s.Board.Day.String()
	case Waiting:
		name = "the list of those who wait for a seat"
	case Ranks:
		name = "the " + string(s.Board.By) + " board"
	}
	if _, dated := s.Board.By.Unit(); dated {
		name += " of " + s.Board.Day.String()
	}
	if s.Group != "" {
		name += " of group " + strconv.Quote(s.Group)
	}
	return name
}

// UserOf returns whose member of the set a text is, or "" if it is too short to say.
func (s Set) UserOf(member string) string {
	switch s.Kind {
	case Roster:
		_, member, _ = strings.Cut(member, endOfGroup)
	case Tables:
		member = member[min(len(member), StampWidth):]
	}
	return member
}

// FurthestAhead is how many dates a user's own can be after the program's.
const FurthestAhead = 2

// KeptBoard is a board that writes keep up: the whole program's, or one for each group.
type KeptBoard struct {
	checkin.Board
	ForGroups bool
	// Contest is set in place of a ranking for a contest's tables, from the period of Day on.
	Contest checkin.ContestID
	League  bool
}

// KeptBoards lists the boards that are on, and can be read today or later.
type KeptBoards []KeptBoard

// BoardsKeptOn returns the boards that writes keep up on a day of the program.
func BoardsKeptOn(p *checkin.Program, today days.Day) KeptBoards {
	kept := make(KeptBoards, 0, 2*(len(p.Leaderboards)+len(p.GroupLeaderboards)))
	add := func(by checkin.Ranking, forGroups bool) {
		for board := range BoardsBetween(p, by, today, today+FurthestAhead) {
			kept = append(kept, KeptBoard{Board: board, ForGroups: forGroups})
		}
	}
	for _, by := range p.Leaderboards {
		add(by, false)
	}
	for _, by := range p.GroupLeaderboards {
		add(by, true)
	}
	for race := range p.Races() {
		kept = append(kept, KeptBoard{Board: checkin.Board{Day: race.Unpaid}, Contest: race.ID, League: race.League != nil})
	}
	return kept
}

// BoardsBetween yields a ranking's boards from the one before from's to that of to.
func BoardsBetween(p *checkin.Program, by checkin.Ranking, from, to days.Day) iter.Seq[checkin.Board] {
	return func(yield func(checkin.Board) bool) {
		unit, dated := by.Unit()
		if !dated {
			yield(checkin.Board{By: by})
			return
		}
		periods := p.Periods(unit)
		for period := periods.Previous(periods.Period(from)); period.From <= to; period = periods.Next(period) {
			if !yield(checkin.Board{By: by, Day: period.From}) {
				return
			}
		}
	}
}

// Keeps reports whether writes keep a set up.
func (k KeptBoards) Keeps(set Set) bool {
	switch {
	case set.Kind == Ranks:
		return slices.Contains(k, KeptBoard{Board: set.Board, ForGroups: set.Group != ""})
	case set.Kind == Tables || set.Kind == Waiting:
		return slices.ContainsFunc(k, func(board KeptBoard) bool {
			return board.Contest == set.Contest && (set.Kind == Waiting || board.Day <= set.Board.Day)
		})
	case set.Kind == Expiries && set.Group != "":
		return slices.ContainsFunc(k, func(board KeptBoard) bool { return board.ForGroups && board.By.Lapses() })
	default:
		return true
	}
}
