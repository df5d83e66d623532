package transfer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/backup"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/audit"
)

func TestRestoringOneProgramBringsBackNothingThatAnotherHasErased(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s := t.Context(), engine.Open(t, store.Options{})
		storetest.SaveProgram(t, s, "gym", func(*checkin.Program) {})
		act := store.WithAct(ctx, store.Act{Actor: "boss", Action: "adjustBalance", Detail: `{"points":1}`, Audited: true})
		_, err := s.Adjust(act, store.Call{Program: "default", UserID: "ann"}, checkin.Adjustment{Points: 1})
		require.NoError(t, err)
		saved, err := backup.OpenStore(ctx, s)
		require.NoError(t, err)
		defer saved.Close()
		entriesAfterRestore := func(s *store.Store, choices backup.Choices) []audit.Entry {
			_, err := saved.Restore(ctx, s, choices)
			require.NoError(t, err)
			page, err := audit.Read(ctx, s, audit.Filter{UserID: new("ann")}, 10, nil)
			require.NoError(t, err)
			return page.Nodes
		}
		assert.Len(t, entriesAfterRestore(engine.Open(t, store.Options{Prefix: "new"}), backup.Choices{}), 1)

		_, err = audit.EraseUser(ctx, s, "default", "ann")
		require.NoError(t, err)
		assert.Empty(t, entriesAfterRestore(s, backup.Choices{Only: []string{"gym"}}))
		raw := engine.Client(t)
		for _, key := range storetest.Keys(t, raw, "daymark:audit:*") {
			for _, member := range raw.ZRange(ctx, key, 0, -1).Val() {
				assert.NotContains(t, member, `"ann"`)
			}
		}
	})
}
