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
	if s.Delivers.Load() {
		return true, nil
	}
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
	waiting, err := backlogs(ctx, p)
	return len(waiting) > 0, err
}

// backlog is a partition that has undelivered events.
type backlog struct {
	partition layout.Partition
	// fresh is set unless all of them are parked.
	fresh, leased bool
}

func backlogs(ctx context.Context, p *store.Program) (waiting []backlog, err error) {
	type look struct {
		position *redis.StringCmd
		marks    *redis.StringSliceCmd
		newest   *redis.XMessageSliceCmd
		parked   *redis.IntCmd
	}
	var cmds []redis.Cmder
	looks := make([]look, len(p.Parts))
	for i, part := range p.Parts {
		looks[i] = look{
			redis.NewStringCmd(ctx, "hget", part.WebhookKey(), "position"),
			redis.NewStringSliceCmd(ctx, "mget", part.LeaseKey(), part.TrimmedKey()),
			redis.NewXMessageSliceCmd(ctx, "xrevrange", part.EventsKey(), "+", "-", "count", 1),
			redis.NewIntCmd(ctx, "exists", part.ParkedKey()),
		}
		cmds = append(cmds, looks[i].position, looks[i].marks, looks[i].newest, looks[i].parked)
	}
	if err := p.Store.Redis.Do(ctx, cmds...); err != nil {
		return nil, err
	}
	for i, l := range looks {
		holder, last := l.marks.Val()[0], l.marks.Val()[1]
		if newest := l.newest.Val(); len(newest) > 0 {
			last = newest[0].ID
		}
		if fresh := layout.ParseStreamID(l.position.Val()).Before(layout.ParseStreamID(last)); fresh || l.parked.Val() > 0 {
			waiting = append(waiting, backlog{p.Parts[i], fresh, holder != ""})
		}
	}
	return waiting, nil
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
