package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/transfer"
)

// ErrPartlyRestored is in the error of a Restore that failed after a program had appeared.
var ErrPartlyRestored = errors.New("only some programs were restored")

// Restored says what a restore did.
type Restored struct {
	Totals
	// NewFeeds lists the programs whose events had to stay behind.
	NewFeeds []string
	// KeptDefault is set if the file's default program had rules but no users, and
	// gave way to the store's.
	KeptDefault bool
	// Replaced lists the programs that had users and were replaced after a loss of data,
	// and Spared those that were left as they are, since the loss did not touch them.
	Replaced, Spared []string
	// AccessLeftOut is set if the file has keys or people that were not asked for.
	AccessLeftOut bool
}

// Choices are what a restore can be told.
type Choices struct {
	// Partitions is every program's number of them. At 0, each keeps its own.
	Partitions int
	// WithAccess brings back the keys and people, some of whom may have been revoked since.
	WithAccess bool
	// Only, unless it is empty, lists the programs to restore.
	Only []string
}

// Restore loads every program, and then lets them appear one by one. Each must be
// new to the store or have no users, unless the file mends a loss of data.
func (b *Backup) Restore(ctx context.Context, s *store.Store, choices Choices) (Restored, error) {
	r := &restoration{ctx: transfer.Recovering(ctx), store: s, partitions: choices.Partitions, only: choices.Only, shared: transfer.LoadShared(s, choices.WithAccess)}
	if err := r.plan(b); err != nil {
		return Restored{}, err
	}
	if err := r.run(b); err != nil {
		return Restored{}, r.abandon(err)
	}
	r.result.AccessLeftOut = r.shared.AccessLeftOut
	return r.result, nil
}

// Resume restores the file to a new, empty engine, which goes on as the same data.
func (b *Backup) Resume(ctx context.Context, s *store.Store) error {
	if err := transfer.AddOrigins(ctx, s, b.origins); err != nil {
		return err
	}
	_, err := b.Restore(ctx, s, Choices{WithAccess: true})
	return err
}

// restoration is a transfer.Archive that loads each program out of sight.
type restoration struct {
	ctx        context.Context
	store      *store.Store
	partitions int
	only       []string
	shared     *transfer.SharedLoader

	// programIDs and loaders are in the order of the file, and the first published
	// of them have appeared.
	programIDs []string
	loaders    []*transfer.Loader
	published  int
	// skipped is set while the lines are those of a program that is left out.
	skipped bool
	users   int
	result  Restored
}

// plan chooses the programs, and refuses what it can before anything is written.
func (r *restoration) plan(b *Backup) error {
	mending, err := transfer.PlanMending(r.ctx, r.store, b.origins)
	if err != nil {
		return err
	}
	for _, id := range r.only {
		if !slices.ContainsFunc(b.programs, func(p listed) bool { return p.rules.ID == id }) {
			return fault.Invalid("--program", "the file has no program %.64q", id)
		}
	}
	for _, p := range b.programs {
		switch id := p.rules.ID; {
		case len(r.only) > 0 && !slices.Contains(r.only, id):
			continue
		case slices.Contains(mending.Keep, id):
			r.result.Spared = append(r.result.Spared, id)
			continue
		case slices.Contains(mending.Replace, id):
			r.result.Replaced = append(r.result.Replaced, id)
		// Nearly every backup has a default program, wanted or not.
		case id == checkin.DefaultProgram && p.users == 0:
			inUse, err := transfer.DefaultInUse(r.ctx, r.store)
			if err != nil {
				return err
			}
			if inUse {
				r.result.KeptDefault = !transfer.AsNew(p.rules)
				continue
			}
		}
		r.programIDs = append(r.programIDs, p.rules.ID)
		r.result.Users += p.users
	}
	r.result.Programs = len(r.programIDs)
	return r.checkEmpty()
}

func (r *restoration) replaces(id string) bool { return slices.Contains(r.result.Replaced, id) }

func (r *restoration) checkEmpty() error {
	return transfer.CheckEmpty(r.ctx, r.store, slices.DeleteFunc(slices.Clone(r.programIDs), r.replaces))
}

func (r *restoration) run(b *Backup) error {
	if err := b.reread(r.ctx, r); err != nil {
		return err
	}
	if err := r.publish(); err != nil {
		return err
	}
	if err := r.shared.Finish(r.ctx); err != nil {
		return err
	}
	// This comes last, or a restore that failed would let a backup replace the file.
	if err := transfer.AddOrigins(r.ctx, r.store, b.origins); err != nil {
		return err
	}
	if len(r.only) > 0 {
		return nil // After a loss of data, the other programs may still be missing.
	}
	_, err := r.store.Safety.ClearMark(r.ctx)
	return err
}

// publish lets the programs appear, unless they have.
func (r *restoration) publish() error {
	if r.published == len(r.loaders) {
		return nil
	}
	if err := r.finishProgram(); err != nil {
		return err
	}
	// Loading can take long enough for a running server to give a program users.
	if err := r.checkEmpty(); err != nil {
		return err
	}
	for i, loader := range r.loaders {
		publish := loader.Publish
		if r.replaces(r.programIDs[i]) {
			publish = loader.Replace
		}
		if err := publish(r.ctx); err != nil {
			return err
		}
		r.published++
	}
	return nil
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

func (r *restoration) loader() *transfer.Loader { return r.loaders[len(r.loaders)-1] }

func (*restoration) Origins([]string) error { return nil }

func (r *restoration) Program(p transfer.Program) error {
	r.skipped = !slices.Contains(r.programIDs, p.Rules.ID)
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
func (r *restoration) startProgram(p transfer.Program) (*transfer.Loader, error) {
	partitions := cmp.Or(r.partitions, p.Rules.Partitions)
	// A receipt does not name its user, so it cannot follow them to another partition.
	if p.Generation != "" && partitions == p.Rules.Partitions {
		loader, err := transfer.LoadArchived(r.ctx, r.store, p)
		if !errors.Is(err, transfer.ErrNewFeed) {
			return loader, err
		}
	}
	if p.Generation != "" {
		r.result.NewFeeds = append(r.result.NewFeeds, p.Rules.ID)
	}
	p.Generation, p.Rules.Partitions = "", partitions
	return transfer.LoadArchived(r.ctx, r.store, p)
}

// renewEvery is a number of users that loads in well under a minute.
const renewEvery = 100_000

func (r *restoration) User(user transfer.User) error {
	r.users++
	if r.users%renewEvery == 0 {
		for _, loader := range r.loaders {
			if err := loader.Renew(r.ctx); err != nil {
				return err
			}
		}
	}
	if r.skipped {
		return nil
	}
	return r.loader().AddArchived(r.ctx, user)
}

func (r *restoration) Key(key transfer.Key) error {
	if r.skipped {
		return nil
	}
	return r.loader().AddKey(r.ctx, key)
}

// Shared lets the programs appear first, since nothing can take a shared key back.
func (r *restoration) Shared(key transfer.Key) error {
	if err := r.publish(); err != nil {
		return err
	}
	return r.shared.Add(r.ctx, key)
}
