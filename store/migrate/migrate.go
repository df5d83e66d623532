// Package migrate brings the data of earlier releases to the current layout. Apart
// from the decoders, no other code knows that there were earlier ones.
package migrate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

// A migration leads from the layout before its number to that number. It only goes one way.
type migration struct {
	// rules changes a program's settings, in Redis and in a backup.
	rules func(*checkin.Program)
	// keys changes a program's keys before a server takes requests. It must be safe
	// to run again after a kill, and on several servers at once.
	keys func(context.Context, *store.Program) error
}

var migrations = map[int]migration{
	2: {rules: func(*checkin.Program) {}, keys: keysOfLayout2},
	3: {rules: rulesOfLayout3, keys: keysOfLayout3},
}

// Rules brings settings that were stored in a version of the layout, or of the backup, up to date.
func Rules(version int, p *checkin.Program) {
	for number := version + 1; number <= layout.Current; number++ {
		migrations[number].rules(p)
	}
}

// Check refuses data that needs Run.
func Check(ctx context.Context, s *store.Store) error {
	ids, err := unfinished(ctx, s)
	if len(ids) > 0 {
		return fmt.Errorf("program %q was stored by an earlier release: %w", ids[0], layout.ErrOlder)
	}
	return err
}

// unfinished lists the programs that have a migration to come. It passes over a damaged one.
func unfinished(ctx context.Context, s *store.Store) (ids []string, err error) {
	registry, err := s.Registry(ctx)
	for _, id := range slices.Sorted(maps.Keys(registry)) {
		if d, err := layout.DecodeDefinition(registry[id]); errors.Is(err, layout.ErrOlder) || err == nil && d.Migrating != 0 {
			ids = append(ids, id)
		}
	}
	return ids, err
}

// Run migrates every program. It marks them all first, which makes servers of an
// earlier release refuse them, so call it after every check that could refuse a start.
func Run(ctx context.Context, s *store.Store) error {
	ids, err := unfinished(ctx, s)
	if err != nil || len(ids) == 0 {
		return err
	}
	if err := s.CheckClock(ctx); err != nil {
		return err
	}
	s.Log.InfoContext(ctx, "migrating the data of an earlier release", "programs", len(ids))
	for _, step := range []func(context.Context, *store.Store, string) error{mark, finish} {
		for _, id := range ids {
			if err := step(ctx, s, id); err != nil && fault.CodeOf(err) != fault.NotFound {
				return fmt.Errorf("migrating program %q: %w", id, err)
			}
		}
	}
	s.Log.InfoContext(ctx, "the data is migrated")
	return nil
}

// mark gives a program the current layout and rules, and notes which migrations its keys still need.
func mark(ctx context.Context, s *store.Store, id string) error {
	return s.Redefine(ctx, id, func(d *layout.Definition) (changed bool, err error) {
		if d.Layout == layout.Current {
			return false, nil
		}
		first, err := hasFirstLayout(ctx, s, d)
		for d := d; d != nil; d = d.Pending {
			Rules(d.Layout, &d.Rules)
			if d.Layout == 1 {
				d.TotalsFrom = d.Rules.Timeline().DayAt(s.Now(ctx))
			}
			d.Layout, d.Migrating = layout.Current, d.Layout+1
			if first {
				d.Migrating, d.CatchUp = 2, layout.CatchUp{Token: layout.NewToken(), Reindex: true}
			}
		}
		return true, err
	})
}

// finish runs the migrations of a marked program's keys, and notes each one that is done.
func finish(ctx context.Context, s *store.Store, id string) error {
	for {
		p, err := s.Program(ctx, id)
		if err != nil || p.Migrating() == 0 {
			return err
		}
		number := p.Migrating()
		// Until the fences have the mark, a server of an earlier release can still write.
		if err := p.AlignFences(ctx); err != nil {
			return err
		}
		if err := migrations[number].keys(ctx, p); err != nil {
			return err
		}
		err = s.Redefine(ctx, id, func(d *layout.Definition) (changed bool, err error) {
			changed, d.Migrating = d.Migrating == number, (number+1)%(layout.Current+1)
			return changed, nil
		})
		if err != nil {
			return err
		}
	}
}
