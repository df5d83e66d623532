package store

import (
	"context"
	"encoding/binary"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
	"daymark/internal/fault"
)

const maxEventPage = 1000

// EventPage is a page of a program's events.
type EventPage struct {
	Events  []checkin.Event
	Cursor  string
	HasMore bool
}

var errCursorExpired = fault.New(fault.CursorExpired, "after: events that follow this cursor are no longer kept; leave it out to go on from the oldest")

// Events returns what happened after a cursor, or from the oldest event kept.
// It merges the partitions' streams by the time at which Redis took each event.
func (s *Store) Events(ctx context.Context, programID string, after *string, first int) (*EventPage, error) {
	if err := fault.Between("first", first, 1, maxEventPage); err != nil {
		return nil, err
	}
	p, err := s.Program(ctx, programID)
	if err != nil {
		return nil, err
	}
	// Twice a partition's fair share of the page is seldom used up.
	f := &feed{program: p, step: 2*first/len(p.partitions) + 2, resumed: after != nil, sources: make([]source, len(p.partitions))}
	if after != nil {
		if err := f.seek(*after); err != nil {
			return nil, err
		}
	}
	page := &EventPage{}
	for {
		next, err := f.nextSource(ctx)
		if err != nil {
			return nil, err
		}
		if page.HasMore = next != nil; next == nil || len(page.Events) == first {
			page.Cursor = f.cursor()
			return page, nil
		}
		event, err := p.eventOf(next.ahead[0])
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
	program *Program
	sources []source
	// step is how many events are fetched from a stream at a time.
	step int
	// resumed is set for a reader who came with a cursor, and must miss nothing.
	resumed bool
}

// source is a reader's place in one partition's stream.
type source struct {
	position streamID
	// ahead has been fetched but not handed out, and head is its first id.
	ahead []redis.XMessage
	head  streamID
	// ended is set when nothing follows ahead.
	ended bool
}

func (src *source) setAhead(entries []redis.XMessage) {
	if src.ahead = entries; len(entries) > 0 {
		src.head = parseStreamID(entries[0].ID)
	}
}

// nextSource returns the source whose event is oldest, or nil if all have ended.
func (f *feed) nextSource(ctx context.Context) (next *source, err error) {
	if err := f.fetch(ctx); err != nil {
		return nil, err
	}
	for i := range f.sources {
		if src := &f.sources[i]; len(src.ahead) > 0 && (next == nil || src.head.before(next.head)) {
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
			reads[src] = newStreamRead(ctx, f.program.partitions[i], src.position, f.step)
			cmds = append(cmds, reads[src].entries, reads[src].mark)
		}
	}
	if len(cmds) == 0 {
		return nil
	}
	if err := f.program.store.do(ctx, cmds...); err != nil {
		return err
	}
	for src, read := range reads {
		if trimmedTo := read.trimmedTo(); src.position.before(trimmedTo) {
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
	position := []byte(f.program.definition.Generation + ":")
	for _, src := range f.sources {
		position = binary.AppendUvarint(binary.AppendUvarint(position, src.position.millis), src.position.sequence)
	}
	return encodeCursor(f.scope(), string(position))
}

func (f *feed) scope() string { return f.program.ID + ":events" }

func (f *feed) seek(cursor string) error {
	position, err := decodeCursor(f.scope(), cursor)
	if err != nil {
		return err
	}
	generation, rest, _ := strings.Cut(position, ":")
	if generation != f.program.definition.Generation {
		return errCursorExpired // The program has been deleted or restored since.
	}
	numbers := strings.NewReader(rest)
	for i := range f.sources {
		for _, number := range []*uint64{&f.sources[i].position.millis, &f.sources[i].position.sequence} {
			if *number, err = binary.ReadUvarint(numbers); err != nil || *number>>63 != 0 {
				return errCursor
			}
		}
	}
	return nil
}
