package upkeep_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
)

func TestTheSweeperRemindsThoseWhoHaveNotComeOnce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := engine.OpenAt(t, "2026-05-01T10:00:00Z")
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.RemindHours = new(3) })
		storetest.CheckIn(t, s, "ann")
		storetest.CheckIn(t, s, "bob")
		require.NoError(t, s.SetClock(storetest.Instant(t, "2026-05-02T10:00:00Z")))
		storetest.CheckIn(t, s, "bob")
		_, cursor := storetest.ReadFeed(t, s, nil, 100)

		for _, step := range []struct{ instant, want string }{
			{"2026-05-02T20:59:59.999Z", ""},
			{"2026-05-02T21:00:00Z", "ann STREAK_AT_RISK"},
			{"2026-05-02T23:00:00Z", ""},
			{"2026-05-03T00:00:00Z", "ann STREAK_LOST"},
			{"2026-05-03T21:00:00Z", "bob STREAK_AT_RISK"},
		} {
			require.NoError(t, storetest.Sweep(t.Context(), engine.OpenAt(t, step.instant)))
			var events []checkin.Event
			var got []string
			events, cursor = storetest.ReadFeed(t, s, cursor, 100)
			for _, event := range events {
				got = append(got, event.UserID, string(event.Type))
			}
			assert.Equal(t, step.want, strings.Join(got, " "), step.instant)
		}
	})
}

func TestRemindersThatAreOffCostNoCommand(t *testing.T) {
	var sent strings.Builder
	s := storetest.On(redistest.New(t)).OpenHooked(t, func(cmds []redis.Cmder, send func()) {
		fmt.Fprint(&sent, cmds)
		send()
	})
	storetest.CheckIn(t, s, "ann")
	require.NoError(t, storetest.Sweep(t.Context(), s))
	assert.Contains(t, sent.String(), "}:expiry")
	assert.NotContains(t, sent.String(), "}:remind")
}

func TestTheSweeperGetsPastMembersThatItCannotRemove(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s, raw := engine.OpenAt(t, "2026-05-01T10:00:00Z"), engine.Client(t)
		storetest.SaveProgram(t, s, "default", func(p *checkin.Program) { p.Partitions = 1 })
		for user := range 100 {
			storetest.CheckIn(t, s, fmt.Sprint(user))
		}
		// These are more than one batch, and lie among the others.
		expiries := storetest.Keys(t, raw, "*:expiry")[0]
		for user := 0; user < 100; user += 2 {
			require.NoError(t, raw.Set(t.Context(), strings.Replace(expiries, "expiry", fmt.Sprint("u:", user), 1), "damaged", 0).Err())
		}
		require.Error(t, storetest.Sweep(t.Context(), engine.OpenAt(t, "2026-05-03T00:00:00Z")))
		assert.Equal(t, int64(50), raw.ZCard(t.Context(), expiries).Val())
	})
}
