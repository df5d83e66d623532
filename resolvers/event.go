package resolvers

import (
	"context"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/events"
)

func (q query) Events(ctx context.Context, after *string, first int, program string) (*events.Page, error) {
	return events.Read(ctx, q.store, program, after, first)
}

func (u user) History(ctx context.Context, of *checkin.User, first int, after *string) (*store.EventConnection, error) {
	return u.store.History(ctx, of, first, after)
}
