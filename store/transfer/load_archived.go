package transfer

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/layout"
)

// ErrNewFeed means that a program's feed cannot be loaded here, so it has to be loaded
// without its generation.
var ErrNewFeed = errors.New("the program needs a new event feed")

// LoadArchived is Load for a program from an Archive. With a generation, its cursors
// still hold, and the loader takes its feed.
func LoadArchived(ctx context.Context, s *store.Store, archived Program) (*Loader, error) {
	if err := archived.Rules.Check(); err != nil {
		return nil, err
	}
	if archived.Generation != "" {
		taken, err := generationTaken(ctx, s, archived.Generation)
		if err != nil {
			return nil, err
		}
		if taken {
			return nil, ErrNewFeed
		}
	}
	p, d := s.Unpublished(ctx, archived.Rules, cmp.Or(archived.Generation, layout.NewToken()))
	// A list that is empty, and not nil, replaces that of a program without users.
	d.Lineage, d.Changes = archived.Lineage, append([]checkin.ProgramChange{}, archived.Changes...)
	if archived.TotalsFrom != nil {
		d.TotalsFrom = *archived.TotalsFrom
	}
	l := &Loader{
		program: p, definition: d, boards: p.KeptBoards(p.Today(ctx)), batches: make([]loadBatch, len(p.Parts)),
		keys: keyWriter{store: s}, keepsFeed: archived.Generation != "",
	}
	return l, l.lease(ctx, "nx")
}

// generationTaken reports whether this Redis has the generation, or is yet to free it.
func generationTaken(ctx context.Context, s *store.Store, generation string) (bool, error) {
	registry := redis.NewStringSliceCmd(ctx, "hvals", s.Keys.ProgramsKey())
	trashed := redis.NewFloatCmd(ctx, "zscore", s.Keys.TrashKey(), generation)
	if err := s.Redis.Do(ctx, registry, trashed); err != nil {
		return false, err
	}
	inUse := slices.ContainsFunc(registry.Val(), func(stored string) bool {
		d, _ := layout.DecodeDefinition(stored) // A damaged definition may still name its generation.
		return d.Generation == generation || d.Pending != nil && d.Pending.Generation == generation
	})
	return inUse || trashed.Err() == nil, nil
}

// AddArchived is Add for a user from an Archive, whose record may follow older or
// newer rules than the program's: it was catching up, or changed during the backup.
func (l *Loader) AddArchived(ctx context.Context, user User) error {
	p := l.program
	// The program will give these ids to the next tags that it lists.
	user.Record.TagIDs = slices.DeleteFunc(slices.Clone(user.Record.TagIDs), func(id checkin.TagID) bool { return id > p.LastTagID })
	if user.Record.LogApplied < p.LogEnd {
		// The log can pay the user and send events, which only the write path does.
		if l.definition.CatchUp.Token == "" {
			l.definition.CatchUp.Token = layout.NewToken()
		}
	} else {
		// At the instant of its last write no day has ended, so only the rules make a difference.
		current, err := checkin.NewUser(user.ID, user.Record, p.Program, user.Record.WrittenAt)
		if err != nil {
			return err
		}
		current.CatchUp()
		if current.Changed {
			user.Record = current.Record
		}
	}
	if err := l.AddKey(ctx, Key{Name: layout.Bare.HistoryKey(user.ID), Fields: user.History}); err != nil {
		return err
	}
	return l.Add(ctx, user.ID, user.Record)
}
