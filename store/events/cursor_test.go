package events

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"daymark/checkin/fault"
)

func FuzzAForgedCursorIsReadOrRefused(f *testing.F) {
	for _, seed := range []string{"", "generation", "generation:\x80\x80", "generation:\x01\x02\x03\x04"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, position string) {
		forged := &feed{sources: make([]source, 2)}
		err := forged.seek(position, "generation")
		assert.Contains(t, []fault.Code{"", fault.BadUserInput, fault.CursorExpired}, fault.CodeOf(err))
	})
}
