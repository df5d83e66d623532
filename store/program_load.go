package store

import (
	"cmp"
	"context"

	"daymark/checkin"
	"daymark/store/internal/layout"
)

// Unpublished returns a program in a generation that nobody else can see before
// Publish. Until then its definition may be edited.
func (s *Store) Unpublished(ctx context.Context, rules checkin.Program, generation string) (*Program, *layout.Definition) {
	d := s.newDefinition(ctx, rules, generation)
	return s.programOf(d), d
}

// Publish makes an unpublished program the one with its id. If the present one has
// users, it returns refusal, or replaces it all the same if that is nil.
func (p *Program) Publish(ctx context.Context, refusal error) error {
	s, next := p.Store, p.definition
	_, err := untilNoConflict(func() (*Program, error) {
		switch old, err := s.findProgram(ctx, p.ID); {
		case err != nil:
			return nil, err
		case old != nil && old.Generation() == next.Generation:
			return old, nil
		case old == nil || refusal == nil:
			return s.replaceProgram(ctx, old, *next)
		default:
			return old.replaceIfEmpty(ctx, next, refusal)
		}
	})
	// Its users were written before any job could see them.
	if s.activity.note(p.ID) {
		s.WritesBegan.send()
	}
	return err
}

// Lineage is what the ids of the program's events are made from. It is the program's
// first generation, which a restore keeps.
func (p *Program) Lineage() string { return cmp.Or(p.definition.Lineage, p.Generation()) }
