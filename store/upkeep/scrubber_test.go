package upkeep_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/events"
	"daymark/store/upkeep"
)

func TestAnErasedUsersEventsLeaveTheFeedOnceTheyAreDelivered(t *testing.T) {
	for _, webhook := range []bool{false, true} {
		t.Run(fmt.Sprint("webhook ", webhook), func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
				t.Parallel()
				ctx, s := t.Context(), engine.OpenAt(t, "2026-05-01T10:00:00Z")
				s.Delivers.Store(webhook)
				storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Partitions = 1 })
				storetest.CheckIn(t, s, "ann")
				_, cursor := storetest.ReadFeed(t, s, nil, 10)
				storetest.CheckIn(t, s, "bob")
				for range 510 {
					_, err := s.Adjust(ctx, store.Call{Program: "default", UserID: "ann"}, checkin.Adjustment{Points: 1, Note: new("private")})
					require.NoError(t, err)
				}
				_, err := s.EraseUser(ctx, "default", "ann")
				require.NoError(t, err)
				storetest.CheckIn(t, s, "ann")
				scrubbed := func(after *string) (feed []string) {
					require.NoError(t, upkeep.Scrubber{Store: s}.Run(ctx))
					all, _ := storetest.ReadFeed(t, s, after, 1000)
					for _, event := range all {
						feed = append(feed, event.UserID+" "+string(event.Type))
					}
					return feed
				}

				if webhook {
					assert.Len(t, scrubbed(nil), 514)
					_, err := events.DropBacklog(ctx, s, "default", nil)
					require.NoError(t, err)
				}
				want := []string{"bob CHECKED_IN", "ann USER_ERASED", "ann CHECKED_IN"}
				assert.Equal(t, want, scrubbed(nil))
				assert.Equal(t, want, scrubbed(cursor), "a cursor at a removed event goes on")
				assert.Empty(t, storetest.Keys(t, engine.Client(t), "*}:erased"))
			})
		})
	}
}
