package transfer

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/layout"
	"daymark/store/ledger"
)

// Loader fills a new generation of a program with whole records. It builds their
// derived keys in Go, which is far quicker than a commit for each. Nothing can
// be seen until Publish.
type Loader struct {
	program    *store.Program
	definition *layout.Definition
	boards     layout.KeptBoards
	batches    []loadBatch
	keys       keyWriter
	// points is the sum of the users' points.
	points int64
	// keepsFeed is set if the program has the generation that it had in its file.
	keepsFeed bool
	// leasedAt is when the generation's stay in the trash was last extended.
	leasedAt time.Time
}

const (
	// loadBatchSize keeps a command, with two arguments a user, below 3,000 arguments.
	loadBatchSize = 1024
	// A generation waits in the trash while it loads, so that Upkeep frees it if
	// the loader dies.
	loadLease = time.Hour
)

// Load starts to load a program that has no users, or does not exist yet.
func Load(ctx context.Context, s *store.Store, rules checkin.Program) (*Loader, error) {
	return LoadArchived(ctx, s, Program{Rules: rules})
}

// Renew keeps what is loaded from being freed. A loader that waits for others
// needs it every few minutes.
func (l *Loader) Renew(ctx context.Context) error {
	if time.Since(l.leasedAt) > loadLease/2 {
		return errors.New("the load stalled for so long that its keys may have been freed; run it again")
	}
	// A copy that arrives after Publish must not put the generation back in the trash.
	return l.lease(ctx, "xx")
}

func (l *Loader) lease(ctx context.Context, condition string) error {
	l.leasedAt = time.Now()
	s := l.program.Store
	return s.Redis.Do(ctx, redis.NewIntCmd(ctx, "zadd", s.Keys.TrashKey(), condition, l.leasedAt.Add(loadLease).UnixMilli(), l.program.Generation()))
}

// Add takes a user who has not been added before.
func (l *Loader) Add(ctx context.Context, userID string, record checkin.Record) error {
	i := layout.PartitionIndex(userID, len(l.batches))
	batch := &l.batches[i]
	if batch.counts == nil {
		batch.counts = map[days.Day]int{}
	}
	// A test clock can start again before the boards that it had reached.
	if record.WrittenAt.After(l.program.Store.Now(ctx)) {
		for _, board := range l.program.KeptBoards(l.program.DayAt(record.WrittenAt)) {
			if !slices.Contains(l.boards, board) {
				l.boards = append(l.boards, board)
			}
		}
	}
	l.points += int64(record.Points)
	batch.userIDs, batch.records = append(batch.userIDs, userID), append(batch.records, record)
	if n := len(batch.userIDs); n == loadBatchSize || (batch.first+n)%l.program.Store.ChunkBits == 0 {
		return l.flush(ctx, i)
	}
	return nil
}

func (l *Loader) flush(ctx context.Context, i int) error {
	part, batch := l.program.Parts[i], l.batches[i]
	if len(batch.userIDs) == 0 {
		return nil
	}
	if err := l.Renew(ctx); err != nil {
		return err
	}
	l.batches[i] = loadBatch{first: batch.first + len(batch.userIDs), counts: batch.counts}
	return l.program.Store.Redis.PipelineConfirmed(ctx, func(pipe redis.Pipeliner) {
		batch.write(ctx, pipe, l.program, part, l.boards)
	})
}

// Finish writes what is left. Nothing may be added after it.
func (l *Loader) Finish(ctx context.Context) error {
	for i := range l.batches {
		if err := l.flush(ctx, i); err != nil {
			return err
		}
	}
	if err := l.keys.flush(ctx); err != nil {
		return err
	}
	return l.Renew(ctx)
}

// Publish finishes the load and makes it the program, unless that has gained users.
func (l *Loader) Publish(ctx context.Context) error {
	return l.publish(ctx, &HasUsersError{l.program.ID})
}

// Replace is Publish over a program that may have users.
func (l *Loader) Replace(ctx context.Context) error { return l.publish(ctx, nil) }

func (l *Loader) publish(ctx context.Context, refusal error) error {
	if err := l.Finish(ctx); err != nil {
		return err
	}
	// A backup is no snapshot, so its ledger may count writes that its records lack.
	turnover, err := ledger.ReadTurnover(ctx, l.program)
	if err != nil {
		return err
	}
	if _, err := ledger.Correct(ctx, l.program, turnover, l.points); err != nil {
		return err
	}
	return l.program.Publish(ctx, refusal)
}

// Abandon frees what was loaded, unless it is the program: a Publish that failed
// may have got that far, and writes may have been acknowledged since.
func (l *Loader) Abandon(ctx context.Context) (published bool, err error) {
	s, generation := l.program.Store, l.program.Generation()
	current, err := storedProgram(ctx, s, l.program.ID)
	if err != nil {
		return false, err
	}
	if current != nil && current.Generation() == generation {
		return true, nil
	}
	return false, s.Purge(ctx, generation)
}
