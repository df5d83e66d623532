package layout

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin/fault"
)

func FuzzCursor(f *testing.F) {
	for _, seed := range []string{"", "=", "AAAA", "not a cursor", EncodeCursor("list", "position"), "generation:\x80\x80", "generation:\x01\x02\x03\x04"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if position, err := DecodeCursor("list", text); err == nil {
			assert.Equal(t, text, EncodeCursor("list", position))
		}

		position, err := DecodeCursor("list", EncodeCursor("list", text))
		require.NoError(t, err)
		assert.Equal(t, text, position)
		_, err = DecodeCursor("lost", EncodeCursor("list", text))
		assert.Equal(t, fault.BadUserInput, fault.CodeOf(err))
	})
}
