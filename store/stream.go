package store

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

// streamID is an event's place in its partition's stream. Redis makes it from its
// own clock. The zero value is before every event.
type streamID struct{ millis, sequence uint64 }

// parseStreamID reads what Redis wrote; a missing key gives the zero value.
func parseStreamID(text string) (id streamID) {
	_, _ = fmt.Sscanf(text, "%d-%d", &id.millis, &id.sequence)
	return id
}

func (id streamID) String() string { return fmt.Sprintf("%d-%d", id.millis, id.sequence) }

func (id streamID) time() time.Time { return time.UnixMilli(int64(id.millis)).UTC() }

func (id streamID) before(other streamID) bool {
	return cmp.Or(cmp.Compare(id.millis, other.millis), cmp.Compare(id.sequence, other.sequence)) < 0
}

// streamRead is a read of the events that follow a place in one stream.
type streamRead struct {
	entries *redis.XMessageSliceCmd
	// The mark is read last, so it covers any trimming that the entries met.
	mark *redis.StringCmd
}

func newStreamRead(ctx context.Context, part partition, after streamID, count int) streamRead {
	return streamRead{
		redis.NewXMessageSliceCmd(ctx, "xrange", part.eventsKey(), "("+after.String(), "+", "count", count),
		redis.NewStringCmd(ctx, "get", part.trimmedKey()),
	}
}

// trimmedTo returns the last event that is no longer kept.
func (r streamRead) trimmedTo() streamID { return parseStreamID(r.mark.Val()) }

func (p *Program) eventOf(entry redis.XMessage) (checkin.Event, error) {
	text, _ := entry.Values["e"].(string)
	return p.decodeEvent(text)
}
