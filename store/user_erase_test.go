package store_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/storetest"
	"daymark/store"
)

// cutOff is a context that ends once its condition holds.
type cutOff struct {
	context.Context
	when func() bool
}

func (c cutOff) Err() error {
	if c.when() {
		return context.Canceled
	}
	return nil
}

func TestAnErasureThatIsCutOffIsFinished(t *testing.T) {
	const userID = "erased-user"
	for name, finish := range map[string]func(context.Context, *store.Store) error{
		"by the sweeper": storetest.Sweep,
		"by a rerun": func(ctx context.Context, s *store.Store) error {
			erased, err := s.EraseUser(ctx, "default", userID)
			assert.True(t, erased)
			return err
		},
		"by the user's next write": func(ctx context.Context, s *store.Store) error {
			_, err := s.UndoDay(ctx, store.Call{Program: "default", UserID: userID}, days.Date(2026, 4, 30), false)
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
				ctx, s, raw := t.Context(), engine.OpenAt(t, "2026-05-01T10:00:00Z"), engine.Client(t)
				last := days.Date(2026, 4, 30)
				run := checkin.EntryOn(last)
				run.DaysBefore = 199
				_, err := s.Import(ctx, "default", userID, checkin.Past{Entries: []checkin.Entry{run}})
				require.NoError(t, err)
				storetest.CheckIn(t, s, userID)

				begun := cutOff{ctx, func() bool { return len(raw.Keys(ctx, "*:rank:*").Val()) == 0 }}
				_, err = s.EraseUser(begun, "default", userID)
				require.ErrorIs(t, err, context.Canceled)
				require.Len(t, raw.Keys(ctx, "*"+userID).Val(), 1)
				user, err := s.User(ctx, "default", userID)
				require.NoError(t, err)
				assert.Zero(t, user.TotalDays())

				require.NoError(t, finish(ctx, s))
				for _, key := range raw.Keys(ctx, "*").Val() {
					if regexp.MustCompile(`:(day|first|everyone):`).MatchString(key) {
						assert.Zero(t, raw.BitCount(ctx, key, nil).Val(), key)
					} else if !strings.HasSuffix(key, ":events") {
						assert.NotContains(t, fmt.Sprint(key, contents(t, raw, key)), userID)
					}
				}
				for day := last - 199; day <= last+1; day++ {
					count := storetest.DailyCount(t, s, &day)
					require.Zero(t, count)
				}
				events, _ := storetest.ReadFeed(t, s, nil, 10)
				require.Len(t, events, 2)
				assert.Equal(t, checkin.EventUserErased, events[1].Type)
			})
		})
	}
}
