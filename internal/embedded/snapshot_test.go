package embedded

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/store"
)

func TestEverySnapshotIsOneInstant(t *testing.T) {
	engine := New()
	defer engine.Close()
	s, err := store.New(engine.Client(), store.Options{})
	require.NoError(t, err)
	defer s.Close()
	engine.watched = s.InSnapshot

	const payers, paymentsEach = 4, 100
	var paying sync.WaitGroup
	defer paying.Wait()
	var finished atomic.Int32
	for payer := range payers {
		paying.Go(func() {
			defer finished.Add(1)
			for key := range paymentsEach {
				_, err := s.Adjust(t.Context(), store.Call{Program: "default", UserID: fmt.Sprint(payer), IdempotencyKey: new(fmt.Sprint(key))}, checkin.Adjustment{Points: 1})
				assert.NoError(t, err)
			}
		})
	}

	var points int
	for snapshot, last := (store.Snapshot{}), false; !last; {
		last = finished.Load() == payers
		engine.refresh(snapshot)
		var receipts, events int
		points = 0
		for key, value := range snapshot {
			events += len(value.Entries)
			if strings.HasSuffix(key, "}:receipts") {
				receipts += len(value.Fields) / 2
			} else if strings.Contains(key, "}:u:") {
				record, _, err := checkin.DecodeRecord([]byte(value.Text))
				require.NoError(t, err)
				points += record.Points
			}
		}
		require.Equal(t, []int{points, points}, []int{receipts, events})
	}
	assert.Equal(t, payers*paymentsEach, points)
}
