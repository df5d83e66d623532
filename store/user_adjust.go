package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	var field, value string
	result, err := s.Write(ctx, Change{
		Call: call, Mutation: "adjustBalance", Arguments: argumentsOf(a),
		Prepare: func(p *Program) { program = p },
		Rule: func(u *checkin.User) (outcome checkin.Outcome, err error) {
			if a.Reference == nil {
				return u.Adjust(a)
			}
			if earlier, err = program.Adjustment(ctx, u, *a.Reference); err != nil {
				return outcome, err
			} else if earlier != nil {
				return a.Repeat(*earlier)
			}
			outcome, err = u.Adjust(a)
			a.At = u.Now
			field, value = layout.ReferenceField(*a.Reference), layout.EncodeAdjustment(a)
			if u.Changed && len(u.References) < layout.ReferencesInRecord {
				u.References = append(slices.Clip(u.References), field+value)
			}
			return outcome, err
		},
		Extend: func(c *Commit) error {
			if a.Reference != nil && c.User.Changed && len(c.record.References) >= layout.ReferencesInRecord {
				key := c.partition.ReferencesKey(call.UserID)
				c.Expect(key, field, "")
				c.Do("HSET", key, field, value)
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
func (p *Program) Adjustment(ctx context.Context, u *checkin.User, reference string) (*checkin.Adjustment, error) {
	if err := checkin.CheckID("reference", reference); err != nil {
		return nil, err
	}
	field := layout.ReferenceField(reference)
	for _, kept := range u.References {
		if value, found := strings.CutPrefix(kept, field); found {
			return layout.DecodeAdjustment(value)
		}
	}
	if len(u.References) < layout.ReferencesInRecord {
		return nil, nil
	}
	get := redis.NewStringCmd(ctx, "hget", p.PartitionOf(u.UserID).ReferencesKey(u.UserID), field)
	if err := p.Store.Redis.Do(ctx, get); err != nil || get.Val() == "" {
		return nil, err
	}
	return layout.DecodeAdjustment(get.Val())
}
