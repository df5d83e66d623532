package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/checkin"
	"daymark/internal/fault"
)

func FuzzCursor(f *testing.F) {
	for _, seed := range []string{"", "=", "AAAA", "not a cursor", encodeCursor("list", "position"), "generation:\x80\x80", "generation:\x01\x02\x03\x04"} {
		f.Add(seed)
	}
	program := &Program{Program: &checkin.Program{}, definition: &definition{Generation: "generation"}}
	f.Fuzz(func(t *testing.T, text string) {
		if position, err := decodeCursor("list", text); err == nil {
			assert.Equal(t, text, encodeCursor("list", position))
		}

		position, err := decodeCursor("list", encodeCursor("list", text))
		require.NoError(t, err)
		assert.Equal(t, text, position)
		_, err = decodeCursor("lost", encodeCursor("list", text))
		assert.Equal(t, fault.BadUserInput, fault.CodeOf(err))

		forged := &feed{program: program, sources: make([]source, 2)}
		err = forged.seek(encodeCursor(forged.scope(), text))
		assert.Contains(t, []fault.Code{"", fault.BadUserInput, fault.CursorExpired}, fault.CodeOf(err))
	})
}
