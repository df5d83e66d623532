package audit

import (
	"context"
	_ "embed"

	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed erase.lua
var eraseSource string

var eraseScript = conn.NewScript(eraseSource)

// EraseUser is Store.EraseUser that also takes the user's id and the details out of
// their entries. It does so even if the user or the program is gone, since the audit
// outlives both, and so a repeat finishes what was cut off.
func EraseUser(ctx context.Context, s *store.Store, programID, userID string) (bool, error) {
	erased, err := s.EraseUser(ctx, programID, userID)
	if err != nil && fault.CodeOf(err) != fault.NotFound {
		return false, err
	}
	if err := eraseEntries(ctx, s, Filter{Programs: []string{programID}, UserID: &userID}); err != nil {
		return false, err
	}
	return erased, err
}

func eraseEntries(ctx context.Context, s *store.Store, filter Filter) error {
	search, err := newSearch(ctx, s, filter, afterAll)
	if err != nil {
		return err
	}
	for !search.done {
		batch, err := search.next(ctx, maxPage)
		if err != nil {
			return err
		}
		for _, found := range batch {
			start, listing := "["+string(layout.AllEntries)+found.id, string(layout.EntriesOfUser(*found.UserID))+found.id
			entry := layout.AuditEntry(found.Entry)
			entry.UserID, entry.Detail = nil, "{}"
			call := eraseScript.Call(ctx, []string{found.key}, start, start+afterAll, entry.Members()[0], listing)
			if err := s.Redis.EvalConfirmed(ctx, eraseScript, call); err != nil {
				return err
			}
		}
	}
	return nil
}
