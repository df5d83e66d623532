package store

import (
	"context"

	"daymark/internal/checkin"
)

// Import merges a user's past into their record, a slice at a commit, and
// reports whether that changed anything.
func (s *Store) Import(ctx context.Context, programID, userID string, past checkin.Past) (changed bool, err error) {
	for done := false; !done; {
		result, err := s.write(ctx, change{
			Call: Call{Program: programID, UserID: userID}, rewritesPast: true,
			rule: func(u *checkin.User) (_ checkin.Outcome, err error) {
				done, err = u.Import(past)
				return checkin.Outcome{}, err
			},
		})
		if err != nil {
			return changed, err
		}
		changed = changed || result.committed
	}
	return changed, nil
}
