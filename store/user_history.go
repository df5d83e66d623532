package store

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store/internal/layout"
)

// history adds the steps that keep a user's list of events. With trim set the
// list is cut to its length even if nothing is added.
func (c *Commit) history(after *checkin.Record, events []checkin.Event, receipt receipt, trim bool) error {
	length := c.program.HistoryLength
	if after.Erasing || after.WrittenAt.IsZero() {
		c.eraseKeys()
		return nil
	}
	kept := events[max(0, len(events)-length):]
	if len(kept) == 0 && !trim {
		return nil
	}
	key, push := c.partition.HistoryKey(c.userID), make([]any, 0, len(kept))
	for _, event := range kept {
		entry, err := layout.EncodeHistoryEntry(event, c.program.Lineage(), receipt.writeID(c.receipts))
		if err != nil {
			return err
		}
		push = append(push, entry)
	}
	if len(kept) > 0 {
		c.Do("LPUSH", key, push...)
	}
	if length > 0 {
		c.Do("LTRIM", key, 0, length-1)
	} else {
		c.Do("UNLINK", key)
	}
	return nil
}

// eraseKeys adds the steps that remove the user's keys beside the record.
func (c *Commit) eraseKeys() {
	for _, row := range layout.KeptRows(layout.OfUser) {
		if c.record.Text != "" && row.Name != layout.RecordName {
			c.Do("UNLINK", c.partition.UserKey(row.Name, c.userID))
		}
	}
}

const maxHistoryPage = 100

// EventConnection is a page of a user's history.
type EventConnection struct {
	Edges    []EventEdge
	Nodes    []checkin.Event
	PageInfo PageInfo
}

// EventEdge is an event with the cursor that goes on after it.
type EventEdge struct {
	Cursor string
	Node   checkin.Event
}

// History returns a page of a user's latest events, newest first. A cursor names
// an entry, so new events do not shift the pages.
func (s *Store) History(ctx context.Context, user *checkin.User, first int, after *string) (*EventConnection, error) {
	if err := fault.Between("first", first, 1, maxHistoryPage); err != nil {
		return nil, err
	}
	// One more than the page shows whether another follows.
	wanted, scope := min(first+1, user.Program.HistoryLength), user.ID()+":history"
	var last string
	var err error
	if after != nil {
		wanted = user.Program.HistoryLength
		if last, err = layout.DecodeCursor(scope, *after); err != nil {
			return nil, err
		}
	}
	entries, err := s.historyEntries(ctx, user, wanted)
	if err != nil {
		return nil, err
	}
	if after != nil {
		// If the cursor's entry has been dropped, so have all that were older.
		slices.Reverse(entries)
		entries = entries[:max(0, slices.IndexFunc(entries, func(entry string) bool { return layout.Digest(entry) == last }))]
		slices.Reverse(entries)
	}

	page := &EventConnection{PageInfo: PageInfo{HasNextPage: len(entries) > first, HasPreviousPage: after != nil}}
	for _, entry := range entries[:min(first, len(entries))] {
		event, err := layout.DecodeHistoryEntry(entry, user.Program.ID, user.UserID)
		if err != nil {
			return nil, err
		}
		page.Nodes = append(page.Nodes, event)
		page.Edges = append(page.Edges, EventEdge{layout.EncodeCursor(scope, layout.Digest(entry)), event})
	}
	if n := len(page.Edges); n > 0 {
		page.PageInfo.StartCursor, page.PageInfo.EndCursor = &page.Edges[0].Cursor, &page.Edges[n-1].Cursor
	}
	return page, nil
}

func (s *Store) historyEntries(ctx context.Context, user *checkin.User, count int) ([]string, error) {
	if count == 0 {
		return nil, nil
	}
	// Reading the user has just shown the cached program to be current.
	p, err := s.cachedProgram(ctx, user.Program.ID)
	if err != nil {
		return nil, err
	}
	entries := redis.NewStringSliceCmd(ctx, "lrange", p.PartitionOf(user.UserID).HistoryKey(user.UserID), 0, count-1)
	err = s.Redis.Do(ctx, entries)
	return entries.Val(), err
}

// PageInfo says where a page lies in its list.
type PageInfo struct {
	HasNextPage, HasPreviousPage bool
	StartCursor, EndCursor       *string
}
