package store

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"
)

func writeShortLived(ctx context.Context, pipe redis.Pipeliner, part partition, keys []ShortLived) {
	for _, k := range keys {
		key, left := string(part)+k.Name, time.Until(k.ExpiresAt)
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
	// A want of replicas shows only in a command that Redis did not refuse, and it
	// refuses each entry that is sent again.
	pipe.Exists(ctx, part.nextKey())
}

// acceptingResentEntries takes an entry whose id is not above its stream's last
// for one that an earlier try added: a ShortLivedChecker has seen that ids rise.
func acceptingResentEntries(send sender) sender {
	return func(ctx context.Context, deadline time.Time, cmds []redis.Cmder) {
		send(ctx, deadline, cmds)
		for _, cmd := range cmds {
			if startsWith(cmd.Err(), []string{"The ID specified in XADD is equal or smaller"}) {
				cmd.SetErr(nil)
			}
		}
	}
}
