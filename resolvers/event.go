package resolvers

import (
	"context"

	"daymark/store"
)

func (q query) Events(ctx context.Context, after *string, first int, program string) (*store.EventPage, error) {
	return q.store.Events(ctx, program, after, first)
}
