package transfer

import (
	"context"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
)

// HasUsersError refuses to load over a program that has users.
type HasUsersError struct{ Program string }

func (e *HasUsersError) Error() string { return `program "` + e.Program + `" already has users` }

// CheckEmpty refuses a program that a Loader's Publish would refuse.
func CheckEmpty(ctx context.Context, s *store.Store, programIDs []string) error {
	for _, id := range programIDs {
		p, err := storedProgram(ctx, s, id)
		if err != nil {
			return err
		}
		if p == nil {
			continue
		}
		used, err := p.HasUsers(ctx)
		if err != nil {
			return err
		}
		if used {
			return &HasUsersError{id}
		}
	}
	return nil
}

// DefaultInUse reports whether the default program has users, or rules that someone chose.
func DefaultInUse(ctx context.Context, s *store.Store) (bool, error) {
	p, err := storedProgram(ctx, s, checkin.DefaultProgram)
	switch {
	case p == nil:
		return false, err
	case !AsNew(*p.Program):
		return true, nil
	default:
		return p.HasUsers(ctx)
	}
}

// AsNew reports rules in which nobody has changed a setting.
func AsNew(rules checkin.Program) bool {
	defaults := checkin.NewProgram(rules.ID)
	return len(defaults.ChangedFields(&rules)) == 0
}

// storedProgram returns nil if no such program is stored.
func storedProgram(ctx context.Context, s *store.Store, id string) (*store.Program, error) {
	p, err := s.Program(ctx, id)
	if fault.CodeOf(err) == fault.NotFound || err == nil && !p.Stored() {
		return nil, nil
	}
	return p, err
}
