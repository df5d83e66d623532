package events

import (
	"context"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/layout"
)

// streamRead is a read of the events that follow a place in one stream.
type streamRead struct {
	entries *redis.XMessageSliceCmd
	// The mark is read last, so it covers any trimming that the entries met.
	mark *redis.StringCmd
}

func newStreamRead(ctx context.Context, part layout.Partition, after layout.StreamID, count int) streamRead {
	return streamRead{
		redis.NewXMessageSliceCmd(ctx, "xrange", part.EventsKey(), "("+after.String(), "+", "count", count),
		redis.NewStringCmd(ctx, "get", part.TrimmedKey()),
	}
}

// trimmedTo returns the last event that is no longer kept.
func (r streamRead) trimmedTo() layout.StreamID { return layout.ParseStreamID(r.mark.Val()) }

func textOf(entry redis.XMessage) string {
	text, _ := entry.Values["e"].(string)
	return text
}

func decodeEvent(p *store.Program, text string) (checkin.Event, error) {
	return layout.DecodeEvent(text, p.ID, p.Lineage())
}
