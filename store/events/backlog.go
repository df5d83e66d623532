package events

import (
	"context"
	_ "embed"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

// A backlog is the events that the webhook has yet to deliver. Servers with a webhook
// say so in Redis, so that no other server or command drops one.
const (
	// AnnounceWebhookEvery is how often they say so.
	AnnounceWebhookEvery = time.Minute
	// webhookRememberedFor outlasts a restart of all of them.
	webhookRememberedFor = time.Hour
)

// AnnounceWebhook says that this server has a webhook.
func AnnounceWebhook(ctx context.Context, s *store.Store) error {
	return s.Redis.Do(ctx, redis.NewStatusCmd(ctx, "set", s.Keys.DeliveringKey(), time.Now().Unix()))
}

// HasWebhook reports whether any server has had a webhook in the last hour.
func HasWebhook(ctx context.Context, s *store.Store) (bool, error) {
	get := redis.NewStringCmd(ctx, "get", s.Keys.DeliveringKey())
	err := s.Redis.Do(ctx, get)
	second, _ := get.Int64()
	return time.Since(time.Unix(second, 0)) < webhookRememberedFor, err
}

// HasBacklog reports whether a webhook has yet to deliver some of a program's events.
func HasBacklog(ctx context.Context, p *store.Program) (bool, error) {
	if has, err := HasWebhook(ctx, p.Store); err != nil || !has {
		return false, err
	}
	_, waiting, err := undelivered(ctx, p)
	return waiting, err
}

//go:embed backlog.lua
var dropSource string

var dropScript = conn.NewScript(dropSource)

// DropBacklog gives up on a program's backlog, or on one user's parked events. It
// reports whether there were any.
func DropBacklog(ctx context.Context, s *store.Store, programID string, userID *string) (bool, error) {
	p, err := s.Program(ctx, programID)
	if err != nil {
		return false, err
	}
	if userID != nil {
		return dropParked(ctx, p, *userID)
	}
	calls := make([]*redis.Cmd, len(p.Parts))
	for i, part := range p.Parts {
		calls[i] = dropScript.Call(ctx, []string{part.EventsKey(), part.WebhookKey(), part.ParkedKey(), part.LeaseKey()})
	}
	err = s.Redis.Eval(ctx, dropScript, calls...)
	return slices.ContainsFunc(calls, func(call *redis.Cmd) bool { return call.Val() == int64(1) }), err
}

func dropParked(ctx context.Context, p *store.Program, userID string) (bool, error) {
	if err := checkin.CheckID("userId", userID); err != nil {
		return false, err
	}
	from, to := layout.ParkedRange(userID)
	remove := redis.NewIntCmd(ctx, "zremrangebylex", p.PartitionOf(userID).ParkedKey(), from, to)
	err := p.Store.Redis.Do(ctx, remove)
	return remove.Val() > 0, err
}
