package losses_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/events"
	"daymark/store/losses"
	"daymark/store/upkeep"
)

// lost returns the kind and name of each loss that err refuses.
func lost(t *testing.T, err error) (names []string) {
	t.Helper()
	refusal, ok := errors.AsType[*fault.Error](err)
	require.True(t, ok, "%v is no refusal", err)
	assert.Equal(t, fault.Conflict, refusal.Code)
	for _, loss := range refusal.Losses {
		assert.Contains(t, refusal.Message, loss.Text)
		names = append(names, loss.Kind+" "+loss.Name)
	}
	return names
}

func TestASaveDeletesUsersDataOnlyByForce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		ctx, s := t.Context(), engine.OpenAt(t, "2026-05-01T10:00:00Z")
		save := func(force bool, history int, tags ...string) error {
			_, err := losses.Save(ctx, s, store.Save{Program: "default", Edit: func(p *checkin.Program) error {
				p.Tags, p.HistoryLength = tags, history
				return nil
			}}, force)
			return err
		}
		require.NoError(t, save(false, 20, "gone"))
		require.NoError(t, save(false, 10, "vip", "invited", "unused", "kept"))
		for userID, tags := range map[string][]string{"ann": {"vip", "kept"}, "bob": {"invited"}} {
			_, err := s.UpdateUser(ctx, store.Call{Program: "default", UserID: userID}, checkin.Profile{AddTags: tags})
			require.NoError(t, err)
		}
		storetest.CheckIn(t, s, "ann")

		assert.Equal(t, []string{"TAG vip", "TAG invited", "HISTORY "}, lost(t, save(false, 5, "kept")))
		require.NoError(t, save(false, 10, "vip", "invited", "kept"))
		require.NoError(t, save(true, 5, "kept"))

		p, err := s.Program(ctx, "default")
		require.NoError(t, err)
		pruner := upkeep.NewTagPruner(s)
		require.NoError(t, pruner.Run(ctx))
		require.NoError(t, upkeep.FinishCatchUp(ctx, p))
		require.NoError(t, pruner.Run(ctx))
		assert.Len(t, storetest.Keys(t, engine.Client(t), "*}:tag:*"), 1)
		storetest.RequireNoMismatch(t, s)
	})
}

func TestADeletionDropsUndeliveredEventsOnlyByForce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		ctx, s := t.Context(), engine.OpenAt(t, "2026-05-01T10:00:00Z")
		checkInAndDelete := func(force bool) error {
			storetest.CheckIn(t, s, "ann")
			_, err := losses.DeleteProgram(ctx, s, "default", force)
			return err
		}
		require.NoError(t, checkInAndDelete(false), "without a webhook nothing is owed")
		require.NoError(t, events.AnnounceWebhook(ctx, s))
		assert.Equal(t, []string{"EVENTS "}, lost(t, checkInAndDelete(false)))
		require.NoError(t, checkInAndDelete(true))

		storetest.CheckIn(t, s, "ann")
		for _, want := range []bool{true, false} {
			dropped, err := events.DropBacklog(ctx, s, "default", nil)
			require.NoError(t, err)
			assert.Equal(t, want, dropped)
		}
		require.NoError(t, checkInAndDelete(false))
	})
}
