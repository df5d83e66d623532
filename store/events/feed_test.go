package events_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/events"
	"daymark/store/upkeep"
)

func grantPoints(t *testing.T, s *store.Store, userID string, points int) {
	call := store.Call{Program: "default", UserID: userID, IdempotencyKey: new(fmt.Sprint(points))}
	_, err := s.Adjust(t.Context(), call, checkin.Adjustment{Points: points})
	require.NoError(t, err)
}

func TestFeedPagesGiveEachEventOnceAndEachUsersInOrder(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, "2026-05-01T10:00:00Z")
		none, start := storetest.ReadFeed(t, s, nil, 10)
		assert.Empty(t, none)

		want := map[string][]int{}
		for points := 1; points <= 90; points++ {
			// Half go to one user, whose stream has to be fetched from several times a page.
			userID := fmt.Sprint("u", points%2*points%25)
			grantPoints(t, s, userID, points)
			want[userID] = append(want[userID], points)
		}
		for _, first := range []int{1, 7, 45, 90, 1000} {
			events, end := storetest.ReadFeed(t, s, start, first)
			got, ids := map[string][]int{}, map[string]bool{}
			for _, event := range events {
				got[event.UserID], ids[event.ID] = append(got[event.UserID], event.Reward.Points), true
			}
			assert.Equal(t, want, got)
			assert.Len(t, ids, 90)
			more, _ := storetest.ReadFeed(t, s, end, first)
			assert.Empty(t, more)
		}
	})
}

func TestEventsStayForTheLongestRetentionAmongServers(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s := t.Context(), engine.OpenAt(t, "2026-05-01T10:00:00Z")
		grantPoints(t, s, "a", 1)
		left := func() int {
			require.NoError(t, upkeep.Trimmer{Store: s, Retention: -time.Second}.Run(ctx))
			kept, _ := storetest.ReadFeed(t, s, nil, 10)
			return len(kept)
		}
		require.NoError(t, events.Keeper{Store: s, Retention: 720 * time.Hour}.Run(ctx))
		assert.Equal(t, 1, left())

		lastHeardOf := time.Now().Add(-61 * time.Minute).Unix()
		require.NoError(t, s.Redis.Do(ctx, redis.NewIntCmd(ctx, "zadd", s.Keys.RetentionsKey(), lastHeardOf, "720h0m0s")))
		assert.Zero(t, left(), "a server that has stopped is forgotten")
	})
}

func TestACursorExpiresOnlyIfItWouldSkipEvents(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s := t.Context(), engine.OpenAt(t, "2026-05-01T10:00:00Z")
		_, behind := storetest.ReadFeed(t, s, nil, 10)
		grantPoints(t, s, "a", 1)
		_, caughtUp := storetest.ReadFeed(t, s, nil, 10)

		require.NoError(t, upkeep.Trimmer{Store: s, Retention: time.Hour}.Run(ctx))
		kept, _ := storetest.ReadFeed(t, s, behind, 10)
		assert.Len(t, kept, 1)

		require.NoError(t, upkeep.Trimmer{Store: s, Retention: -time.Second}.Run(ctx))
		_, err := events.Read(ctx, s, "default", behind, 10)
		assert.Equal(t, fault.CursorExpired, fault.CodeOf(err))

		_, fresh := storetest.ReadFeed(t, s, nil, 10)
		grantPoints(t, s, "a", 2)
		for _, cursor := range []*string{caughtUp, fresh, nil} {
			events, _ := storetest.ReadFeed(t, s, cursor, 10)
			require.Len(t, events, 1)
			assert.Equal(t, 2, events[0].Reward.Points)
		}

		_, err = s.DeleteProgram(ctx, "default")
		require.NoError(t, err)
		_, err = events.Read(ctx, s, "default", fresh, 10)
		assert.Equal(t, fault.CursorExpired, fault.CodeOf(err))
	})
}

func TestACheckInThatIsLostAndMadeAgainKeepsItsEventID(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s, raw := t.Context(), engine.OpenAt(t, "2026-05-01T10:00:00Z"), engine.Client(t)
		for _, instant := range []string{"2026-05-01T11:00:00Z", "2026-05-01T12:00:00Z", "2026-05-02T12:00:00Z"} {
			require.NoError(t, s.SetClock(storetest.Instant(t, instant)))
			_, err := s.CheckIn(ctx, store.Call{Program: "default", UserID: "a"}, checkin.Visit{})
			require.NoError(t, err)
			require.NoError(t, raw.Del(ctx, raw.Keys(ctx, "*:u:a").Val()...).Err())
		}
		events, _ := storetest.ReadFeed(t, s, nil, 10)
		require.Len(t, events, 3)
		assert.Equal(t, events[0].ID, events[1].ID)
		assert.NotEqual(t, events[0].ID, events[2].ID)
	})
}
