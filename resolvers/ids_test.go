package resolvers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"daymark/internal/testing/apitest"
)

// Relay keeps one object for each id, whatever its type.
func TestNoTwoTypesShareAnID(t *testing.T) {
	server := apitest.Embedded(t).ServeAt(t, "2026-06-01T12:00:00Z")
	assert.JSONEq(t, `{
		"program": {"id": "default"},
		"user": {"id": "default:CURRENT_STREAK"},
		"leaderboard": {"id": "Leaderboard:default:CURRENT_STREAK"},
		"analytics": {"id": "Analytics:default"}
	}`, server.Do(t, `{
		program { id } user(userId: "CURRENT_STREAK") { id } leaderboard(by: CURRENT_STREAK) { id } analytics { id }
	}`, nil))
}
