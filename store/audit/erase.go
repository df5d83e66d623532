package audit

import (
	"context"
	_ "embed"

	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed erase.lua
var eraseSource string

var eraseScript = conn.NewScript(eraseSource)

// EraseUser is Store.EraseUser that also takes the user's id and the details out of their
// entries. It does so even if the user or the program is gone, since the audit outlives both.
func EraseUser(ctx context.Context, s *store.Store, programID, userID string) (bool, error) {
	// The entries go first, since no job would finish them after a kill. The second
	// pass takes any that were written before the user was gone.
	own := Filter{Programs: []string{programID}, UserID: &userID}
	if err := eraseEntries(ctx, s, own); err != nil {
		return false, err
	}
	erased, err := s.EraseUser(ctx, programID, userID)
	if err != nil {
		return false, err
	}
	return erased, eraseEntries(ctx, s, own)
}

func eraseEntries(ctx context.Context, s *store.Store, filter Filter) error {
	search, err := newSearch(ctx, s, filter, layout.AfterAuditIDs)
	if err != nil {
		return err
	}
	for !search.done {
		batch, err := search.next(ctx, maxPage)
		if err != nil {
			return err
		}
		for _, found := range batch {
			from, to := layout.BoundsOfEntry(found.id)
			listing := string(layout.EntriesOfUser(*found.UserID)) + found.id
			entry := layout.AuditEntry(found.Entry)
			entry.UserID, entry.Detail = nil, "{}"
			call := eraseScript.Call(ctx, []string{found.key}, from, to, entry.Members()[0], listing)
			if err := s.Redis.EvalConfirmed(ctx, eraseScript, call); err != nil {
				return err
			}
		}
	}
	return nil
}
