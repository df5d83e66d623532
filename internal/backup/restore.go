package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"daymark/checkin"
	"daymark/store"
)

// ErrPartlyRestored is in the error of a Restore that failed after a program had appeared.
var ErrPartlyRestored = errors.New("only some programs were restored")

// Restored says what a restore did.
type Restored struct {
	Totals
	// NewFeeds lists the programs whose short-lived keys had to stay behind.
	NewFeeds []string
	// KeptDefault is set if the file's default program had rules but no users, and
	// gave way to the store's.
	KeptDefault bool
}

// Restore loads every program, and then lets them appear one by one. Each must be
// new to the store or have no users. With partitions at 0, each keeps its own number
// of them.
func (b *Backup) Restore(ctx context.Context, s *store.Store, partitions int) (Restored, error) {
	r := &restoration{ctx: ctx, store: s, partitions: partitions, result: Restored{Totals: Totals{Users: b.Users}}}
	if err := r.plan(b); err != nil {
		return Restored{}, err
	}
	if err := r.run(b); err != nil {
		return Restored{}, r.abandon(err)
	}
	return r.result, nil
}

// Resume restores a data file to a new, empty engine, which goes on as the same data.
func (b *Backup) Resume(ctx context.Context, s *store.Store) error {
	if err := s.AddOrigins(ctx, b.origins); err != nil {
		return err
	}
	_, err := b.Restore(ctx, s, 0)
	return err
}

// restoration is a store.Archive that loads each program out of sight.
type restoration struct {
	ctx        context.Context
	store      *store.Store
	partitions int

	// programIDs and loaders are in the order of the file, and the first published
	// of them have appeared.
	programIDs []string
	loaders    []*store.Loader
	published  int
	// skipped is set while the lines are those of a program that is left out, and
	// reloaded while they are those of one that kept its generation.
	skipped, reloaded bool
	users             int
	result            Restored
}

// plan chooses the programs, and refuses what it can before anything is written.
func (r *restoration) plan(b *Backup) error {
	for _, p := range b.programs {
		// Nearly every backup has a default program, wanted or not.
		if p.rules.ID == checkin.DefaultProgram && p.users == 0 {
			inUse, err := r.store.DefaultInUse(r.ctx)
			if err != nil {
				return err
			}
			if inUse {
				r.result.KeptDefault = !store.AsNew(p.rules)
				continue
			}
		}
		r.programIDs = append(r.programIDs, p.rules.ID)
	}
	r.result.Programs = len(r.programIDs)

	return r.store.CheckEmpty(r.ctx, r.programIDs)
}

func (r *restoration) run(b *Backup) error {
	if err := b.reread(r.ctx, r); err != nil {
		return err
	}
	if err := r.finishProgram(); err != nil {
		return err
	}
	// Loading can take long enough for a running server to give a program users.
	if err := r.store.CheckEmpty(r.ctx, r.programIDs); err != nil {
		return err
	}
	for _, loader := range r.loaders {
		if err := loader.Publish(r.ctx); err != nil {
			return err
		}
		r.published++
	}
	// This comes last, or a restore that failed would let a backup replace the file.
	return r.store.AddOrigins(r.ctx, b.origins)
}

// abandon frees the programs that have not appeared, and names those that have in err.
func (r *restoration) abandon(err error) error {
	var restored []string
	for i, loader := range r.loaders {
		id, published := r.programIDs[i], i < r.published
		if !published {
			var failure error
			published, failure = loader.Abandon(context.WithoutCancel(r.ctx))
			if failure != nil {
				err = errors.Join(err, fmt.Errorf("what was loaded of program %q may be left, so look at it before trying again: %w", id, failure))
			}
		}
		if published {
			restored = append(restored, id)
		}
	}
	if len(restored) > 0 {
		return fmt.Errorf("%w (%s): %w", ErrPartlyRestored, strings.Join(restored, ", "), err)
	}
	return err
}

func (r *restoration) finishProgram() error {
	if len(r.loaders) == 0 {
		return nil
	}
	return r.loader().Finish(r.ctx)
}

func (r *restoration) loader() *store.Loader { return r.loaders[len(r.loaders)-1] }

func (*restoration) Origins([]string) error { return nil }

func (r *restoration) Program(p store.ArchivedProgram) error {
	r.skipped, r.reloaded = !slices.Contains(r.programIDs, p.Rules.ID), false
	if r.skipped {
		return nil
	}
	if err := r.finishProgram(); err != nil {
		return err
	}
	loader, err := r.startProgram(p)
	if loader != nil {
		r.loaders = append(r.loaders, loader)
	}
	return err
}

// startProgram keeps a data file's generation where it can.
func (r *restoration) startProgram(p store.ArchivedProgram) (*store.Loader, error) {
	partitions := cmp.Or(r.partitions, p.Rules.Partitions)
	// A receipt does not name its user, so it cannot follow them to another partition.
	if p.Generation != "" && partitions == p.Rules.Partitions {
		loader, err := r.store.LoadArchived(r.ctx, p)
		if !errors.Is(err, store.ErrNewFeed) {
			r.reloaded = true
			return loader, err
		}
	}
	if p.Generation != "" {
		r.result.NewFeeds = append(r.result.NewFeeds, p.Rules.ID)
	}
	p.Generation, p.Rules.Partitions = "", partitions
	return r.store.LoadArchived(r.ctx, p)
}

// renewEvery is a number of users that loads in well under a minute.
const renewEvery = 100_000

func (r *restoration) User(user store.ArchivedUser) error {
	r.users++
	if r.users%renewEvery == 0 {
		for _, loader := range r.loaders {
			if err := loader.Renew(r.ctx); err != nil {
				return err
			}
		}
	}
	return r.loader().AddArchived(r.ctx, user)
}

func (r *restoration) Totals(totals store.DayTotals) error {
	if r.skipped {
		return nil
	}
	return r.loader().AddTotals(r.ctx, totals)
}

func (r *restoration) ShortLived(key store.ShortLived) error {
	if !r.reloaded {
		return nil
	}
	return r.loader().AddShortLived(r.ctx, key)
}
