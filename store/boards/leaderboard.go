package boards

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

// The most users that one read of a leaderboard returns.
const (
	maxPage   = 100
	maxAround = 50
	maxAmong  = 500
)

// Leaderboard is one board of a program, at one instant and for one viewer.
type Leaderboard struct {
	ranking ranking
	view    View
}

// EntryPage is a page of a leaderboard.
type EntryPage struct {
	Nodes    []Entry
	Edges    []Edge
	PageInfo store.PageInfo
}

// Edge is an Entry with the cursor that goes on after it.
type Edge struct {
	Cursor string
	Node   Entry
}

// ID is unique across programs, rankings, dates and groups. No program's id has a
// capital, so the type's name keeps it apart from those of programs and users.
func (l *Leaderboard) ID() string {
	if r := l.ranking; r.isTable() {
		// This only scopes cursors, which hold other stamps once the table is final.
		return fmt.Sprint(r.set().Key(r.program.Parts[0]), r.final != nil)
	}
	id := "Leaderboard:" + l.ranking.program.ID + ":" + string(l.By())
	if date := l.Date(); date != nil {
		id += ":" + date.String()
	}
	if group := l.Group(); group != nil {
		id += ":" + *group
	}
	return id
}

// By returns what the board orders users by.
func (l *Leaderboard) By() checkin.Ranking { return l.ranking.board.By }

// Date returns the first day of the board's period, if it has one.
func (l *Leaderboard) Date() *days.Day {
	if _, dated := l.By().Unit(); dated {
		return &l.ranking.board.Day
	}
	return nil
}

// Group returns nil for the whole program's board.
func (l *Leaderboard) Group() *string { return orNil(l.ranking.group) }

// Size returns how many users are ranked.
func (l *Leaderboard) Size(ctx context.Context) (int, error) {
	if final := l.ranking.final; final != nil {
		return final.Size, nil
	}
	counts, err := l.ranking.count(ctx, layout.LastStanding)
	if err != nil {
		return 0, err
	}
	return counts[0], nil
}

// pageOf names a page of a leaderboard.
type pageOf struct {
	board Leaderboard
	first int
	after layout.Standing
}

// Entries returns a page from the top, or from after a cursor. Other readers may get the same one.
func (l *Leaderboard) Entries(ctx context.Context, first int, after *string) (*EntryPage, error) {
	if err := fault.Between("first", first, 1, maxPage); err != nil {
		return nil, err
	}
	after, err := l.view.Cursor(after)
	if err != nil {
		return nil, err
	}
	wanted := pageOf{board: Leaderboard{ranking: l.ranking}, first: first, after: layout.FirstStanding}
	if after != nil {
		position, err := layout.DecodeCursor(l.ID(), *after)
		if err != nil {
			return nil, err
		}
		wanted.after = layout.Standing(position)
		if len(position) <= layout.TieWidth || wanted.after >= layout.LastStanding {
			return nil, layout.ErrCursor
		}
	}
	pages, err := l.ranking.reader.pages.Ask(ctx, wanted, struct{}{})
	if err != nil {
		return nil, err
	}
	return l.view.Page(pages[0]), nil
}

func readPage(ctx context.Context, wanted pageOf) (*EntryPage, error) {
	r, atTop := wanted.board.ranking, wanted.after == layout.FirstStanding
	// One more than the page shows whether another follows.
	_, standings, err := r.near(ctx, window{pivot: wanted.after, after: wanted.first + 1})
	if err != nil {
		return nil, err
	}
	users, err := r.name(ctx, standings[:min(wanted.first, len(standings))])
	if err != nil {
		return nil, err
	}
	page := &EntryPage{PageInfo: store.PageInfo{HasNextPage: len(standings) > wanted.first, HasPreviousPage: !atTop}}
	if atTop {
		page.Nodes = r.entries(users, nil)
	} else if page.Nodes, err = r.rank(ctx, users); err != nil {
		return nil, err
	}
	scope := wanted.board.ID()
	for i, node := range page.Nodes {
		page.Edges = append(page.Edges, Edge{layout.EncodeCursor(scope, string(standings[i])), node})
	}
	if n := len(page.Edges); n > 0 {
		page.PageInfo.StartCursor, page.PageInfo.EndCursor = &page.Edges[0].Cursor, &page.Edges[n-1].Cursor
	}
	return page, nil
}

// Entry returns a user's place, or nil if they are not ranked.
func (l *Leaderboard) Entry(ctx context.Context, userID string) (*Entry, error) {
	entries, err := l.Around(ctx, userID, 0)
	if len(entries) == 0 {
		return nil, err
	}
	return &entries[0], nil
}

// Around returns a user's place with up to each others on either side.
func (l *Leaderboard) Around(ctx context.Context, userID string, each int) ([]Entry, error) {
	if err := cmp.Or(checkin.CheckID("userId", userID), fault.Between("each", each, 0, maxAround), l.view.MayLookUp(userID)); err != nil {
		return nil, err
	}
	users, err := l.ranking.lookUp(ctx, userID)
	if err == nil && len(users) > 0 && each > 0 {
		users, err = l.withNeighbours(ctx, users[0].standing, each)
	}
	if err != nil {
		return nil, err
	}
	entries, err := l.ranking.rank(ctx, users)
	return l.view.Entries(entries), err
}

func (l *Leaderboard) withNeighbours(ctx context.Context, own layout.Standing, each int) ([]listed, error) {
	better, worse, err := l.ranking.near(ctx, window{pivot: own, before: each + 1, after: each})
	if err != nil {
		return nil, err
	}
	// The user may have moved since their record was read.
	isOwn := func(s layout.Standing) bool { return s.UserID() == own.UserID() }
	better, worse = slices.DeleteFunc(better, isOwn), slices.DeleteFunc(worse, isOwn)
	return l.ranking.name(ctx, slices.Concat(better[max(0, len(better)-each):], []layout.Standing{own}, worse))
}

// Among ranks some users among themselves.
func (l *Leaderboard) Among(ctx context.Context, userIDs []string) ([]Entry, error) {
	if len(userIDs) > maxAmong {
		return nil, fault.TooMany.At("userIds", "has %d entries, and the limit is %d", len(userIDs), maxAmong)
	}
	for _, userID := range userIDs {
		if err := cmp.Or(checkin.CheckID("userIds", userID), l.view.MayLookUp(userID)); err != nil {
			return nil, err
		}
	}
	users, err := l.ranking.lookUp(ctx, slices.Compact(slices.Sorted(slices.Values(userIDs)))...)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(users, func(a, b listed) int { return cmp.Compare(a.standing, b.standing) })
	return l.view.Entries(l.ranking.entries(users, nil)), nil
}
