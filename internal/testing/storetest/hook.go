package storetest

import (
	"context"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"daymark/checkin/clock"
	"daymark/store"
)

// RoundTripHook stands between a store and Redis. It calls send to make the round trip.
type RoundTripHook func(cmds []redis.Cmder, send func())

func (RoundTripHook) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (RoundTripHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }
func (h RoundTripHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) (err error) {
		h(cmds, func() { err = next(ctx, cmds) })
		return err
	}
}

// HookedInstant is the time in a store from OpenHooked.
const HookedInstant = "2026-05-01T10:00:00Z"

// OpenHooked returns a store whose clock is stopped at HookedInstant.
func (e Engine) OpenHooked(t *testing.T, hook RoundTripHook) *store.Store {
	t.Helper()
	client := e.Client(t)
	client.AddHook(hook)
	s, err := store.New(client, store.Options{Clock: clock.StoppedAt(Instant(t, HookedInstant))})
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}
