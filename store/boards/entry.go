package boards

import (
	"cmp"
	"context"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/internal/layout"
)

// Score is a user's score on a leaderboard.
type Score struct {
	UserID      string
	DisplayName *string
	// TimeZone is nil for a user who follows the program's.
	TimeZone *string
	Score    int
}

// Entry is a user's place on a leaderboard.
type Entry struct {
	Rank, Score           int
	UserID                string
	DisplayName, TimeZone *string
	// TimeOfDay is set on the board of the earliest check-ins.
	TimeOfDay *string
	IsMe      bool
}

func orNil(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// listed is a user on a board, with what their record says of them.
type listed struct {
	standing   layout.Standing
	name, zone string
}

// eachRecord shows visit the record of each of the users.
func (r ranking) eachRecord(ctx context.Context, userIDs []string, visit func(i int, record *checkin.Record)) error {
	if len(userIDs) == 0 {
		return nil
	}
	texts, err := r.reader.records.Ask(ctx, r.program, userIDs...)
	if err != nil {
		return err
	}
	var record checkin.Record
	for i, text := range texts {
		if record, err = layout.SkimRecord(userIDs[i], text); err != nil {
			return err
		}
		visit(i, &record)
	}
	return nil
}

// scoreOf returns a record's score, and whether it is on the board.
func (r ranking) scoreOf(record *checkin.Record) (score int, ranked bool) {
	score, ranked = record.Score(r.board)
	lapsed := r.board.By.Lapses() && !record.ExpiresAt.After(r.instant())
	return score, ranked && !lapsed && !record.OffBoards() && (r.group == "" || r.group == record.GroupOn(r.board))
}

func (r ranking) standingOf(userID string, record *checkin.Record) (layout.Standing, bool) {
	if r.isTable() {
		return r.atTable(userID, record)
	}
	score, ranked := r.scoreOf(record)
	return layout.StandingOf(r.board.By, score, userID), ranked
}

// lookUp works from users' records, and leaves out those who are not ranked.
func (r ranking) lookUp(ctx context.Context, userIDs ...string) (users []listed, err error) {
	if r.cohort != nil {
		c, err := r.wholeCohort(ctx)
		return c.lookUp(userIDs), err
	}
	err = r.eachRecord(ctx, userIDs, func(i int, record *checkin.Record) {
		if standing, ranked := r.standingOf(userIDs[i], record); ranked {
			users = append(users, listed{standing, record.DisplayName, record.OwnZone})
		}
	})
	return users, err
}

func (r ranking) usersOf(standings []layout.Standing) []string {
	userIDs := make([]string, len(standings))
	for i, standing := range standings {
		userIDs[i] = r.userOf(standing)
	}
	return userIDs
}

// name reads the records of users who were found on the board.
func (r ranking) name(ctx context.Context, standings []layout.Standing) ([]listed, error) {
	userIDs := r.usersOf(standings)
	if r.cohort != nil {
		return r.lookUp(ctx, userIDs...)
	}
	users := make([]listed, len(standings))
	err := r.eachRecord(ctx, userIDs, func(i int, record *checkin.Record) {
		users[i] = listed{standings[i], record.DisplayName, record.OwnZone}
	})
	return users, err
}

// rank ranks users who follow one another on the board. Only their first two ties
// need counting, since any later one starts where the one before it is seen to end.
func (r ranking) rank(ctx context.Context, users []listed) ([]Entry, error) {
	var ties []layout.Standing
	for i := 0; i < len(users) && len(ties) < 2; i++ {
		if r.startsTie(users, i) {
			ties = append(ties, r.tieOf(users[i].standing))
		}
	}
	if len(ties) == 0 || r.final != nil {
		return r.entries(users, nil), nil
	}
	counts, err := r.count(ctx, ties...)
	if err != nil {
		return nil, err
	}
	return r.entries(users, counts), nil
}

func (r ranking) startsTie(users []listed, i int) bool {
	return i == 0 || r.tieOf(users[i].standing) != r.tieOf(users[i-1].standing)
}

// entries is given how many users sort before each of the first few ties. With
// no counts, the users are the top of the board.
func (r ranking) entries(users []listed, counts []int) []Entry {
	entries := make([]Entry, len(users))
	var better, passed int
	for i, user := range users {
		if r.final != nil {
			better = int(layout.StampOf(user.standing.UserID())) - 1
		} else if r.startsTie(users, i) {
			if len(counts) > 0 {
				passed, counts = max(passed, counts[0]), counts[1:]
			}
			better = passed
		}
		passed++
		entries[i] = Entry{
			Rank: better + 1, Score: user.standing.Score(r.board.By), UserID: r.userOf(user.standing),
			DisplayName: orNil(user.name), TimeZone: orNil(user.zone), TimeOfDay: r.timeOfDay(user),
		}
	}
	return entries
}

// timeOfDay returns what the user's clock showed at their check-in. On a day when clocks
// change, that depends on the user's zone, which not every reader may see.
func (r ranking) timeOfDay(user listed) *string {
	if r.board.By != checkin.ByEarliest {
		return nil
	}
	zone, err := days.LoadZone(cmp.Or(user.zone, r.program.TimeZone))
	if err != nil {
		return nil
	}
	start := days.NewTimeline(zone, r.program.DayStartHour, days.ZoneChange{}).Start(r.board.Day)
	elapsed := time.Duration(user.standing.Score(r.board.By)) * time.Millisecond
	return new(start.Add(elapsed).In(zone).Format(time.TimeOnly))
}
