package store

import (
	"cmp"
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/internal/fault"
)

// maxClockSkew is how far a server's clock may be from Redis's. The server dates
// check-ins and ends streaks, and what it does too early cannot be undone.
const maxClockSkew = 10 * time.Second

// Ready returns why this server should get no requests, or nil. It tries once,
// and of a Cluster it asks only the node that holds the programs: that one says
// if the Cluster is down, and otherwise there are users to serve.
func (s *Store) Ready(ctx context.Context) error {
	node, err := s.masterOf(ctx, s.programsKey())
	if err != nil {
		return failure(err)
	}
	probe := redis.NewIntCmd(ctx, "exists", s.programsKey())
	if roundTrip(ctx, node, []redis.Cmder{probe}); probe.Err() != nil && !redirected(probe.Err()) {
		return failure(probe.Err())
	}
	return s.checkClock(ctx)
}

// checkClock refuses a real clock that is too far from Redis's.
func (s *Store) checkClock(ctx context.Context) error {
	if s.clock.Stopped() {
		return nil
	}
	node, err := s.masterOf(ctx, s.programsKey())
	if err != nil {
		return failure(err)
	}
	clock, sent := redis.NewTimeCmd(ctx, "time"), time.Now()
	if roundTrip(ctx, node, []redis.Cmder{clock}); clock.Err() != nil {
		return failure(clock.Err())
	}
	// Redis read its clock at some instant between the two.
	if skew := max(sent.Sub(clock.Val()), time.Until(clock.Val())); skew > maxClockSkew {
		return fault.New(fault.Unavailable, "this server's clock is %v from Redis's", skew.Round(time.Second))
	}
	return nil
}

// WarnOfDataLoss logs each setting of Redis under which it can lose records.
func (s *Store) WarnOfDataLoss(ctx context.Context) {
	nodes, err := s.masters(ctx)
	warned := map[string]bool{}
	for _, node := range nodes {
		risks, nodeErr := risksOf(ctx, node)
		for _, risk := range risks {
			if !warned[risk] {
				s.log.WarnContext(ctx, risk)
			}
			warned[risk] = true
		}
		err = cmp.Or(err, nodeErr)
	}
	if err != nil {
		s.log.WarnContext(ctx, "could not check whether Redis evicts keys or keeps them on disk", "error", err)
	}
}

// risksOf takes what it can from INFO, since most hosted services forbid CONFIG.
func risksOf(ctx context.Context, node redis.Cmdable) (risks []string, err error) {
	info, config := redis.NewInfoCmd(ctx, "info"), redis.NewMapStringStringCmd(ctx, "config", "get", "save")
	if roundTrip(ctx, node, []redis.Cmder{info, config}); info.Err() != nil {
		return nil, info.Err()
	}
	if policy := info.Item("Memory", "maxmemory_policy"); policy != "" && policy != "noeviction" && info.Item("Memory", "maxmemory") != "0" {
		risks = append(risks, "Redis may evict keys when it is full, which loses data: set maxmemory-policy to noeviction, not "+policy)
	}
	switch snapshots, known := config.Val()["save"]; {
	case info.Item("Persistence", "aof_enabled") == "1":
	case !known:
		risks = append(risks, "Redis may keep nothing on disk: appendonly is off, and it does not say whether it takes snapshots")
	case snapshots == "":
		risks = append(risks, "Redis keeps nothing on disk, so a restart loses every user: set appendonly to yes")
	}
	return risks, nil
}
