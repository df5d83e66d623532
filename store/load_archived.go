package store

import (
	"context"
	"errors"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store/internal/layout"
)

// ErrNewFeed means that a program's short-lived keys cannot be loaded here, so it
// has to be loaded without its generation.
var ErrNewFeed = errors.New("the program needs a new event feed")

// LoadArchived is Load for a program from an Archive. With a generation, its event
// ids and cursors still hold, and the loader takes its short-lived keys.
func (s *Store) LoadArchived(ctx context.Context, p ArchivedProgram) (*Loader, error) {
	if err := p.Rules.Check(); err != nil {
		return nil, err
	}
	d := s.newDefinition(ctx, p.Rules, p.Generation)
	// A list that is empty, and not nil, replaces that of a program without users.
	d.Changes = append([]checkin.ProgramChange{}, p.Changes...)
	if p.TotalsFrom != nil {
		d.TotalsFrom = *p.TotalsFrom
	}
	if p.Generation == "" {
		d.Generation = layout.NewToken()
		return s.load(ctx, d)
	}

	taken, err := s.generationTaken(ctx, p.Generation)
	if err != nil {
		return nil, err
	}
	if taken {
		return nil, ErrNewFeed
	}
	return s.load(ctx, d)
}

// generationTaken reports whether this Redis has the generation, or is yet to free it.
func (s *Store) generationTaken(ctx context.Context, generation string) (bool, error) {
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
func (l *Loader) AddArchived(ctx context.Context, user ArchivedUser) error {
	p := l.program
	// The program will give these ids to the next tags that it lists.
	user.Record.TagIDs = slices.DeleteFunc(slices.Clone(user.Record.TagIDs), func(id checkin.TagID) bool { return id > p.LastTagID })
	if user.Record.LogApplied < p.LogEnd {
		// The log can pay the user and send events, which only the write path does.
		if p.definition.CatchUp.Token == "" {
			p.definition.CatchUp.Token = layout.NewToken()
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
	if len(user.History) > 0 {
		i := layout.PartitionIndex(user.ID, len(p.Parts))
		l.histories[i] = append(l.histories[i], user)
		l.historyEntries += len(user.History)
	}
	if err := l.Add(ctx, user.ID, user.Record); err != nil {
		return err
	}
	if l.historyEntries < maxHistoryEntries {
		return nil
	}
	return l.flushHistories(ctx)
}

// maxHistoryEntries bounds the memory and the pipelines of a load.
const maxHistoryEntries = 20_000

func (l *Loader) flushHistories(ctx context.Context) error {
	l.historyEntries = 0
	for i, part := range l.program.Parts {
		users := l.histories[i]
		if len(users) == 0 {
			continue
		}
		l.histories[i] = nil
		err := l.program.Store.Redis.PipelineConfirmed(ctx, func(pipe redis.Pipeliner) {
			for _, user := range users {
				pipe.RPush(ctx, part.HistoryKey(user.ID), user.History)
				// A pipeline that is sent again must not leave the entries there twice.
				pipe.LTrim(ctx, part.HistoryKey(user.ID), 0, int64(len(user.History)-1))
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// AddTotals takes a day that has not been added before. A read adds the partitions
// up, so it may all go to one.
func (l *Loader) AddTotals(ctx context.Context, totals DayTotals) error {
	var fields []any
	for field, sum := range totals.Sums {
		fields = append(fields, field, sum)
	}
	return l.program.Store.Redis.PipelineConfirmed(ctx, func(pipe redis.Pipeliner) {
		setFields(ctx, pipe, l.program.Parts[0].TotalsKey(totals.Day), fields)
	})
}
