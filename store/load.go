package store

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
	"daymark/internal/fault"
)

// Loader fills a new generation of a program with whole records. It builds their
// derived keys in Go, which is far quicker than a commit for each. Nothing can
// be seen until Publish.
type Loader struct {
	program *Program
	boards  []checkin.Board
	batches []loadBatch
	// leasedAt is when the generation's stay in the trash was last extended.
	leasedAt time.Time
}

// loadBatch is the users of one partition who are yet to be written. They lie in
// one chunk, and the first one's number is a multiple of 8.
type loadBatch struct {
	first   int
	userIDs []string
	records []checkin.Record
	// counts runs on from batch to batch and is written whole, because a pipeline
	// that is resent must not add twice.
	counts map[checkin.Day]int
}

const (
	loadBatchUsers = 1024
	// A generation waits in the trash while it loads, so that Upkeep frees it if
	// the loader dies.
	loadLease = time.Hour
)

// Load starts to load a program that has no users, or does not exist yet.
func (s *Store) Load(ctx context.Context, rules checkin.Program) (*Loader, error) {
	if err := rules.Check(); err != nil {
		return nil, err
	}
	p := s.programOf(newDefinition(rules, newToken()))
	l := &Loader{p, p.keptBoards(p.Today(ctx)), make([]loadBatch, rules.Partitions), time.Now()}
	return l, l.renewLease(ctx)
}

func (l *Loader) renewLease(ctx context.Context) error {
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
	batch.userIDs, batch.records = append(batch.userIDs, userID), append(batch.records, record)
	if n := len(batch.userIDs); n == loadBatchUsers || (batch.first+n)%l.program.store.chunkBits == 0 {
		return l.flush(ctx, i)
	}
	return nil
}

func (l *Loader) flush(ctx context.Context, i int) error {
	if err := l.renewLease(ctx); err != nil {
		return err
	}
	part, batch := l.program.partitions[i], l.batches[i]
	l.batches[i] = loadBatch{first: batch.first + len(batch.userIDs), counts: batch.counts}
	if len(batch.userIDs) == 0 {
		return nil
	}
	return l.program.store.pipeline(ctx, func(pipe redis.Pipeliner) {
		batch.writeRecords(ctx, pipe, part)
		batch.writeBitmaps(ctx, pipe, part, l.program.store.chunkBits)
		batch.writeBoards(ctx, pipe, part, l.boards)
	})
}

func (b loadBatch) writeRecords(ctx context.Context, pipe redis.Pipeliner, part partition) {
	var records []any
	blocks := map[int][]any{}
	for i, userID := range b.userIDs {
		number := b.first + i
		records = append(records, part.recordKey(userID), strconv.AppendInt(b.records[i].Encode(), int64(number), 10))
		blocks[number/idsPerBlock] = append(blocks[number/idsPerBlock], number%idsPerBlock, userID)
	}
	pipe.MSet(ctx, records...)
	for block, fields := range blocks {
		pipe.HSet(ctx, part.idsKey(block), fields...)
	}
	pipe.Set(ctx, part.nextKey(), b.first+len(b.userIDs), 0)
}

func (b loadBatch) writeBitmaps(ctx context.Context, pipe redis.Pipeliner, part partition, chunkBits int) {
	days, firsts := map[checkin.Day][]byte{}, map[checkin.Day][]byte{}
	var everyone []byte
	set := func(bitmap []byte, i int) []byte {
		if bitmap == nil {
			bitmap = make([]byte, (len(b.records)+7)/8)
		}
		bitmap[i/8] |= 0x80 >> (i % 8)
		return bitmap
	}
	for i := range b.records {
		for day := range b.records[i].CheckedIn.All() {
			days[day], everyone = set(days[day], i), set(everyone, i)
		}
		if day, known := firstDay(&b.records[i]); known {
			firsts[day] = set(firsts[day], i)
		}
	}

	chunk := b.first / chunkBits
	write := func(key string, bitmap []byte) {
		if chunk > 0 {
			pipe.SetBit(ctx, key, int64(chunkBits-1), 0)
		}
		pipe.SetRange(ctx, key, int64(b.first%chunkBits/8), string(bitmap))
	}
	var counts []any
	for day, bitmap := range days {
		write(part.dayKey(day, chunk), bitmap)
		counts = append(counts, dayField(day), b.counts[day])
	}
	for day, bitmap := range firsts {
		write(part.firstKey(day, chunk), bitmap)
	}
	if everyone != nil {
		write(part.everyoneKey(chunk), everyone)
		pipe.HSet(ctx, part.countsKey(), counts...)
	}
}

func (b loadBatch) writeBoards(ctx context.Context, pipe redis.Pipeliner, part partition, boards []checkin.Board) {
	for _, board := range boards {
		var members []redis.Z
		for i, userID := range b.userIDs {
			if member := memberOf(board, userID, &b.records[i]); member != "" {
				members = append(members, redis.Z{Member: member})
			}
		}
		if len(members) > 0 {
			pipe.ZAdd(ctx, part.boardKey(board), members...)
		}
	}
}

// Publish makes what was loaded the program, unless it has gained users.
func (l *Loader) Publish(ctx context.Context) error {
	for i := range l.batches {
		if err := l.flush(ctx, i); err != nil {
			return err
		}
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
			published, err = old.replaceIfEmpty(ctx, next, fault.Invalid("program", "%q already has users", id))
		}
		if published != nil || err != nil {
			return err
		}
	}
}
