package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store/internal/layout"
)

const maxChanges = 200

// Changes returns the latest changes of the rules, newest first.
func (p *Program) Changes(ctx context.Context) ([]checkin.ProgramChange, error) {
	get := redis.NewStringCmd(ctx, "hget", p.Store.Keys.ChangesKey(), p.ID)
	changes := []checkin.ProgramChange{}
	if err := p.Store.Redis.Do(ctx, get); err != nil || get.Val() == "" || !p.Stored() {
		return changes, err
	}
	if err := json.Unmarshal([]byte(get.Val()), &changes); err != nil {
		return nil, fmt.Errorf("the list of changes is damaged: %w", err)
	}
	return changes, nil
}

// changesWith returns the list of changes that goes with next. A save that changes nothing and
// has no note is listed only if it makes the program.
func (s *Store) changesWith(ctx context.Context, old *Program, next *layout.Definition, note *string) (changes []checkin.ProgramChange, err error) {
	changes = []checkin.ProgramChange{}
	if old != nil {
		if changes, err = old.Changes(ctx); err != nil {
			return nil, err
		}
	}
	now, before := s.Now(ctx), rulesOf(old, next.Rules.ID)
	change := checkin.ProgramChange{At: now.Truncate(time.Millisecond).UTC(), Date: next.Rules.Timeline().DayAt(now), Fields: before.ChangedFields(&next.Rules), Note: note}
	change.Actor = actorOf(ctx)
	if programExists(old, next.Rules.ID) && len(change.Fields) == 0 && note == nil {
		return changes, nil
	}
	return append([]checkin.ProgramChange{change}, changes[:min(len(changes), maxChanges-1)]...), nil
}

// Rehearse returns a program's rules before and after a save, and stores nothing. before is
// nil for a new program. The rules are also returned with a refusal that is about users.
func (s *Store) Rehearse(ctx context.Context, save Save) (before, after *checkin.Program, err error) {
	old, rules, err := s.draft(ctx, save)
	if err != nil {
		return nil, nil, err
	}
	next, err := s.successor(ctx, old, rules)
	if err != nil {
		return nil, nil, err
	}
	if old == nil {
		return nil, &next.Rules, nil
	}
	if field := old.FixedChange(&rules); field != "" {
		if used, err := old.HasUsers(ctx); err != nil || used {
			return old.Program, &next.Rules, cmp.Or(err, errFixed(field, old.ID))
		}
	}
	if save.Guard != nil {
		err = save.Guard(ctx, old, &rules)
	}
	return old.Program, &next.Rules, err
}

func errFixed(field, program string) error {
	return fault.Fixed.At(field, "is fixed, because program %q has users", program)
}
