// Package audit reads and tends the record of what people and admin keys have
// changed. The store writes each entry, in the same step as its change.
package audit

import (
	"context"
	"slices"
	"time"

	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

// Entry is one change, with who made it.
type Entry layout.AuditEntry

// Page is some entries, newest first.
type Page struct {
	Nodes    []Entry
	PageInfo store.PageInfo
}

// Filter picks entries. What is nil picks all.
type Filter struct {
	Programs      []string
	Actor, UserID *string
	// WithAccess adds the changes of keys and people, which belong to no program.
	WithAccess bool
}

const (
	retention = 400 * 24 * time.Hour
	maxPage   = 100
	// maxBatches bounds the search for a filter that few entries pass. The page is then short.
	maxBatches  = 50
	cursorScope = "audit"
)

// Read returns a page of the entries that pass a filter.
func Read(ctx context.Context, s *store.Store, filter Filter, first int, after *string) (*Page, error) {
	if err := fault.Between("first", first, 1, maxPage); err != nil {
		return nil, err
	}
	before := layout.AfterAuditIDs
	if after != nil {
		var err error
		if before, err = layout.DecodeCursor(cursorScope, *after); err != nil {
			return nil, err
		}
	}
	search, err := newSearch(ctx, s, filter, before)
	if err != nil {
		return nil, err
	}
	search.from = oldestKept(ctx, s)

	page := &Page{PageInfo: store.PageInfo{HasPreviousPage: after != nil}}
	for batches := 0; !search.done && len(page.Nodes) <= first && batches < maxBatches; batches++ {
		batch, err := search.next(ctx, first+1)
		if err != nil {
			return nil, err
		}
		for _, found := range batch {
			page.Nodes = append(page.Nodes, found.Entry)
		}
	}
	page.PageInfo.HasNextPage = len(page.Nodes) > first || !search.done
	page.Nodes = page.Nodes[:min(first, len(page.Nodes))]
	if len(page.Nodes) > 0 {
		page.PageInfo.StartCursor = new(layout.EncodeCursor(cursorScope, idOf(page.Nodes[0])))
		before = idOf(page.Nodes[len(page.Nodes)-1])
	}
	// Where the search stopped is the time of an entry that the caller may not be allowed
	// to see, so it is given only if a short page needs it to go on.
	if !search.done && len(page.Nodes) < first {
		before = search.before
	}
	page.PageInfo.EndCursor = new(layout.EncodeCursor(cursorScope, before))
	return page, nil
}

func idOf(entry Entry) string { return layout.AuditID(entry.At, entry.Order) }

func oldestKept(ctx context.Context, s *store.Store) string {
	return layout.AuditID(s.Now(ctx).Add(-retention), 0)
}

// indexes returns those that together list the fewest entries, and all that pass.
func (f Filter) indexes() (indexes []layout.AuditIndex) {
	switch {
	case f.UserID != nil:
		return []layout.AuditIndex{layout.EntriesOfUser(*f.UserID)}
	case f.Actor != nil:
		return []layout.AuditIndex{layout.EntriesOfActor(*f.Actor)}
	case f.Programs == nil:
		return []layout.AuditIndex{layout.AllEntries}
	}
	for _, id := range f.Programs {
		indexes = append(indexes, layout.EntriesOfProgram(id))
	}
	return indexes
}

func (f Filter) passes(e Entry) bool {
	switch {
	case f.Actor != nil && e.Actor != *f.Actor, f.UserID != nil && (e.UserID == nil || *e.UserID != *f.UserID):
		return false
	case e.Program == nil:
		return f.WithAccess && f.Programs == nil
	default:
		return f.Programs == nil || slices.Contains(f.Programs, *e.Program)
	}
}
