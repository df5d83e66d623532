package boards

import (
	"context"
	"slices"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/layout"
)

// A contest's table is read as a board is. What differs is that a stamp comes between
// the score and the id in each standing, and that no two users share a rank.

// Table returns one of a contest's tables. With final it reads that, and else the open one.
func (r *Reader) Table(p *store.Program, round layout.Round, table checkin.Table, final *layout.FinalTable, viewer Viewer) *Leaderboard {
	chosen := ranking{reader: r, program: p, board: checkin.Board{Day: round.Period}, group: string(table), contest: round.Contest, final: final}
	if race, ok := p.RaceByID(round.Contest); ok && race.League != nil && final == nil {
		chosen.cohort = &cohort{}
	}
	return &Leaderboard{chosen, viewer.Of(p)}
}

// Freeze returns the first places of an open table as they are now.
func (l *Leaderboard) Freeze(ctx context.Context) (final layout.FinalTable, err error) {
	r := l.ranking
	_, standings, err := r.near(ctx, window{pivot: layout.FirstStanding, after: checkin.MaxPlaces})
	if err == nil && len(standings) == checkin.MaxPlaces {
		final.Size, err = l.Size(ctx)
	}
	final.Size = max(final.Size, len(standings))
	for _, standing := range standings {
		final.Places = append(final.Places, layout.FinalPlace{Score: standing.Score(r.board.By), UserID: r.userOf(standing)})
	}
	return final, err
}

func (r ranking) isTable() bool { return r.contest != 0 }

// set returns the sorted set that each partition has of the ranking.
func (r ranking) set() layout.Set {
	if r.isTable() {
		return layout.Round{Contest: r.contest, Period: r.board.Day}.Table(checkin.Table(r.group))
	}
	return layout.Set{Kind: layout.Ranks, Board: r.board, Group: r.group}
}

func (r ranking) userOf(standing layout.Standing) string { return r.set().UserOf(standing.UserID()) }

// tieOf returns what sorts before all who share a standing's rank.
func (r ranking) tieOf(standing layout.Standing) layout.Standing {
	if r.isTable() {
		return standing
	}
	return standing.Tie()
}

// atTable returns a record's standing in a table, if it has one that may be shown.
func (r ranking) atTable(userID string, record *checkin.Record) (layout.Standing, bool) {
	c := record.Contestant(r.contest)
	if table, seated := c.TableIn(r.board.Day); !seated || string(table) != r.group || record.OffBoards() {
		return "", false
	}
	if r.final == nil {
		entry, open := c.Entry(r.board.Day)
		return layout.StandingOf(r.board.By, entry.Score, layout.Stamped(entry.ReachedAt.UnixMilli(), userID)), open
	}
	i := slices.IndexFunc(r.final.Places, func(place layout.FinalPlace) bool { return place.UserID == userID })
	if i < 0 {
		return "", false
	}
	return r.finalStanding(i), true
}

// finalStanding takes the rank as the stamp.
func (r ranking) finalStanding(i int) layout.Standing {
	place := r.final.Places[i]
	return layout.StandingOf(r.board.By, place.Score, layout.Stamped(int64(i+1), place.UserID))
}

// finalAfter is near for the users after a standing in a final table. It passes over
// those who have been hidden or erased since, who leave a gap in the ranks.
func (r ranking) finalAfter(ctx context.Context, pivot layout.Standing, wanted int) (found []layout.Standing, err error) {
	var userIDs []string
	for i, place := range r.final.Places {
		if place.UserID != "" && r.finalStanding(i) > pivot {
			userIDs = append(userIDs, place.UserID)
		}
	}
	for some := range slices.Chunk(userIDs, max(wanted, maxPage/2)) {
		users, err := r.lookUp(ctx, some...)
		if err != nil {
			return nil, err
		}
		for _, user := range users {
			if found = append(found, user.standing); len(found) == wanted {
				return found, nil
			}
		}
	}
	return found, nil
}
