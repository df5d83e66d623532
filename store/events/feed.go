// Package events reads the events that commits write: as a feed with cursors, and
// as outboxes to deliver webhooks from.
package events

import (
	"context"
	"encoding/binary"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

const maxPage = 1000

// Page is a page of a program's events.
type Page struct {
	Events  []checkin.Event
	Cursor  string
	HasMore bool
}

var errCursorExpired = fault.New(fault.CursorExpired, "after: events that follow this cursor are no longer kept; leave it out to go on from the oldest")

// Read returns what happened after a cursor, or from the oldest event kept.
// It merges the partitions' streams by the time at which Redis took each event.
func Read(ctx context.Context, s *store.Store, programID string, after *string, first int) (*Page, error) {
	if err := fault.Between("first", first, 1, maxPage); err != nil {
		return nil, err
	}
	p, err := s.Program(ctx, programID)
	if err != nil {
		return nil, err
	}
	// Twice a partition's fair share of the page is seldom used up.
	f := &feed{program: p, step: 2*first/len(p.Parts) + 2, resumed: after != nil, sources: make([]source, len(p.Parts))}
	if after != nil {
		position, err := layout.DecodeCursor(f.scope(), *after)
		if err != nil {
			return nil, err
		}
		if err := f.seek(position, p.Generation()); err != nil {
			return nil, err
		}
	}
	page := &Page{}
	for {
		next, err := f.nextSource(ctx)
		if err != nil {
			return nil, err
		}
		if next == nil || len(page.Events) == first {
			page.Cursor, page.HasMore = f.cursor(), next != nil
			return page, nil
		}
		event, err := decodeEvent(p, textOf(next.ahead[0]))
		if err != nil {
			return nil, err
		}
		page.Events = append(page.Events, event)
		next.position = next.head
		next.setAhead(next.ahead[1:])
	}
}

// feed is a reader's place in all of a program's streams.
type feed struct {
	program *store.Program
	sources []source
	// step is how many events are fetched from a stream at a time.
	step int
	// resumed is set for a reader who came with a cursor, and must miss nothing.
	resumed bool
}

// source is a reader's place in one partition's stream.
type source struct {
	position layout.StreamID
	// ahead has been fetched but not handed out, and head is its first id.
	ahead []redis.XMessage
	head  layout.StreamID
	// ended is set when nothing follows ahead.
	ended bool
}

func (src *source) setAhead(entries []redis.XMessage) {
	src.ahead = entries
	if len(entries) > 0 {
		src.head = layout.ParseStreamID(entries[0].ID)
	}
}

// nextSource returns the source whose event is oldest, or nil if all have ended.
func (f *feed) nextSource(ctx context.Context) (next *source, err error) {
	if err := f.fetch(ctx); err != nil {
		return nil, err
	}
	for i := range f.sources {
		if src := &f.sources[i]; len(src.ahead) > 0 && (next == nil || src.head.Before(next.head)) {
			next = src
		}
	}
	return next, nil
}

// fetch fills the sources that have run dry.
func (f *feed) fetch(ctx context.Context) error {
	var cmds []redis.Cmder
	reads := map[*source]streamRead{}
	for i := range f.sources {
		if src := &f.sources[i]; len(src.ahead) == 0 && !src.ended {
			reads[src] = newStreamRead(ctx, f.program.Parts[i], src.position, f.step)
			cmds = append(cmds, reads[src].entries, reads[src].mark)
		}
	}
	if len(cmds) == 0 {
		return nil
	}
	if err := f.program.Store.Redis.Do(ctx, cmds...); err != nil {
		return err
	}
	for src, read := range reads {
		if trimmedTo := read.trimmedTo(); src.position.Before(trimmedTo) {
			if f.resumed {
				return errCursorExpired
			}
			src.position = trimmedTo
		}
		src.setAhead(read.entries.Val())
		src.ended = len(src.ahead) < f.step
	}
	return nil
}

// cursor holds the generation, a colon, and each source's position as two varints.
func (f *feed) cursor() string {
	position := []byte(f.program.Generation() + ":")
	for _, src := range f.sources {
		position = binary.AppendUvarint(binary.AppendUvarint(position, src.position.Millis), src.position.Sequence)
	}
	return layout.EncodeCursor(f.scope(), string(position))
}

func (f *feed) scope() string { return f.program.ID + ":events" }

// seek goes to a cursor's position, which must be of the current generation.
func (f *feed) seek(position, current string) (err error) {
	generation, rest, _ := strings.Cut(position, ":")
	if generation == layout.UnstoredGeneration {
		return nil // The cursor is from before the default program's first write.
	}
	if generation != current {
		return errCursorExpired // The program has been deleted or restored since.
	}
	numbers := strings.NewReader(rest)
	for i := range f.sources {
		for _, number := range []*uint64{&f.sources[i].position.Millis, &f.sources[i].position.Sequence} {
			if *number, err = binary.ReadUvarint(numbers); err != nil || *number>>63 != 0 {
				return layout.ErrCursor
			}
		}
	}
	return nil
}
