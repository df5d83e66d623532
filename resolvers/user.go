package resolvers

import (
	"cmp"
	"context"

	"github.com/99designs/gqlgen/graphql"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/checkin/fault"
	"daymark/graph"
	"daymark/internal/auth"
	"daymark/store"
	"daymark/store/analytics"
	"daymark/store/audit"
)

func (q query) User(ctx context.Context, userID *string, program string) (*checkin.User, error) {
	id, err := auth.UserID(ctx, userID)
	if err != nil {
		return nil, err
	}
	u, err := q.store.User(ctx, program, id)
	if err == nil && auth.From(ctx).Role == auth.RoleUser {
		err = u.Permit()
	}
	return u, err
}

func (q query) Streak(ctx context.Context, userID *string, unit days.Unit, program string, minDays int) (*checkin.Streak, error) {
	u, err := q.User(ctx, userID, program)
	if err != nil {
		return nil, err
	}
	streak, err := u.StreakOf(unit, minDays)
	return &streak, err
}

func (q query) Calendar(ctx context.Context, userID *string, from, to *days.Day, program string) (*checkin.Calendar, error) {
	u, err := q.User(ctx, userID, program)
	if err != nil {
		return nil, err
	}
	return u.Calendar(from, to)
}

func (q query) DailyCount(ctx context.Context, date *days.Day, program string) (int, error) {
	p, err := q.store.ProgramFor(ctx, program, auth.From(ctx).UserID)
	if err != nil {
		return 0, err
	}
	return analytics.DailyCount(ctx, p, date)
}

type user root

func (user) DisplayName(_ context.Context, u *checkin.User) (*string, error) {
	return emptyAsNull(u.DisplayName), nil
}

func (user) Group(_ context.Context, u *checkin.User) (*string, error) {
	return emptyAsNull(u.Group), nil
}

func emptyAsNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// callFor names the user that a mutation acts for, if the caller may.
func callFor(ctx context.Context, program string, userID, idempotencyKey *string) (store.Call, error) {
	id, err := auth.UserID(ctx, userID)
	fromUser := auth.From(ctx).Role == auth.RoleUser
	return store.Call{Program: program, UserID: id, IdempotencyKey: idempotencyKey, FromUser: fromUser}, err
}

func (m mutation) UpdateUser(ctx context.Context, in graph.UpdateUserInput) (*store.Result, error) {
	call, err := callFor(ctx, in.Program, in.UserID, nil)
	err = cmp.Or(err,
		refuseEmpty("timeZone", in.TimeZone, "give an IANA time zone, or null for the program's"),
		refuseEmpty("group", in.Group, "give a name, or null for no group"),
	)
	if err != nil {
		return nil, err
	}
	return m.store.UpdateUser(ctx, call, checkin.Profile{
		DisplayName: nullAsZero(in.DisplayName),
		TimeZone:    nullAsZero(in.TimeZone),
		Hidden:      nullAsZero(in.Hidden),
		AddTags:     in.AddTags,
		RemoveTags:  in.RemoveTags,
		Group:       nullAsZero(in.Group),
		Locked:      nullAsZero(in.Locked),
		Suspended:   nullAsZero(in.Suspended),
	})
}

// refuseEmpty keeps an empty text, which is more likely a mistake, from clearing a field as null does.
func refuseEmpty(name string, field graphql.Omittable[*string], advice string) error {
	if text := field.Value(); text != nil && *text == "" {
		return fault.Invalid(name, "is empty; %s", advice)
	}
	return nil
}

// nullAsZero returns nil for a field that was left out, and the zero value for null.
func nullAsZero[T any](field graphql.Omittable[*T]) *T {
	if value, given := field.ValueOK(); value != nil || !given {
		return value
	}
	return new(T)
}

func (m mutation) EraseUser(ctx context.Context, in graph.EraseUserInput) (*graph.EraseUserPayload, error) {
	erased, err := audit.EraseUser(ctx, m.store, in.Program, in.UserID)
	return &graph.EraseUserPayload{Erased: erased}, err
}
