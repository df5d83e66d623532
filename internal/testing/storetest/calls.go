package storetest

import (
	"context"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/analytics"
	"daymark/store/boards"
	"daymark/store/events"
	"daymark/store/upkeep"
	"daymark/store/verify"
)

// ReadFeed pages to the end, and returns the cursor to go on from.
func ReadFeed(t *testing.T, s *store.Store, cursor *string, first int) (all []checkin.Event, next *string) {
	for {
		page, err := events.Read(t.Context(), s, "default", cursor, first)
		require.NoError(t, err)
		all, cursor = append(all, page.Events...), &page.Cursor
		if !page.HasMore {
			return all, cursor
		}
		require.Len(t, page.Events, first)
	}
}

// SaveProgram changes a program, or fails the test.
func SaveProgram(t *testing.T, s *store.Store, id string, edit func(*checkin.Program)) {
	t.Helper()
	_, err := s.SaveProgram(t.Context(), id, edit)
	require.NoError(t, err)
}

// DailyCount returns how many users of the default program checked in on a day, or today.
func DailyCount(t *testing.T, s *store.Store, day *days.Day) int {
	t.Helper()
	p, err := s.Program(t.Context(), checkin.DefaultProgram)
	require.NoError(t, err)
	count, err := analytics.DailyCount(t.Context(), p, day)
	require.NoError(t, err)
	return count
}

// CheckIn checks a user in to the default program, or fails the test.
func CheckIn(t *testing.T, s *store.Store, userID string) *store.Result {
	t.Helper()
	result, err := s.CheckIn(t.Context(), store.Call{Program: "default", UserID: userID}, checkin.Visit{})
	require.NoError(t, err)
	return result
}

// Keys returns the keys that match a pattern, or fails the test.
func Keys(t require.TestingT, client *redis.Client, pattern string) []string {
	keys, err := client.Keys(context.Background(), pattern).Result()
	require.NoError(t, err)
	return keys
}

// GiveOutNumbers makes the default program look as if it had so many users, who
// have no records and no check-ins.
func (e Engine) GiveOutNumbers(t *testing.T, users, partitions int) {
	t.Helper()
	p, err := e.Open(t, store.Options{}).SaveProgram(t.Context(), checkin.DefaultProgram, func(p *checkin.Program) { p.Partitions = partitions })
	require.NoError(t, err)
	for _, part := range p.Parts {
		require.NoError(t, e.Client(t).Set(t.Context(), part.NextKey(), users/partitions, 0).Err())
	}
}

// Sweep runs the sweeper once.
func Sweep(ctx context.Context, s *store.Store) error { return upkeep.NewSweeper(s, nil).Run(ctx) }

// Upkeep runs all of package upkeep's jobs until ctx ends.
func Upkeep(ctx context.Context, s *store.Store, eventRetention time.Duration) {
	upkeep.Run(ctx, s.Log, upkeep.Jobs(s, eventRetention, nil)...)
}

// BoardSize returns how many users are on a board of the default program.
func BoardSize(t *testing.T, s *store.Store, by checkin.Ranking) int {
	t.Helper()
	board, err := boards.NewReader(s).Leaderboard(t.Context(), boards.Choice{Program: "default", By: by})
	require.NoError(t, err)
	size, err := board.Size(t.Context())
	require.NoError(t, err)
	return size
}

// RequireNoMismatch verifies the default program.
func RequireNoMismatch(t *testing.T, s *store.Store) {
	t.Helper()
	p, err := s.Program(t.Context(), "default")
	require.NoError(t, err)
	_, err = verify.Run(t.Context(), p, false, func(m verify.Mismatch) { t.Error(m) })
	require.NoError(t, err)
}
