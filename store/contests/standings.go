// Package contests reads contests' tables, and closes their periods.
package contests

import (
	"context"
	"fmt"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/boards"
	"daymark/store/internal/layout"
)

// Reader reads the tables of a store's contests.
type Reader struct {
	Store  *store.Store
	Boards *boards.Reader
}

// PeriodChoice names a period. Without a date it is the current one.
type PeriodChoice struct {
	Program, Contest string
	Date             *days.Day
	Viewer           boards.Viewer
}

// Choice names a table: by its group or cohort, or else by one of its users.
type Choice struct {
	PeriodChoice
	checkin.TableChoice
	UserID *string
}

// Standings is one table of a period.
type Standings struct {
	Table       *boards.Leaderboard
	ID          string
	From, To    days.Day
	ClosesAt    time.Time
	Final       bool
	Group, Tier *string
	Cohort      *int
	Prizes      []checkin.ContestPrize

	moves func(size int) []checkin.TierMove
}

// Moves returns the places that lead to another tier.
func (s *Standings) Moves(ctx context.Context) ([]checkin.TierMove, error) {
	if s.Tier == nil {
		return nil, nil
	}
	size, err := s.Size(ctx)
	return s.moves(size), err
}

// Size returns how many users are ranked.
func (s *Standings) Size(ctx context.Context) (int, error) { return s.Table.Size(ctx) }

// Entries returns a page from the top, or from after a cursor.
func (s *Standings) Entries(ctx context.Context, first int, after *string) (*boards.EntryPage, error) {
	return s.Table.Entries(ctx, first, after)
}

// round is one period of a contest, under the program as it was read.
type round struct {
	program *store.Program
	race    checkin.Race
	period  checkin.Period
}

func (r round) keys() layout.Round { return layout.Round{Contest: r.race.ID, Period: r.period.Key} }

// home is the partition that holds what the others share.
func (r round) home() layout.Partition { return r.program.Parts[0] }

// round is false for a period that has not begun, or is no longer kept.
func (r Reader) round(ctx context.Context, choice PeriodChoice) (chosen round, ok bool, err error) {
	if chosen.program, err = r.Store.Program(ctx, choice.Program); err != nil {
		return chosen, false, err
	}
	if err = chosen.program.Admit(ctx, choice.Viewer.TokenOf); err != nil {
		return chosen, false, err
	}
	if chosen.race, err = chosen.program.Race(choice.Contest); err != nil {
		return chosen, false, err
	}
	chosen.period, ok = chosen.race.Readable(choice.Date, chosen.program.Today(ctx))
	return chosen, ok, nil
}

// Standings returns nil if there is no such period, or the user has no score in it.
func (r Reader) Standings(ctx context.Context, choice Choice) (*Standings, error) {
	round, ok, err := r.round(ctx, choice.PeriodChoice)
	if !ok {
		return nil, err
	}
	table, ok, err := r.tableOf(ctx, round, choice)
	if !ok || err != nil {
		return nil, err
	}
	all, err := r.standings(ctx, round, []checkin.Table{table}, choice.Viewer)
	if err != nil {
		return nil, err
	}
	return &all[0], nil
}

func (r Reader) tableOf(ctx context.Context, round round, choice Choice) (checkin.Table, bool, error) {
	view := choice.Viewer.Of(round.program)
	table, named, err := round.race.Choose(choice.TableChoice)
	switch {
	case err != nil:
		return "", false, err
	case choice.UserID != nil && table != "":
		return "", false, fault.Invalid("userId", "picks a table, and so does a group or a cohort; give one of them")
	case choice.UserID != nil:
		if err := view.MayLookUp(*choice.UserID); err != nil || named {
			return table, named, err
		}
		_, table, ok, err := r.seatOf(ctx, round, *choice.UserID)
		return table, ok, err
	case named && (table == "" || view.TokenOf == nil || view.SeesOthers()):
		return table, true, nil
	case view.TokenOf == nil:
		return "", false, fault.Invalid("userId", "is needed to pick a table of contest %q, unless you name a group or a cohort", round.race.Key)
	}
	user, own, seated, err := r.seatOf(ctx, round, *view.TokenOf)
	switch {
	case err != nil || !named:
		return own, seated, err
	case seated && own == table || round.race.Among == checkin.AmongGroup && user.Group == string(table):
		return table, true, nil
	default:
		return "", false, round.program.Forbid(checkin.ActionSeeOthers)
	}
}

func (r Reader) seatOf(ctx context.Context, round round, userID string) (*checkin.User, checkin.Table, bool, error) {
	user, err := r.Store.User(ctx, round.program.ID, userID)
	if err != nil {
		return nil, "", false, err
	}
	table, seated := user.Contestant(round.race.ID).TableIn(round.period.Key)
	return user, table, seated, nil
}

func (r Reader) standings(ctx context.Context, round round, tables []checkin.Table, viewer boards.Viewer) ([]Standings, error) {
	found := round.noResults(tables)
	if round.race.Closed(round.period, r.Store.Now(ctx)) {
		var err error
		if found, err = round.results(ctx, tables); err != nil {
			return nil, err
		}
	}
	all := make([]Standings, len(tables))
	for i, table := range tables {
		final, s := found.finals[i], &all[i]
		s.ID = fmt.Sprintf("Standings:%s:%s:%s", round.program.ID, round.keys(), table)
		s.From, s.To, s.ClosesAt = round.period.From, round.period.To, round.race.ClosesAt(round.period)
		if final == nil && round.period.Key < round.race.Unpaid {
			final = &layout.FinalTable{ClosedAt: s.ClosesAt} // Nobody sat at it.
		}
		if final != nil {
			s.Final, s.ClosesAt = true, final.ClosedAt
		}
		if s.Group, s.Tier = round.race.Describe(table); s.Tier != nil {
			_, cohort := table.Cohort()
			s.Cohort = &cohort
		}
		s.Prizes = found.terms.PrizesAt(table)
		s.moves = func(size int) []checkin.TierMove { return round.race.Moves(found.terms, table, size) }
		s.Table = r.Boards.Table(round.program, round.keys(), table, final, viewer)
	}
	return all, nil
}
