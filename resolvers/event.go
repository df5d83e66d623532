package resolvers

import (
	"context"

	"daymark/checkin"
	"daymark/graph"
	"daymark/store"
	"daymark/store/audit"
	"daymark/store/events"
)

func (q query) Events(ctx context.Context, after *string, first int, program string) (*events.Page, error) {
	return events.Read(ctx, q.store, program, after, first)
}

func (m mutation) DropBacklog(ctx context.Context, in graph.DropBacklogInput) (*graph.DropBacklogPayload, error) {
	dropped, err := events.DropBacklog(ctx, m.store, in.Program, in.UserID)
	if err == nil && dropped {
		err = audit.Note(ctx, m.store, in.Program, in.UserID)
	}
	return &graph.DropBacklogPayload{Dropped: dropped}, err
}

func (u user) History(ctx context.Context, of *checkin.User, first int, after *string) (*store.EventConnection, error) {
	return u.store.History(ctx, of, first, after)
}
