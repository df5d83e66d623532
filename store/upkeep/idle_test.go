package upkeep_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/upkeep"
)

func TestJobsShareOneLookAndLeaveAProgramThatWasOnlySavedAlone(t *testing.T) {
	t.Parallel()
	var sent []string
	s := storetest.On(redistest.New(t)).OpenHooked(t, func(cmds []redis.Cmder, send func()) {
		for _, cmd := range cmds {
			sent = append(sent, cmd.Name())
		}
		send()
	})
	jobs := []upkeep.Job{upkeep.NewSweeper(s, nil), upkeep.CatchUp{Store: s}, upkeep.NewPruner(s), upkeep.Trash{Store: s}}
	round := func() []string {
		sent = nil
		for _, job := range jobs {
			require.NoError(t, job.Run(store.InBackground(t.Context())))
		}
		return sent
	}
	round()
	storetest.SaveProgram(t, s, "default", func(*checkin.Program) {})
	assert.Subset(t, []string{"hgetall", "zrange", "hget"}, round())
	time.Sleep(2 * time.Second)
	assert.Equal(t, []string{"hget"}, round())
	storetest.CheckIn(t, s, "ann")
	assert.Contains(t, round(), "zrangebyscore")
}

func TestJobsFollowWhatAnotherServerDoes(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		s, other, raw := engine.OpenAt(t, "2026-05-03T10:00:00Z"), engine.OpenAt(t, "2026-05-01T10:00:00Z"), engine.Client(t)
		storetest.SaveProgram(t, other, "default", func(*checkin.Program) {})
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		defer running.Wait()
		defer stop()
		running.Go(func() { storetest.Upkeep(ctx, s, time.Hour) })
		// This is well within the minute after which a server reads everything again.
		await := func(pattern string, want int) {
			require.EventuallyWithT(t, func(c *assert.CollectT) {
				assert.Len(c, storetest.Keys(c, raw, pattern), want)
			}, 30*time.Second, 50*time.Millisecond, pattern)
		}
		await("*:expired", 1)

		storetest.SaveProgram(t, other, "gym", func(*checkin.Program) {})
		_, err := other.CheckIn(ctx, store.Call{Program: "gym", UserID: "ann"}, checkin.Visit{})
		require.NoError(t, err)
		require.NoError(t, other.AnnounceWrites(ctx))
		await("*:expiry", 0)

		storetest.SaveProgram(t, other, "gym", func(p *checkin.Program) { p.Leaderboards = nil })
		await(fmt.Sprint("*:rank:", checkin.ByTotalDays, ":*"), 0)

		_, err = other.DeleteProgram(ctx, "gym")
		require.NoError(t, err)
		await("*:u:ann", 0)
	})
}
