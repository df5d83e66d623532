package audit

import (
	"context"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/layout"
)

// Note writes the entry for the context's act, if that is audited. It is for a change
// that spans partitions, and so has no one step that could hold its entry.
func Note(ctx context.Context, s *store.Store, programID string, userID *string) error {
	entry := s.AuditEntry(ctx, programID)
	if entry == nil {
		return nil
	}
	entry.UserID = userID
	return s.Redis.DoConfirmed(ctx, redis.NewIntCmd(ctx, append([]any{"zadd", s.Keys.AuditKey(layout.RegistryTag)}, entry.Scored()...)...))
}
