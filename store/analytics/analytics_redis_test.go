package analytics_test

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/checkin/days"
	"daymark/checkin/fault"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/analytics"
)

// scriptWatch sees the round trips of a client that carry a script.
type scriptWatch struct {
	trips, inFlight atomic.Int64
	overlapped      atomic.Bool
	// after, if set, runs after each of them.
	after func()
}

func (*scriptWatch) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (*scriptWatch) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (w *scriptWatch) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		if !slices.ContainsFunc(cmds, func(cmd redis.Cmder) bool { return cmd.Name() == "evalsha" }) {
			return next(ctx, cmds)
		}
		if w.trips.Add(1); w.inFlight.Add(1) > 1 {
			w.overlapped.Store(true)
		}
		defer w.inFlight.Add(-1)
		if w.after != nil {
			defer w.after()
		}
		return next(ctx, cmds)
	}
}

// watchedRedis is a real Redis with a month of 200 users in its default program.
type watchedRedis struct {
	*audience
	scriptWatch
	engine storetest.Engine
	client *redis.Client
	store  *store.Store
	month  days.Range
}

func newWatchedRedis(t *testing.T, args ...string) *watchedRedis {
	server := redistest.New(t, args...)
	w := &watchedRedis{audience: newAudience(30), engine: storetest.On(server)}
	w.client, w.month = w.engine.Client(t), days.Range{From: w.earliest, To: w.today - 1}
	w.load(t, openForAudience(t, w.engine, 8), 200, 4)

	client := store.NewClient(&redis.Options{Addr: server.Addr()})
	client.AddHook(&w.scriptWatch)
	var err error
	w.store, err = store.New(client, store.Options{ChunkBits: 8, Clock: clock.StoppedAt(storetest.Instant(t, audienceNow))})
	require.NoError(t, err)
	t.Cleanup(func() { _ = w.store.Close() })
	return w
}

func (w *watchedRedis) series(ctx context.Context, window int) error {
	a, err := analytics.NewReader(w.store).Analytics(ctx, checkin.DefaultProgram)
	if err == nil {
		_, err = a.ActiveSeries(ctx, w.month.From, w.month.To, window)
	}
	return err
}

func (w *watchedRedis) keys(t *testing.T, pattern string) []string {
	keys, err := w.client.Keys(t.Context(), pattern).Result()
	require.NoError(t, err)
	return keys
}

func TestAnalyticsLeaveNoScratchKey(t *testing.T) {
	w := newWatchedRedis(t)
	before := w.keys(t, "*")
	require.NoError(t, w.series(t.Context(), 7))
	assert.ElementsMatch(t, before, w.keys(t, "*"), "after an answer")

	ctx, cancel := context.WithCancel(t.Context())
	w.after = cancel
	w.trips.Store(0)
	require.ErrorIs(t, w.series(ctx, 8), context.Canceled)
	assert.EqualValues(t, 1, w.trips.Load(), "a cancelled question sends nothing more")
	assert.ElementsMatch(t, before, w.keys(t, "*"), "after a cancelled question")

	// The series reaches its last day when it has filled many scratch keys.
	for _, key := range w.keys(t, "*:day:20130:*") {
		require.NoError(t, w.client.Del(t.Context(), key).Err())
		require.NoError(t, w.client.LPush(t.Context(), key, "damage").Err())
	}
	require.ErrorContains(t, w.series(t.Context(), 9), "WRONGTYPE")
	assert.ElementsMatch(t, before, w.keys(t, "*"), "after a script that failed half-way")
}

func TestScratchKeysAreNotReplicated(t *testing.T) {
	// A replica would get the same stream as the append-only file.
	w := newWatchedRedis(t, "--appendonly", "yes", "--appendfsync", "no")
	persistence := func() map[string]string { return w.client.InfoMap(t.Context(), "persistence").Val()["Persistence"] }
	size := persistence()["aof_current_size"]

	require.NoError(t, w.series(t.Context(), 7))
	assert.Equal(t, size, persistence()["aof_current_size"])
	require.NoError(t, w.client.Set(t.Context(), "written", 1, 0).Err())
	assert.NotEqual(t, size, persistence()["aof_current_size"])
}

func TestAnalyticsOnAFullRedis(t *testing.T) {
	w := newWatchedRedis(t)
	require.NoError(t, w.client.ConfigSet(t.Context(), "maxmemory", "1").Err())
	assert.Equal(t, fault.Unavailable, fault.CodeOf(w.series(t.Context(), 7)))
	w.checkSeries(t, analyticsOf(t, w.store, checkin.DefaultProgram), w.month, 1)

	require.NoError(t, w.client.ConfigSet(t.Context(), "maxmemory", "0").Err())
	require.NoError(t, w.client.ScriptFlush(t.Context()).Err())
	w.checkSeries(t, analyticsOf(t, w.store, checkin.DefaultProgram), w.month, 7)
}

func TestQuestionsTakeTurnsOnANode(t *testing.T) {
	w := newWatchedRedis(t)
	var askers errgroup.Group
	for window := range 8 {
		askers.Go(func() error { return w.series(t.Context(), 2+window) })
	}
	require.NoError(t, askers.Wait())
	assert.False(t, w.overlapped.Load())
}

func TestAnAnswerIsRememberedUntilItsDaysChange(t *testing.T) {
	w := newWatchedRedis(t)
	computes := func() bool {
		w.trips.Store(0)
		w.checkSeries(t, analyticsOf(t, w.store, checkin.DefaultProgram), w.month, 7)
		return w.trips.Load() > 0
	}
	checkInAt := func(instant, userID string) {
		other := w.engine.Open(t, store.Options{ChunkBits: 8, Clock: clock.StoppedAt(storetest.Instant(t, instant))})
		result, err := other.CheckIn(t.Context(), store.Call{Program: checkin.DefaultProgram, UserID: userID}, checkin.Visit{})
		require.NoError(t, err)
		w.days[userID] = []days.Day{result.User.Today}
	}
	assert.True(t, computes())
	assert.False(t, computes())

	checkInAt(audienceNow, "today")
	assert.False(t, computes(), "a check-in on another day changes nothing")

	checkInAt("2025-02-01T00:00:00Z", "late")
	assert.True(t, computes(), "a server whose clock is far behind has checked someone in")

	// Each day then has as many check-ins as before, but by other users.
	other := openForAudience(t, w.engine, 8)
	_, err := other.EraseUser(t.Context(), checkin.DefaultProgram, "late")
	require.NoError(t, err)
	day := w.days["late"][0]
	absent := w.who(func(id string) bool { return !slices.Contains(w.days[id], day) && slices.Contains(w.days[id], day-1) })[0]
	_, err = other.Import(t.Context(), checkin.DefaultProgram, absent, checkin.Past{Entries: []checkin.Entry{checkin.EntryOn(day)}})
	require.NoError(t, err)
	w.days[absent] = append(w.days[absent], day)
	delete(w.days, "late")
	assert.True(t, computes())
}

func TestANewUserWithATagLeavesPastFiguresRemembered(t *testing.T) {
	w := newWatchedRedis(t)
	storetest.SaveProgram(t, w.store, checkin.DefaultProgram, func(p *checkin.Program) { p.Tags = audienceTags })
	ios := analytics.SegmentInput{Tag: new("ios")}
	computes := func() bool {
		a, err := analyticsOf(t, w.store, checkin.DefaultProgram).Where(ios)
		require.NoError(t, err)
		w.trips.Store(0)
		w.only(ios).checkSeries(t, a, w.month, 7)
		return w.trips.Load() > 0
	}
	tag := func(userID string) {
		w.retag(t, w.store, store.Call{Program: checkin.DefaultProgram, UserID: userID}, "ios", true)
	}
	tag("7")
	assert.True(t, computes())

	tag("new")
	w.days["new"] = []days.Day{storetest.CheckIn(t, w.store, "new").Date}
	assert.False(t, computes())

	tag("8")
	assert.True(t, computes())
}

func TestContainsReadsOneRecord(t *testing.T) {
	w := newWatchedRedis(t)
	segment, err := analyticsOf(t, w.store, checkin.DefaultProgram).Segment(analytics.SegmentInput{AnyDay: &w.month})
	require.NoError(t, err)
	require.NoError(t, w.client.ConfigResetStat(t.Context()).Err())
	contained, err := segment.Contains(t.Context(), "7")
	require.NoError(t, err)
	assert.True(t, contained)
	stats := w.client.InfoMap(t.Context(), "stats").Val()["Stats"]
	assert.Equal(t, []string{"1", "0"}, []string{stats["keyspace_hits"], stats["keyspace_misses"]})
}
