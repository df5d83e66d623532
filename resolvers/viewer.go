package resolvers

import (
	"context"

	"daymark/internal/auth"
)

func (query) Viewer(ctx context.Context) (*auth.Caller, error) { return new(auth.From(ctx)), nil }
