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
	f := &feed{program: p, step: 2*first/len(p.partitions) + 2, resumed: after != nil, lanes: make([]lane, len(p.partitions))}
	if after != nil {
		if err := f.seek(*after); err != nil {
			return nil, err
		}
	}
	page := &EventPage{}
	for {
		next, err := f.nextLane(ctx)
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
	lanes   []lane
	// step is how many events are fetched from a stream at a time.
	step int
	// resumed is set for a reader who came with a cursor, and must miss nothing.
	resumed bool
}

// lane is a reader's place in one partition's stream.
type lane struct {
	position streamID
	// ahead has been fetched but not handed out, and head is its first id.
	ahead []redis.XMessage
	head  streamID
	// ended is set when nothing follows ahead.
	ended bool
}

func (l *lane) setAhead(entries []redis.XMessage) {
	if l.ahead = entries; len(entries) > 0 {
		l.head = parseStreamID(entries[0].ID)
	}
}

// nextLane returns the lane whose event is oldest, or nil if all have ended.
func (f *feed) nextLane(ctx context.Context) (next *lane, err error) {
	if err := f.fetch(ctx); err != nil {
		return nil, err
	}
	for i := range f.lanes {
		if l := &f.lanes[i]; len(l.ahead) > 0 && (next == nil || l.head.before(next.head)) {
			next = l
		}
	}
	return next, nil
}

// fetch fills the lanes that have run dry.
func (f *feed) fetch(ctx context.Context) error {
	var cmds []redis.Cmder
	reads := map[*lane]streamRead{}
	for i := range f.lanes {
		if l := &f.lanes[i]; len(l.ahead) == 0 && !l.ended {
			reads[l] = newStreamRead(ctx, f.program.partitions[i], l.position, f.step)
			cmds = append(cmds, reads[l].entries, reads[l].mark)
		}
	}
	if len(cmds) == 0 {
		return nil
	}
	if err := f.program.store.do(ctx, cmds...); err != nil {
		return err
	}
	for l, read := range reads {
		if trimmedTo := read.trimmedTo(); l.position.before(trimmedTo) {
			if f.resumed {
				return errCursorExpired
			}
			l.position = trimmedTo
		}
		l.setAhead(read.entries.Val())
		l.ended = len(l.ahead) < f.step
	}
	return nil
}

// cursor holds the generation, a colon, and each lane's position as two varints.
func (f *feed) cursor() string {
	position := []byte(f.program.definition.Generation + ":")
	for _, l := range f.lanes {
		position = binary.AppendUvarint(binary.AppendUvarint(position, l.position.millis), l.position.sequence)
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
	for i := range f.lanes {
		for _, number := range []*uint64{&f.lanes[i].position.millis, &f.lanes[i].position.sequence} {
			if *number, err = binary.ReadUvarint(numbers); err != nil || *number>>63 != 0 {
				return errCursor
			}
		}
	}
	return nil
}
