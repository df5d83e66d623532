package embedded

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/store"
)

func everything(string) bool { return true }

// recorded returns an engine that a new file follows.
func recorded(t *testing.T) (*Engine, *journal) {
	engine, j := newStill(), &journal{path: filepath.Join(t.TempDir(), "daymark.data"), log: slog.Default()}
	t.Cleanup(engine.Close)
	engine.record(j, func(key string) bool { return strings.HasPrefix(key, "daymark:") }, nil)
	return engine, j
}

// reopened returns what a start after a crash would find.
func reopened(t *testing.T, j *journal) *Engine {
	content, err := os.ReadFile(j.path)
	require.NoError(t, err)
	engine := newStill()
	t.Cleanup(engine.Close)
	replayed, err := engine.replay(content)
	require.NoError(t, err)
	engine.expire(replayed.expiries)
	return engine
}

func TestCompactingLosesNoWriteThatComesMeanwhile(t *testing.T) {
	engine, j := recorded(t)
	s, err := store.New(engine.Client(), store.Options{})
	require.NoError(t, err)
	defer s.Close()
	pay := func(payer, key int) {
		_, err := s.Adjust(t.Context(), store.Call{Program: "default", UserID: fmt.Sprint(payer), IdempotencyKey: new(fmt.Sprint(key))}, checkin.Adjustment{Points: 1})
		assert.NoError(t, err)
	}
	pay(0, -1)

	var paying sync.WaitGroup
	for payer := range 4 {
		paying.Go(func() {
			for key := range 50 {
				pay(payer, key)
			}
		})
	}
	for range 20 {
		require.NoError(t, j.compact())
	}
	paying.Wait()
	assert.Equal(t, string(engine.dump(everything, nil)), string(reopened(t, j).dump(everything, nil)))
}

func TestAReplayFindsWhatHadExpiredAndWhatHadNot(t *testing.T) {
	engine, j := recorded(t)
	ctx, client := t.Context(), engine.Client()
	defer client.Close()
	for _, key := range []string{"daymark:ends", "daymark:begins-again", "daymark:is-extended", "daymark:stays"} {
		client.Set(ctx, key, 5, time.Millisecond)
	}
	client.Incr(ctx, "daymark:is-extended")
	client.Expire(ctx, "daymark:is-extended", time.Hour)
	client.Persist(ctx, "daymark:stays")
	engine.pass(time.Second)
	require.NoError(t, client.Incr(ctx, "daymark:begins-again").Err())

	for range 2 {
		again := reopened(t, j)
		assert.Equal(t, string(engine.dump(everything, nil)), string(again.dump(everything, nil)))
		assert.Equal(t, []string{"daymark:begins-again", "daymark:is-extended", "daymark:stays"}, again.redis.Keys())
		assert.InDelta(t, 60, again.redis.TTL("daymark:is-extended").Minutes(), 1)
		require.NoError(t, j.compact())
	}
}
