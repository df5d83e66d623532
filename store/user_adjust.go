package store

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store/internal/layout"
)

// Adjust adds or takes away points, freezes and make-up cards. Under a reference it
// does so once for ever.
func (s *Store) Adjust(ctx context.Context, call Call, a checkin.Adjustment) (*Result, error) {
	if err := a.Check(); err != nil {
		return nil, err
	}
	var program *Program
	var earlier *checkin.Adjustment
	result, err := s.Write(ctx, Change{
		Call: call, Mutation: "adjustBalance", Arguments: argumentsOf(a),
		Prepare: func(p *Program) { program = p },
		Rule: func(u *checkin.User) (_ checkin.Outcome, err error) {
			if a.Reference != nil {
				earlier, err = program.Adjustment(ctx, call.UserID, *a.Reference)
			}
			switch {
			case err != nil:
				return checkin.Outcome{}, err
			case earlier != nil:
				return a.Repeat(*earlier)
			default:
				return u.Adjust(a)
			}
		},
		Extend: func(c *Commit) error {
			if a.Reference != nil && c.User.Changed {
				key, field := c.Partition().ReferenceKey(call.UserID, *a.Reference)
				a.At = c.User.Now
				c.Expect(key, field, "")
				c.Do("HSET", key, field, layout.EncodeAdjustment(a))
			}
			return nil
		},
	})
	if err == nil && earlier != nil {
		// The earlier call may have ended after this one read the record.
		result.User, err = s.User(ctx, call.Program, call.UserID)
	}
	return result, err
}

// argumentsOf adds nothing for an argument that is left out, as in the receipts that are stored.
func argumentsOf(a checkin.Adjustment) string {
	arguments := fmt.Sprint(a.Points, a.Freezes)
	if a.MakeUpCards != 0 {
		arguments += fmt.Sprint(" cards ", a.MakeUpCards)
	}
	if a.Note != nil {
		arguments += fmt.Sprintf(" note %q", *a.Note)
	}
	if a.Reference != nil {
		arguments += fmt.Sprintf(" reference %q", *a.Reference)
	}
	if a.Category != nil {
		arguments += fmt.Sprintf(" category %q", *a.Category)
	}
	return arguments
}

// Adjustment returns the one that was made to a user under a reference, or nil.
func (p *Program) Adjustment(ctx context.Context, userID, reference string) (*checkin.Adjustment, error) {
	if err := checkin.CheckID("reference", reference); err != nil {
		return nil, err
	}
	key, field := p.PartitionOf(userID).ReferenceKey(userID, reference)
	get := redis.NewStringCmd(ctx, "hget", key, field)
	if err := p.Store.Redis.Do(ctx, get); err != nil || get.Val() == "" {
		return nil, err
	}
	a, err := layout.DecodeAdjustment(get.Val())
	return &a, err
}
