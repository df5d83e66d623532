package backup_test

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/backup"
	"daymark/internal/embedded"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/transfer"
)

var benchUsers = flag.Int("users", 100_000, "how many users BenchmarkRedis has")

// loadUsers gives each user a third of the last 90 days, and a place on every board.
func loadUsers(b *testing.B, s *store.Store, users int) {
	ctx, rules, random := b.Context(), checkin.NewProgram("default"), rand.New(rand.NewPCG(1, 2))
	rules.Cycle = []checkin.Reward{{Points: 5}}
	loader, err := transfer.Load(ctx, s, rules)
	require.NoError(b, err)
	for i := range users {
		user, err := checkin.NewUser(fmt.Sprint("user-", i), checkin.Record{}, &rules, s.Now(ctx))
		require.NoError(b, err)
		user.CheckIn()
		dates := []days.Day{user.Today}
		for ago := range days.Day(89) {
			if random.IntN(3) == 0 {
				dates = append(dates, user.Today-ago-1)
			}
		}
		user.CheckedIn = days.Of(dates...)
		require.NoError(b, loader.Add(ctx, user.UserID, user.Record))
	}
	require.NoError(b, loader.Publish(ctx))
}

func BenchmarkRedis(b *testing.B) {
	ctx, server, path := b.Context(), redistest.New(b), filepath.Join(b.TempDir(), "backup")
	s := storetest.On(server).Open(b, store.Options{})
	loadUsers(b, s, *benchUsers)
	b.Run("backup", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, backup.ReplaceFile(path, ".tmp", func(to io.Writer) error {
				_, err := backup.Write(ctx, s, to)
				return err
			}))
		}
	})
	b.Run("verify", func(b *testing.B) {
		for b.Loop() {
			requireSound(b, s)
		}
	})
	b.Run("restore", func(b *testing.B) {
		for b.Loop() {
			b.StopTimer()
			server.Do(b, "flushall", "async")
			b.StartTimer()
			saved, err := backup.Open(ctx, path)
			require.NoError(b, err)
			_, err = saved.Restore(ctx, s, backup.Choices{})
			require.NoError(b, err)
			require.NoError(b, saved.Close())
		}
	})
}

// BenchmarkDataFile has 10,000 users. Its check-ins go one at a time, so each waits for a save of its own.
func BenchmarkDataFile(b *testing.B) {
	ctx, path := b.Context(), filepath.Join(b.TempDir(), "daymark.data")
	with := func(b *testing.B, access embedded.Access, use func(*store.Store)) {
		require.NoError(b, embedded.With(ctx, path, access, store.Options{}, func(s *store.Store) error {
			use(s)
			return nil
		}))
	}
	with(b, embedded.Write, func(s *store.Store) { loadUsers(b, s, 10_000) })
	b.Run("start", func(b *testing.B) {
		for b.Loop() {
			with(b, embedded.Read, func(*store.Store) {})
		}
	})
	b.Run("check-in", func(b *testing.B) {
		with(b, embedded.Write, func(s *store.Store) {
			var times []time.Duration
			for i := 0; b.Loop(); i++ {
				started := time.Now()
				_, err := s.CheckIn(ctx, store.Call{Program: "default", UserID: fmt.Sprint("newcomer-", i)}, checkin.Visit{})
				require.NoError(b, err)
				times = append(times, time.Since(started))
			}
			slices.Sort(times)
			for name, percent := range map[string]int{"median-ms": 50, "p99-ms": 99, "slowest-ms": 100} {
				b.ReportMetric(times[(len(times)-1)*percent/100].Seconds()*1000, name)
			}
		})
	})
}
