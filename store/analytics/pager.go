package analytics

import (
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

const (
	maxUserIDPage = 10_000
	// idsAtOnce is how many ids are read in one turn.
	idsAtOnce = 1000
)

// UserIDPage is a page of a list of users.
type UserIDPage struct {
	Nodes    []string
	PageInfo store.PageInfo
}

// pagePosition is a user's place in a list that goes partition by partition.
type pagePosition struct {
	// place is the partition's, which fits in a byte, and mark the user's within it.
	place int
	mark  string
}

// pager gathers a page, and one user more to learn whether another follows.
type pager struct {
	page  UserIDPage
	scope string
	first int
	// after is the cursor's position, or zero for the first page.
	after, start, end pagePosition
}

// newPager takes only cursors of the list that has this name in this program.
func newPager(p *store.Program, list string, first int, after *string) (*pager, error) {
	if err := fault.Between("first", first, 1, maxUserIDPage); err != nil {
		return nil, err
	}
	page := &pager{scope: p.Generation() + list, first: first}
	if after != nil {
		position, err := layout.DecodeCursor(page.scope, *after)
		if err != nil || len(position) < 2 {
			return nil, layout.ErrCursor
		}
		page.after, page.page.PageInfo.HasPreviousPage = pagePosition{int(position[0]), position[1:]}, true
	}
	return page, nil
}

// room returns how many more users add takes.
func (p *pager) room() int {
	if p.page.PageInfo.HasNextPage {
		return 0
	}
	return p.first + 1 - len(p.page.Nodes)
}

func (p *pager) add(userID string, at pagePosition) {
	switch len(p.page.Nodes) {
	case p.first:
		p.page.PageInfo.HasNextPage = true
		return
	case 0:
		p.start = at
	}
	p.page.Nodes, p.end = append(p.page.Nodes, userID), at
}

func (p *pager) finish() *UserIDPage {
	cursor := func(at pagePosition) *string {
		return new(layout.EncodeCursor(p.scope, string([]byte{byte(at.place)})+at.mark))
	}
	if len(p.page.Nodes) > 0 {
		p.page.PageInfo.StartCursor, p.page.PageInfo.EndCursor = cursor(p.start), cursor(p.end)
	}
	return &p.page
}
