package store_test

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/upkeep"
)

func TestEveryServerFollowsNewRulesAtOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		admin, other := engine.OpenAt(t, "2026-05-01T10:00:00Z"), engine.OpenAt(t, "2026-05-01T10:00:00Z")
		for points := 1; points <= 5; points++ {
			storetest.SaveProgram(t, admin, "default", func(p *checkin.Program) { p.Cycle = []checkin.Reward{{Points: points}} })
			assert.Equal(t, points, storetest.CheckIn(t, other, fmt.Sprint(points)).Reward.Points)
		}
	})
}

func TestASaveEndsTheOldRulesEvenIfALaterSaveIsCutOff(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, other, raw := t.Context(), engine.OpenAt(t, storetest.HookedInstant), engine.Client(t)
		storetest.SaveProgram(t, other, "default", func(p *checkin.Program) { p.Partitions = 1 })
		storetest.CheckIn(t, other, "ann")
		admin := engine.OpenHooked(t, func(cmds []redis.Cmder, send func()) {
			if strings.Contains(cmds[0].String(), ":fence") && cmds[0].Name() == "get" {
				stored := raw.HGet(ctx, "daymark:{programs}", "default").Val()
				later := regexp.MustCompile(`"revision":"\w+"`).ReplaceAllString(stored, `"revision":"later"`)
				assert.NoError(t, raw.HSet(ctx, "daymark:{programs}", "default", later).Err())
			}
			send()
		})
		storetest.SaveProgram(t, admin, "default", func(p *checkin.Program) { p.Cycle = []checkin.Reward{{Points: 7}} })
		assert.Equal(t, 7, storetest.CheckIn(t, other, "bob").Reward.Points)
	})
}

func TestRacingSavesLoseNoChange(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		var saves sync.WaitGroup
		for range 8 {
			s := engine.Open(t, store.Options{})
			saves.Go(func() {
				_, err := s.SaveProgram(t.Context(), "new", func(p *checkin.Program) { p.MaxFreezes++ })
				assert.NoError(t, err)
			})
		}
		saves.Wait()
		p, err := engine.Open(t, store.Options{}).Program(t.Context(), "new")
		require.NoError(t, err)
		assert.Equal(t, 8, p.MaxFreezes)
	})
}

func TestAFixedSettingNeverChangesUnderAFirstCheckIn(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, admin, other := t.Context(), engine.OpenAt(t, "2026-05-01T20:00:00Z"), engine.OpenAt(t, "2026-05-01T20:00:00Z")
		for round := range 30 {
			id := fmt.Sprint("p", round)
			storetest.SaveProgram(t, admin, id, func(p *checkin.Program) { p.Partitions = 2 })
			var race sync.WaitGroup
			race.Go(func() {
				_, err := admin.SaveProgram(ctx, id, func(p *checkin.Program) { p.TimeZone, p.Partitions = "Asia/Tokyo", 2+round%2 })
				assert.Contains(t, []fault.Code{"", fault.BadUserInput}, fault.CodeOf(err))
			})
			time.Sleep(time.Duration(round) * 100 * time.Microsecond)
			_, err := other.CheckIn(ctx, store.Call{Program: id, UserID: "ann"}, checkin.Visit{})
			require.NoError(t, err)
			race.Wait()

			// The date is 1 May in UTC and 2 May in Tokyo, so a check-in under the other zone would show.
			user, err := admin.User(ctx, id, "ann")
			require.NoError(t, err)
			assert.True(t, user.CheckedInToday(), "round %d, in %s", round, user.TimeZone())
		}
	})
}

func TestFixedSettingsAreFreeAgainOnceTheLastUserIsErased(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, "2026-05-01T10:00:00Z")
		storetest.CheckIn(t, s, "ann")
		late := func(p *checkin.Program) { p.DayStartHour = 4 }
		_, err := s.SaveProgram(t.Context(), "default", late)
		require.ErrorContains(t, err, "dayStartHour: is fixed")

		_, err = s.EraseUser(t.Context(), "default", "ann")
		require.NoError(t, err)
		storetest.SaveProgram(t, s, "default", late)
	})
}

func TestADeletedProgramIsGoneAtOnceAndFreedLater(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		// A prefix that is also a pattern must not reach its neighbour's keys.
		ctx, raw := t.Context(), engine.Client(t)
		admin, other := engine.Open(t, store.Options{Prefix: "[a]*"}), engine.Open(t, store.Options{Prefix: "[a]*"})
		neighbour := engine.Open(t, store.Options{Prefix: "a"})
		storetest.CheckIn(t, neighbour, "ann")
		before := append(storetest.Keys(t, raw, "*"), "[a]*:{programs}:origin", "[a]*:{programs}:active", "[a]*:{programs}:audited")

		storetest.SaveProgram(t, admin, "doomed", func(*checkin.Program) {})
		call := store.Call{Program: "doomed", UserID: "ann"}
		_, err := other.CheckIn(ctx, call, checkin.Visit{})
		require.NoError(t, err)
		for _, want := range []bool{true, false} {
			deleted, err := admin.DeleteProgram(ctx, "doomed")
			require.NoError(t, err)
			assert.Equal(t, want, deleted)
		}
		_, err = other.CheckIn(ctx, call, checkin.Visit{})
		assert.Equal(t, fault.NotFound, fault.CodeOf(err))

		require.EventuallyWithT(t, func(c *assert.CollectT) {
			assert.NoError(c, upkeep.Trash{Store: other}.Run(ctx))
			assert.Subset(c, before, storetest.Keys(c, raw, "*"))
		}, time.Minute, 100*time.Millisecond)
		user, err := neighbour.User(ctx, "default", "ann")
		require.NoError(t, err)
		assert.Equal(t, 1, user.TotalDays())
	})
}
