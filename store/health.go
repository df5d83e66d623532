package store

import (
	"context"
	"time"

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
	skew, err := s.Redis.ClockSkew(ctx)
	if err == nil && skew > maxClockSkew {
		return fault.New(fault.Unavailable, "this server's clock is %v from Redis's", skew.Round(time.Second))
	}
	return err
}
