package store

import (
	"context"

	"daymark/checkin"
	"daymark/store/internal/layout"
)

// EraseUser removes a user from a program, and reports whether there was one.
// A long history goes in several commits. From the first of them the user reads
// as empty, and the sweeper or their next write finishes what is cut off.
func (s *Store) EraseUser(ctx context.Context, programID, userID string) (bool, error) {
	result, err := s.eraseSlice(ctx, programID, userID, func(u *checkin.User) bool { return !u.WrittenAt.IsZero() })
	if err != nil {
		return false, err
	}
	if result.User.Erasing {
		err = s.finishErasing(ctx, programID, userID)
	}
	return result.committed, err
}

// finishErasing leaves alone a record that is not half erased: another server
// may have finished first, and the user may have come back since.
func (s *Store) finishErasing(ctx context.Context, programID, userID string) error {
	for {
		result, err := s.eraseSlice(ctx, programID, userID, func(u *checkin.User) bool { return u.Erasing })
		if err != nil || !result.User.Erasing {
			return err
		}
	}
}

func (s *Store) eraseSlice(ctx context.Context, programID, userID string, due func(*checkin.User) bool) (*Result, error) {
	return s.Write(ctx, Change{
		Call: Call{Program: programID, UserID: userID}, erases: true,
		Rule: func(u *checkin.User) (checkin.Outcome, error) {
			if due(u) {
				u.Erase()
			}
			return checkin.Outcome{}, nil
		},
		Extend: func(c *Commit) error {
			c.Do("HSET", c.partition.ErasedKey(), layout.ErasedField, layout.NewToken())
			return c.voidKeys()
		},
	})
}
