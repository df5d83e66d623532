package store_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"daymark/checkin"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/transfer"
)

// BenchmarkMemory gives the figures for sizing in docs/performance.md. Each is
// what Redis frees when one kind of key is deleted, in bytes for each item.
func BenchmarkMemory(b *testing.B) {
	for _, idLength := range []int{8, 36} {
		b.Run(fmt.Sprint("id=", idLength), func(b *testing.B) { measureMemory(b, idLength) })
	}
}

func measureMemory(b *testing.B, idLength int) {
	const users, now = 100_000, "2026-03-10T12:00:00Z"
	userID := func(n int) string { return fmt.Sprintf("%0*d", idLength, 10_000_000+n) }
	redis := redistest.New(b)
	s := storetest.On(redis).OpenAt(b, now)

	// A year in which each user came on about half of the days.
	rules := checkin.NewProgram(checkin.DefaultProgram)
	rules.Cycle = []checkin.Reward{{Points: 10}}
	histories, random := make([]checkin.Record, 100), rand.New(rand.NewPCG(1, 1))
	for i := range histories {
		for day := -365; day < 0; day += 1 + random.IntN(3) {
			user, err := checkin.NewUser("model", histories[i], &rules, storetest.Instant(b, now).AddDate(0, 0, day))
			require.NoError(b, err)
			user.CheckIn()
			histories[i] = user.Record
		}
	}
	loader, err := transfer.Load(b.Context(), s, rules)
	require.NoError(b, err)
	for n := range users {
		require.NoError(b, loader.Add(b.Context(), userID(n), histories[n%len(histories)]))
	}
	require.NoError(b, loader.Publish(b.Context()))
	var calls errgroup.Group
	calls.SetLimit(64)
	for n := range users {
		calls.Go(func() error {
			_, err := s.CheckIn(b.Context(), store.Call{Program: rules.ID, UserID: userID(n), IdempotencyKey: new("key")}, checkin.Visit{})
			return err
		})
	}
	require.NoError(b, calls.Wait())

	client := storetest.On(redis).Client(b)
	// DEL must free at once, and Redis must shrink its tables before each look.
	redis.Do(b, "config", "set", "lazyfree-lazy-user-del", "no", "hz", 500)
	used := func() int {
		time.Sleep(time.Second)
		return redis.Count(b, "used_memory") - redis.Count(b, "mem_clients_normal")
	}
	for _, kind := range []struct{ unit, pattern, size string }{
		{"B/receipt", "*}:receipts", ""},
		{"B/event", "*}:events", "xlen"},
		{"B/live-streak", "*}:expiry", "zcard"},
		{"B/board-entry", "*}:rank:*", "zcard"},
		{"B/user-year-of-bitmaps", "*}:day:*", ""},
		{"B/user", "*", ""},
	} {
		keys, items := redis.Keys(b, kind.pattern), users
		if kind.size != "" {
			items = 0
			for _, key := range keys {
				items += int(redis.Do(b, kind.size, key).Val().(int64))
			}
		}
		before := used()
		for some := range slices.Chunk(keys, 1000) {
			require.NoError(b, client.Del(b.Context(), some...).Err())
		}
		b.ReportMetric(float64(before-used())/float64(items), kind.unit)
	}
	b.ReportMetric(0, "ns/op")
}
