package upkeep

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
)

// sweepBatch is small, since streaks lapse and points expire at the midnight at which users come to check in.
const sweepBatch = 20

// Sweeper reports the loss of each streak that has expired, sends each reminder that
// is due, and finishes each erasure that was cut off. No read waits for it.
type Sweeper struct {
	Store *store.Store
	lag   prometheus.Gauge
}

// NewSweeper registers the sweeper's metric, unless metrics is nil.
func NewSweeper(s *store.Store, metrics prometheus.Registerer) Sweeper {
	return Sweeper{s, promauto.With(metrics).NewGauge(prometheus.GaugeOpts{
		Name: "daymark_sweeper_lag_seconds",
		Help: "How long ago the streak that the sweeper is reporting lapsed; 0 when none waits.",
	})}
}

// Name implements Job.
func (Sweeper) Name() string { return "sweeping lapsed streaks" }

// Interval implements Job.
func (Sweeper) Interval() time.Duration { return time.Second }

// WokenBy implements Wakeable.
func (j Sweeper) WokenBy() *store.Signal { return &j.Store.ClockMoved }

// Run implements Job.
func (j Sweeper) Run(ctx context.Context) error {
	s := j.Store
	if err := s.CheckClock(ctx); err != nil {
		return err
	}
	defer j.lag.Set(0)
	return s.EachActive(ctx, "sweep", quarterOf(s.Now(ctx)), func(p *store.Program) (again bool, err error) {
		for _, due := range dueBy(p, s.Now(ctx)) {
			err = cmp.Or(err, j.sweep(ctx, p, due))
		}
		return false, unlessDeleted(err)
	})
}

// quarterOf names a quarter of an hour. In every zone, days and hours end when one does.
func quarterOf(instant time.Time) string { return instant.Truncate(15 * time.Minute).String() }

// due is the head of a sorted set that is in order of time.
type due struct {
	set layout.Set
	// below is the lowest score that is not due.
	below int64
}

// dueBy lists where the users are who need sweeping.
func dueBy(p *store.Program, now time.Time) []due {
	all := []due{{set: layout.Set{Kind: layout.Expiries}, below: layout.LiveFrom(now)}}
	if p.RemindHours != nil {
		all = append(all, due{set: layout.Set{Kind: layout.Reminders}, below: now.Unix() + 1})
	}
	return all
}

func (d due) read(ctx context.Context, part layout.Partition, skip, count int) *redis.StringSliceCmd {
	return redis.NewStringSliceCmd(ctx, "zrangebyscore", d.set.Key(part), "-inf", "("+strconv.FormatInt(d.below, 10), "limit", skip, count)
}

func (j Sweeper) sweep(ctx context.Context, p *store.Program, d due) error {
	heads := make([]redis.Cmder, len(p.Parts))
	for i, part := range p.Parts {
		heads[i] = d.read(ctx, part, 0, 1)
	}
	err := p.Store.Redis.Do(ctx, heads...)
	// In a random order, several servers mostly share the work instead of racing for it.
	for _, i := range rand.Perm(len(heads)) {
		if len(heads[i].(*redis.StringSliceCmd).Val()) > 0 {
			err = cmp.Or(err, j.sweepPartition(ctx, p, p.Parts[i], d))
		}
	}
	return err
}

// sweepPartition steps over a member that sweeping does not remove, as that of a
// damaged record, and returns the first such error at the end.
func (j Sweeper) sweepPartition(ctx context.Context, p *store.Program, part layout.Partition, d due) (damage error) {
	var swept []string
	for stuck := 0; ; {
		head := d.read(ctx, part, stuck, sweepBatch)
		if err := p.Store.Redis.Do(ctx, head); err != nil || len(head.Val()) == 0 {
			return cmp.Or(err, damage)
		}
		var userIDs []string
		for _, member := range head.Val() {
			if slices.Contains(swept, member) {
				stuck++
			} else if userID := d.set.UserOf(member); userID != "" {
				userIDs = append(userIDs, userID)
			}
		}
		for _, err := range p.WriteAll(ctx, userIDs, false, j.sweepUser) {
			if code := fault.CodeOf(err); code == fault.Unavailable || code == fault.NotFound {
				return err
			}
			damage = cmp.Or(damage, err)
		}
		swept = head.Val()
	}
}

func (j Sweeper) sweepUser(_ int, u *checkin.User) {
	if !u.ExpiresAt.IsZero() && !u.ExpiresAt.After(u.Now) {
		j.lag.Set(u.Now.Sub(u.ExpiresAt).Seconds())
	}
	u.Sweep()
}
