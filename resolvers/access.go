package resolvers

import (
	"context"

	"daymark/checkin"
	"daymark/internal/auth"
	"daymark/store/access"
	"daymark/store/audit"
)

func (q query) Access(ctx context.Context) ([]access.Access, error) { return q.access.List(ctx) }

func (m mutation) CreateKey(ctx context.Context, in access.Input) (*access.NewKey, error) {
	return m.access.CreateKey(ctx, in)
}

func (m mutation) SavePerson(ctx context.Context, in access.Input) (*access.Access, error) {
	return m.access.SavePerson(ctx, in)
}

func (m mutation) RevokeAccess(ctx context.Context, name string) (bool, error) {
	return m.access.Revoke(ctx, name)
}

func (q query) Audit(ctx context.Context, program, actor, userID *string, first int, after *string) (*audit.Page, error) {
	caller := auth.From(ctx)
	filter := audit.Filter{Programs: caller.Programs, Actor: actor, UserID: userID, WithAccess: caller.Role == auth.RoleAdmin}
	if program != nil {
		filter.Programs = []string{*program}
	}
	return audit.Read(ctx, q.store, filter, first, after)
}

type event struct{}

func (event) Actor(ctx context.Context, e *checkin.Event) (*string, error) {
	if auth.From(ctx).Role == auth.RoleUser {
		return nil, nil
	}
	return e.Actor, nil
}
