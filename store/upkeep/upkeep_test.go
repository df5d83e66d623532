package upkeep_test

import (
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/boards"
)

func TestSweepersOnSeveralServersReportEachLossOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, "2026-05-01T10:00:00Z")
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Partitions = 2 })
		for user := range 100 {
			storetest.CheckIn(t, s, fmt.Sprint(user))
		}
		require.NoError(t, storetest.Sweep(t.Context(), engine.OpenAt(t, "2026-05-02T23:59:59.999Z")))
		events, cursor := storetest.ReadFeed(t, s, nil, 1000)
		require.Len(t, events, 100)

		var sweepers sync.WaitGroup
		for range 3 {
			sweeper := engine.OpenAt(t, "2026-05-03T00:00:00Z")
			sweepers.Go(func() { assert.NoError(t, storetest.Sweep(t.Context(), sweeper)) })
		}
		sweepers.Wait()
		events, _ = storetest.ReadFeed(t, s, cursor, 1000)
		users := map[string]bool{}
		for _, event := range events {
			users[event.UserID] = true
			assert.Equal(t, checkin.EventStreakLost, event.Type)
			assert.Equal(t, storetest.Instant(t, "2026-05-03T00:00:00Z"), event.At)
		}
		assert.Len(t, events, 100)
		assert.Len(t, users, 100)
		assert.Empty(t, storetest.Keys(t, engine.Client(t), "*:expiry"))
	})
}

func TestUpkeepFreesBoardsThatAreTooOldOrOff(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s, raw := engine.OpenAt(t, "2026-04-30T10:00:00Z"), engine.Client(t)
		ctx, stop := context.WithCancel(t.Context())
		var upkeep sync.WaitGroup
		defer upkeep.Wait()
		defer stop()
		upkeep.Go(func() { storetest.Upkeep(ctx, s, time.Hour) })

		for _, instant := range []string{"2026-04-30T10:00:00Z", "2026-05-30T10:00:00Z", "2026-05-31T10:00:00Z", "2026-06-01T10:00:00Z"} {
			require.NoError(t, s.SetClock(storetest.Instant(t, instant)))
			storetest.CheckIn(t, s, "ann")
		}
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) {
			p.Leaderboards = []checkin.Ranking{checkin.ByEarliest, checkin.ByMonthDays, checkin.ByTotalDays}
		})
		may31 := int(days.Date(2026, time.May, 31))
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			var boards []string
			for _, key := range storetest.Keys(t, raw, "*:rank:*") {
				boards = append(boards, regexp.MustCompile(`.*:rank:`).ReplaceAllString(key, ""))
			}
			assert.ElementsMatch(c, boards, []string{
				"TOTAL_DAYS:0", fmt.Sprint("EARLIEST:", may31), fmt.Sprint("EARLIEST:", may31+1),
				fmt.Sprint("MONTH_DAYS:", may31-30), fmt.Sprint("MONTH_DAYS:", may31+1),
			})
		}, time.Minute, 50*time.Millisecond)
	})
}

func TestABoardThatComesBackOnHoldsNothingStale(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, "2026-05-01T10:00:00Z")
		for day, boards := range [][]checkin.Ranking{nil, {checkin.ByTotalDays}, nil, {checkin.ByTotalDays}} {
			storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Leaderboards = boards })
			require.NoError(t, s.SetClock(time.Date(2026, time.May, 1+day, 10, 0, 0, 0, time.UTC)))
			storetest.CheckIn(t, s, "ann")
		}
		board, err := boards.NewReader(s).Leaderboard(t.Context(), boards.Choice{Program: "default", By: checkin.ByTotalDays})
		require.NoError(t, err)
		page, err := board.Entries(t.Context(), 10, nil)
		require.NoError(t, err)
		assert.Equal(t, []boards.Entry{{Rank: 1, Score: 4, UserID: "ann"}}, page.Nodes)
	})
}

// logLines hands each line of a log to a test.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestAServerWhoseClockIsAheadEndsNoStreakAndFreesNoBoard(t *testing.T) {
	server, then := miniredis.RunT(t), time.Now().AddDate(0, 0, -5)
	server.SetTime(then)
	open := func(options store.Options) *store.Store {
		s, err := store.New(store.NewClient(&redis.Options{Addr: server.Addr()}), options)
		require.NoError(t, err)
		t.Cleanup(func() { _ = s.Close() })
		return s
	}
	storetest.CheckIn(t, open(store.Options{Clock: clock.StoppedAt(then)}), "ann")
	before := server.Keys()

	warnings := make(logLines, 16)
	ahead := open(store.Options{Log: slog.New(slog.NewTextHandler(warnings, nil))})
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	var upkeep sync.WaitGroup
	defer upkeep.Wait()
	defer stop()
	upkeep.Go(func() { storetest.Upkeep(ctx, ahead, 1000*time.Hour) })
	waiting := []string{"sweeping lapsed streaks", "freeing old leaderboards", "catching up"}
	for len(waiting) > 0 {
		select {
		case warning := <-warnings:
			assert.Regexp(t, "failed.*clock is", warning)
			waiting = slices.DeleteFunc(waiting, func(chore string) bool { return strings.Contains(warning, chore) })
		case <-ctx.Done():
			require.Fail(t, "a chore ran")
		}
	}
	assert.Equal(t, before, server.Keys())
}

func TestAnUnreadableProgramHoldsUpNoOther(t *testing.T) {
	ctx, server := t.Context(), redistest.New(t)
	storetest.CheckIn(t, storetest.On(server).OpenAt(t, "2020-05-01T10:00:00Z"), "ann")
	server.Do(t, "hset", "daymark:{programs}", "broken", "{")

	var log strings.Builder
	connection := store.Connection{URLs: []string{server.URL()}, Mode: store.Standalone}
	s, err := store.Open(ctx, connection, store.Options{Log: slog.New(slog.NewTextHandler(&log, nil))})
	require.NoError(t, err)
	defer s.Close()
	assert.Contains(t, log.String(), "broken")
	require.ErrorContains(t, storetest.Sweep(ctx, s), `program "broken": its definition is damaged`)
	assert.Empty(t, server.Keys(t, "*:expiry"))

	server.Do(t, "hset", "daymark:{programs}", "default", "{")
	other, err := store.Open(ctx, connection, store.Options{Log: slog.New(slog.DiscardHandler)})
	require.NoError(t, err, "a server must start, so that the program can be deleted")
	defer other.Close()
	for _, id := range []string{"broken", "default"} {
		deleted, err := s.DeleteProgram(ctx, id)
		require.NoError(t, err)
		assert.True(t, deleted)
	}
	programs, err := other.Programs(ctx)
	require.NoError(t, err)
	assert.Len(t, programs, 1)
	assert.Empty(t, server.Keys(t, "*:fence"))
}
