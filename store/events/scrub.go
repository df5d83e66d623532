package events

import (
	"context"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/layout"
)

const scrubBatch = 500

// Scrub removes from a partition's stream each event that its user's erasure follows,
// other than USER_ERASED. It reports whether it spared any for the webhook to deliver.
func Scrub(ctx context.Context, p *store.Program, part layout.Partition) (spared bool, err error) {
	hasWebhook, err := HasWebhook(ctx, p.Store)
	if err != nil {
		return false, err
	}
	position := redis.NewStringCmd(ctx, "hget", part.WebhookKey(), "position")
	if err := p.Store.Redis.Do(ctx, position); err != nil {
		return false, err
	}
	deliveredTo, erased := layout.ParseStreamID(position.Val()), map[string]bool{}
	// Going backwards meets each erasure before the events that it covers.
	for before := "+"; ; {
		read := redis.NewXMessageSliceCmd(ctx, "xrevrange", part.EventsKey(), before, "-", "count", scrubBatch)
		if err := p.Store.Redis.Do(ctx, read); err != nil || len(read.Val()) == 0 {
			return spared, err
		}
		var ids []any
		for _, entry := range read.Val() {
			before = "(" + entry.ID
			switch event, err := decodeEvent(p, textOf(entry)); {
			case err != nil:
			case event.Type == checkin.EventUserErased:
				erased[event.UserID] = true
			case !erased[event.UserID]:
			case hasWebhook && deliveredTo.Before(layout.ParseStreamID(entry.ID)):
				spared = true
			default:
				ids = append(ids, entry.ID)
			}
		}
		if len(ids) == 0 {
			continue
		}
		if err := p.Store.Redis.Do(ctx, redis.NewIntCmd(ctx, append([]any{"xdel", part.EventsKey()}, ids...)...)); err != nil {
			return spared, err
		}
	}
}
