package upkeep

import (
	"context"
	_ "embed"
	"fmt"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/events"
	"daymark/store/internal/conn"
)

//go:embed trim.lua
var trimSource string

var trimScript = conn.NewScript(trimSource)

const trimBatch = 500

// Trimmer drops the events that Redis took longer ago than Retention, but for those
// that another server keeps longer, or that a webhook has yet to deliver.
type Trimmer struct {
	Store     *store.Store
	Retention time.Duration
}

// Name implements Job.
func (Trimmer) Name() string { return "trimming events" }

// Interval implements Job.
func (j Trimmer) Interval() time.Duration { return min(max(j.Retention/100, time.Second), time.Minute) }

// Run goes by Redis's clock, so a test clock that leaps a month keeps that month's events.
func (j Trimmer) Run(ctx context.Context) error {
	s := j.Store
	retention, err := events.LongestRetention(ctx, s, j.Retention)
	if err != nil {
		return err
	}
	now := redis.NewTimeCmd(ctx, "time")
	if err := s.Redis.Do(ctx, now); err != nil {
		return err
	}
	cutoff := strconv.FormatInt(max(1, now.Val().Add(-retention).UnixMilli()), 10)
	// An idle program's events may outlast the retention by a hundredth of it.
	period := fmt.Sprint(retention, now.Val().Truncate(max(retention/100, 1)))
	return s.EachActive(ctx, "trim", period, func(p *store.Program) (bool, error) { return false, trimEvents(ctx, p, cutoff) })
}

func trimEvents(ctx context.Context, p *store.Program, cutoff string) error {
	oldest := make([]redis.Cmder, len(p.Parts))
	for i, part := range p.Parts {
		oldest[i] = redis.NewXMessageSliceCmd(ctx, "xrange", part.EventsKey(), "-", cutoff, "count", 1)
	}
	if err := p.Store.Redis.Do(ctx, oldest...); err != nil {
		return err
	}
	hasWebhook, err := events.HasWebhook(ctx, p.Store)
	if err != nil {
		return err
	}
	for i, part := range p.Parts {
		for more := len(oldest[i].(*redis.XMessageSliceCmd).Val()) > 0; more; {
			trim := trimScript.Call(ctx, []string{part.EventsKey(), part.TrimmedKey(), part.WebhookKey(), part.ParkedKey()}, cutoff, trimBatch, hasWebhook)
			if err := p.Store.Redis.Eval(ctx, trimScript, trim); err != nil {
				return err
			}
			more = trim.Val() == int64(trimBatch)
		}
	}
	return nil
}
