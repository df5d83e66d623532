package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"daymark/internal/checkin"
	"daymark/store"
)

// ErrPartlyRestored is in the error of a Restore that failed after a program had appeared.
var ErrPartlyRestored = errors.New("only some programs were restored")

// Restore loads every program, and then lets them appear one by one. Each must be
// new to the store or have no users. With partitions at 0, each keeps its own number
// of them. It returns the programs whose short-lived keys had to stay behind.
func (b *Backup) Restore(ctx context.Context, s *store.Store, partitions int) (withoutShortLived []string, err error) {
	if err := b.checkEmpty(ctx, s); err != nil {
		return nil, err
	}
	r := &restoration{ctx: ctx, store: s, partitions: partitions}
	if err = r.run(b); err == nil {
		return r.withoutShortLived, nil
	}
	var restored []string
	for i, loader := range r.loaders {
		id, published := b.programIDs[i], i < r.published
		if !published {
			var failure error
			if published, failure = loader.Abandon(context.WithoutCancel(ctx)); failure != nil {
				err = errors.Join(err, fmt.Errorf("what was loaded of program %q may be left, so look at it before trying again: %w", id, failure))
			}
		}
		if published {
			restored = append(restored, id)
		}
	}
	if len(restored) > 0 {
		return nil, fmt.Errorf("%w (%s): %w", ErrPartlyRestored, strings.Join(restored, ", "), err)
	}
	return nil, err
}

func (b *Backup) checkEmpty(ctx context.Context, s *store.Store) error {
	for _, id := range b.programIDs {
		if err := s.CheckEmpty(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

// restoration is a store.Archive that loads each program out of sight.
type restoration struct {
	ctx        context.Context
	store      *store.Store
	partitions int

	// loaders are in the order of the file, and the first published of them have appeared.
	loaders   []*store.Loader
	published int
	// reloaded is set if the last program kept its generation.
	reloaded          bool
	withoutShortLived []string
	users             int
}

func (r *restoration) run(b *Backup) error {
	if err := b.reread(r.ctx, r); err != nil {
		return err
	}
	if err := r.finishProgram(); err != nil {
		return err
	}
	// Loading can take long enough for a running server to give a program users.
	if err := b.checkEmpty(r.ctx, r.store); err != nil {
		return err
	}
	for _, loader := range r.loaders {
		if err := loader.Publish(r.ctx); err != nil {
			return err
		}
		r.published++
	}
	return nil
}

func (r *restoration) finishProgram() error {
	if len(r.loaders) == 0 {
		return nil
	}
	return r.loader().Finish(r.ctx)
}

func (r *restoration) loader() *store.Loader { return r.loaders[len(r.loaders)-1] }

func (r *restoration) Program(rules checkin.Program, generation string) error {
	var loader *store.Loader
	err := r.finishProgram()
	// A receipt does not name its user, so it cannot follow them to another partition.
	partitions := cmp.Or(r.partitions, rules.Partitions)
	if err == nil && generation != "" && partitions == rules.Partitions {
		loader, err = r.store.Reload(r.ctx, rules, generation)
	}
	if r.reloaded = loader != nil; err == nil && !r.reloaded {
		if generation != "" {
			r.withoutShortLived = append(r.withoutShortLived, rules.ID)
		}
		rules.Partitions = partitions
		loader, err = r.store.Load(r.ctx, rules)
	}
	if loader != nil {
		r.loaders = append(r.loaders, loader)
	}
	return err
}

// renewEvery is a number of users that loads in well under a minute.
const renewEvery = 100_000

func (r *restoration) User(userID string, record checkin.Record) error {
	if r.users++; r.users%renewEvery == 0 {
		for _, loader := range r.loaders {
			if err := loader.Renew(r.ctx); err != nil {
				return err
			}
		}
	}
	return r.loader().Add(r.ctx, userID, record)
}

func (r *restoration) ShortLived(key store.ShortLived) error {
	if !r.reloaded {
		return nil
	}
	return r.loader().AddShortLived(r.ctx, key)
}
