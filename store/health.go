package store

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"daymark/checkin/fault"
)

// maxClockSkew is how far a server's clock may be from Redis's. The server dates
// check-ins and ends streaks, and what it does too early cannot be undone.
const maxClockSkew = 10 * time.Second

// Ready returns why this server should get no requests, or nil.
func (s *Store) Ready(ctx context.Context) error {
	if err := s.Redis.Probe(ctx); err != nil {
		return err
	}
	return s.CheckClock(ctx)
}

// CheckClock refuses a real clock that is too far from Redis's.
func (s *Store) CheckClock(ctx context.Context) error {
	if s.clock.Stopped() {
		return nil
	}
	if isInBackground(ctx) && s.Redis.ClockAgreed(maxClockSkew, surveyLife) {
		return nil
	}
	skew, err := s.Redis.ClockSkew(ctx)
	if err == nil && skew > maxClockSkew {
		return fault.New(fault.Unavailable, "this server's clock is %v from Redis's", skew.Round(time.Second))
	}
	return err
}

type metrics struct {
	checkIns   prometheus.Counter
	conflicts  prometheus.Counter
	dataLosses prometheus.Counter
}

func newMetrics(registry prometheus.Registerer) metrics {
	with := promauto.With(registry)
	return metrics{
		checkIns: with.NewCounter(prometheus.CounterOpts{
			Name: "daymark_check_ins_total",
			Help: "Days checked in through this server. Repeats are not counted.",
		}),
		conflicts: with.NewCounter(prometheus.CounterOpts{
			Name: "daymark_commit_conflicts_total",
			Help: "Commits that started again because another write came first.",
		}),
		dataLosses: with.NewCounter(prometheus.CounterOpts{
			Name: "daymark_data_losses_total",
			Help: "Times that this server found data gone from Redis, which stops writes.",
		}),
	}
}
