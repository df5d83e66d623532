package store

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
	"daymark/internal/fault"
)

// Loader fills a new generation of a program with whole records. It builds their
// derived keys in Go, which is far quicker than a commit for each. Nothing can
// be seen until Publish.
type Loader struct {
	program    *Program
	boards     []checkin.Board
	batches    []loadBatch
	shortLived []ShortLived
	// leasedAt is when the generation's stay in the trash was last extended.
	leasedAt time.Time
	// replaced is the empty program that Publish found, if any.
	replaced *Program
}

const (
	loadBatchSize = 1024
	// A generation waits in the trash while it loads, so that Upkeep frees it if
	// the loader dies.
	loadLease = time.Hour
)

// CheckEmpty refuses a program that Publish would refuse.
func (s *Store) CheckEmpty(ctx context.Context, programID string) error {
	p, err := s.findProgram(ctx, programID)
	if p == nil {
		return err
	}
	if used, err := p.HasUsers(ctx); !used {
		return err
	}
	return errHasUsers(programID)
}

func errHasUsers(programID string) error {
	return fault.New(fault.BadUserInput, "program %q already has users", programID)
}

// Load starts to load a program that has no users, or does not exist yet.
func (s *Store) Load(ctx context.Context, rules checkin.Program) (*Loader, error) {
	return s.load(ctx, rules, newToken())
}

// Reload is Load under the generation that the program had in another engine, so
// that its event ids and cursors still hold. It returns nil if this Redis has
// that generation already, or is yet to free it.
func (s *Store) Reload(ctx context.Context, rules checkin.Program, generation string) (*Loader, error) {
	registry := redis.NewStringSliceCmd(ctx, "hvals", s.programsKey())
	trashed := redis.NewFloatCmd(ctx, "zscore", s.trashKey(), generation)
	if err := s.do(ctx, registry, trashed); err != nil {
		return nil, err
	}
	if trashed.Err() == nil || strings.Contains(strings.Join(registry.Val(), ""), generation) {
		return nil, nil
	}
	return s.load(ctx, rules, generation)
}

func (s *Store) load(ctx context.Context, rules checkin.Program, generation string) (*Loader, error) {
	if err := rules.Check(); err != nil {
		return nil, err
	}
	p := s.programOf(newDefinition(rules, generation))
	l := &Loader{program: p, boards: p.keptBoards(p.Today(ctx)), batches: make([]loadBatch, rules.Partitions), leasedAt: time.Now()}
	return l, l.Renew(ctx)
}

// Renew keeps what is loaded from being freed. A loader that waits for others
// needs it every few minutes.
func (l *Loader) Renew(ctx context.Context) error {
	if time.Since(l.leasedAt) > loadLease/2 {
		return errors.New("the load stalled for so long that its keys may have been freed; run it again")
	}
	l.leasedAt = time.Now()
	s := l.program.store
	return s.do(ctx, redis.NewIntCmd(ctx, "zadd", s.trashKey(), l.leasedAt.Add(loadLease).UnixMilli(), l.program.definition.Generation))
}

// Add takes a user who has not been added before.
func (l *Loader) Add(ctx context.Context, userID string, record checkin.Record) error {
	i := partitionIndex(userID, len(l.batches))
	batch := &l.batches[i]
	if batch.counts == nil {
		batch.counts = map[checkin.Day]int{}
	}
	for day := range record.CheckedIn.All() {
		batch.counts[day]++
	}
	// A test clock can start again before the boards that it had reached.
	if record.WrittenAt.After(l.program.store.Now(ctx)) {
		for _, board := range l.program.keptBoards(l.program.timeline.DayAt(record.WrittenAt)) {
			if !slices.Contains(l.boards, board) {
				l.boards = append(l.boards, board)
			}
		}
	}
	batch.userIDs, batch.records = append(batch.userIDs, userID), append(batch.records, record)
	if n := len(batch.userIDs); n == loadBatchSize || (batch.first+n)%l.program.store.chunkBits == 0 {
		return l.flush(ctx, i)
	}
	return nil
}

func (l *Loader) flush(ctx context.Context, i int) error {
	part, batch := l.program.partitions[i], l.batches[i]
	if len(batch.userIDs) == 0 {
		return nil
	}
	if err := l.Renew(ctx); err != nil {
		return err
	}
	l.batches[i] = loadBatch{first: batch.first + len(batch.userIDs), counts: batch.counts}
	return l.program.store.pipelineConfirmed(ctx, func(pipe redis.Pipeliner) {
		batch.writeRecords(ctx, pipe, part)
		batch.writeBitmaps(ctx, pipe, part, l.program.store.chunkBits)
		batch.writeBoards(ctx, pipe, part, l.boards)
	})
}

// AddShortLived takes a key that has passed a ShortLivedChecker, for a loader from Reload.
func (l *Loader) AddShortLived(ctx context.Context, key ShortLived) error {
	if l.shortLived = append(l.shortLived, key); len(l.shortLived) < loadBatchSize {
		return nil
	}
	return l.flushShortLived(ctx)
}

func (l *Loader) flushShortLived(ctx context.Context) error {
	keys := l.shortLived
	l.shortLived = nil
	return l.program.store.pipeline(ctx, func(pipe redis.Pipeliner) {
		for _, k := range keys {
			key, left := string(l.program.partitions[k.Partition])+k.Name, time.Until(k.ExpiresAt)
			switch {
			case !k.ExpiresAt.IsZero() && left <= 0:
				continue
			case k.EntryID != "":
				pipe.XAdd(ctx, &redis.XAddArgs{Stream: key, ID: k.EntryID, Values: k.Fields})
			case len(k.Fields) > 0:
				pipe.HSet(ctx, key, k.Fields)
			default:
				pipe.Set(ctx, key, k.Text, 0)
			}
			if !k.ExpiresAt.IsZero() {
				pipe.PExpire(ctx, key, max(left, time.Millisecond))
			}
		}
	})
}

// Finish writes what is left. Nothing may be added after it.
func (l *Loader) Finish(ctx context.Context) error {
	for i := range l.batches {
		if err := l.flush(ctx, i); err != nil {
			return err
		}
	}
	if err := l.flushShortLived(ctx); err != nil {
		return err
	}
	return l.Renew(ctx)
}

// Publish finishes the load and makes it the program, unless that has gained users.
func (l *Loader) Publish(ctx context.Context) error {
	if err := l.Finish(ctx); err != nil {
		return err
	}
	s, id, next := l.program.store, l.program.ID, l.program.definition
	for {
		var published *Program
		old, err := s.findProgram(ctx, id)
		switch {
		case err != nil:
		case old == nil:
			published, err = s.replaceProgram(ctx, id, nil, next)
		case old.definition.Generation == next.Generation:
			published = old
		default:
			l.replaced = old
			published, err = old.replaceIfEmpty(ctx, next, errHasUsers(id))
		}
		if published != nil || err != nil {
			return err
		}
	}
}

// Abandon frees what was loaded. After Publish it first puts back the empty
// program that was there before, or none.
func (l *Loader) Abandon(ctx context.Context) error {
	s, id, generation := l.program.store, l.program.ID, l.program.definition.Generation
	for {
		current, err := s.findProgram(ctx, id)
		switch {
		case err != nil:
		case current == nil || current.definition.Generation != generation:
			return s.purge(ctx, generation)
		case l.replaced == nil:
			_, err = s.swapDefinition(ctx, id, current, "", "")
		default:
			_, err = s.replaceProgram(ctx, id, current, newDefinition(*l.replaced.Program, newToken()))
		}
		if err != nil {
			return err
		}
	}
}
