package store

import (
	"context"

	"daymark/checkin"
)

// HasUsersError refuses to load over a program that has users.
type HasUsersError struct{ Program string }

func (e *HasUsersError) Error() string { return `program "` + e.Program + `" already has users` }

// CheckEmpty refuses a program that a Loader's Publish would refuse.
func (s *Store) CheckEmpty(ctx context.Context, programIDs []string) error {
	for _, id := range programIDs {
		p, err := s.findProgram(ctx, id)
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
func (s *Store) DefaultInUse(ctx context.Context) (bool, error) {
	p, err := s.findProgram(ctx, checkin.DefaultProgram)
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
