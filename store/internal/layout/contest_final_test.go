package layout_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/store/internal/layout"
)

func TestAFinalTableIsStoredWhole(t *testing.T) {
	table := layout.FinalTable{Size: 7, ClosedAt: time.Unix(1780876800, 0).UTC(), Places: []layout.FinalPlace{
		{Score: 120, UserID: "ffffffff-0000-0000-ffff-ffff00000001"},
		{Score: 9, UserID: "小明"},
		{Score: 8},
		{Score: 7, UserID: "FFFFFFFF-0000-0000-FFFF-FFFF00000001"},
		{Score: 1, UserID: "00000000-0000-0000-0000-000000000000"},
	}}
	const stored = "7 1780876800\n120\vs8W-!!!!!!s8W-!!!!!\"9\t小明\n8\t\n7\tFFFFFFFF-0000-0000-FFFF-FFFF00000001\n1\v!!!!!!!!!!!!!!!!!!!!"
	assert.Equal(t, stored, table.Encode())
	read, err := layout.DecodeFinalTable(stored)
	require.NoError(t, err)
	assert.Equal(t, table, *read)

	for _, damaged := range []string{"", stored[:len(stored)-1], stored + "5", stored + "5\tann", stored + "\tann\n"} {
		_, err := layout.DecodeFinalTable(damaged)
		assert.Error(t, err, "%q", damaged)
	}
}
