package transfer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

// source is a key to be read a page at a time.
type source struct {
	key string
	row layout.Row
	// as is what each piece starts from.
	as Key
	// cursor is empty before the first page and after the last.
	cursor string
	page   redis.Cmder
}

// wholeKey is a page size that no key reaches.
const wholeKey = 1 << 30

// ask queues the next page.
func (s *source) ask(ctx context.Context, pipe redis.Pipeliner, size int) {
	switch s.row.Type {
	case layout.String:
		s.page = pipe.Get(ctx, s.key)
	case layout.List:
		s.page = pipe.LRange(ctx, s.key, 0, -1)
	case layout.Stream:
		s.page = pipe.XRangeN(ctx, s.key, cmp.Or(s.cursor, "-"), "+", int64(size))
	default:
		scan := map[layout.Type]string{layout.Hash: "hscan", layout.UnsortedSet: "sscan", layout.SortedSet: "zscan"}[s.row.Type]
		s.page = redis.NewScanCmd(ctx, nil, scan, s.key, cmp.Or(s.cursor, "0"), "count", size)
		_ = pipe.Process(ctx, s.page)
	}
}

// pass passes on the page that has come, and moves the cursor.
func (s *source) pass(to func(Key) error) error {
	k := s.as
	s.cursor = ""
	switch page := s.page.(type) {
	case *redis.StringCmd:
		if page.Err() != nil {
			return nil // The key is missing.
		}
		k.Text = page.Val()
	case *redis.StringSliceCmd:
		k.Fields = page.Val()
	case *redis.ScanCmd:
		fields, next := page.Val()
		if next != 0 {
			s.cursor = fmt.Sprint(next)
		}
		// In order, so that the same data gives the same file.
		k.Fields = slices.Concat(slices.SortedFunc(slices.Chunk(fields, stride(s.row.Type)), slices.Compare)...)
	case *redis.XMessageSliceCmd:
		return s.passEntries(page.Val(), to)
	}
	return k.inPieces(s.row.Type, to)
}

func (s *source) passEntries(entries []redis.XMessage, to func(Key) error) error {
	for _, entry := range entries {
		k := s.as
		k.EntryID, s.cursor = entry.ID, "("+entry.ID
		for _, name := range slices.Sorted(maps.Keys(entry.Values)) {
			k.Fields = append(k.Fields, name, fmt.Sprint(entry.Values[name]))
		}
		if err := to(k); err != nil {
			return err
		}
	}
	return nil
}

// readKeys passes on each key in turn. The first pages of many share a round trip.
func readKeys(ctx context.Context, s *store.Store, sources []*source, to func(Key) error) error {
	for some := range slices.Chunk(sources, layout.IDsPerBlock) {
		lives := make([]*redis.DurationCmd, len(some))
		err := s.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for i, source := range some {
				source.ask(ctx, pipe, conn.ScanBatch)
				lives[i] = pipe.PTTL(ctx, source.key)
			}
		})
		if err != nil {
			return err
		}
		for i, source := range some {
			if left := lives[i].Val(); left > 0 {
				source.as.ExpiresAt = time.Now().Add(left).UTC().Truncate(time.Millisecond)
			}
			if err := source.passAll(ctx, s, to); err != nil {
				return fmt.Errorf("%s: %w", source.key, err)
			}
		}
	}
	return nil
}

// passAll passes on the page that has come, and then those that follow it.
func (s *source) passAll(ctx context.Context, from *store.Store, to func(Key) error) error {
	for {
		if err := s.pass(to); err != nil || s.cursor == "" {
			s.page = nil
			return err
		}
		if err := from.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) { s.ask(ctx, pipe, conn.ScanBatch) }); err != nil {
			return err
		}
	}
}
