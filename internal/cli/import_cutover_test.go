package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"daymark/internal/testing/apitest"
)

// The old system serves for three days after the first import, in which
// Daymark sees no check-in and so spends freezes.
func TestASecondImportLeavesWhatTheOldSystemHeld(t *testing.T) {
	const header = "user_id,last_checkin_date,streak,points\n"
	const threeDaysBefore = "2026-05-29T12:00:00Z"
	site := apitest.Redis(t)
	first := site.Pipe(t, header+"spender,2026-05-29,5,100\nearner,2026-05-29,5,100\n", "import-streaks", "-", "--test-clock", threeDaysBefore)
	assert.Zero(t, first.Code, first.Stderr)
	server := site.ServeAt(t, threeDaysBefore)
	server.Do(t, `mutation {
		saveProgram(input: {id: "default", maxFreezes: 2}) { program { id } }
		adjustBalance(input: {userId: "earner", freezes: 2, idempotencyKey: "gift"}) { status }
		updateUser(input: {userId: "traveller", timeZone: "Europe/Paris"}) { user { id } }
	}`, nil)
	server.SetClock(t, movingDay)
	server.Do(t, `mutation { updateUser(input: {userId: "earner", displayName: "Ann"}) { user { id } } }`, nil)
	assert.JSONEq(t, `{"user": {"freezes": 0}}`, server.Do(t, `{ user(userId: "earner") { freezes } }`, nil))

	for range 2 {
		mustImport(t, site, header+"spender,2026-06-01,8,20\nearner,2026-06-01,8,170\ntraveller,2026-06-01,1,900\n", "import-streaks", "-")
		assert.JSONEq(t, `{
			"spender": {"points": 20, "streak": {"current": 8}},
			"earner": {"points": 170, "freezes": 2, "streak": {"current": 8}},
			"traveller": {"points": 900}
		}`, server.Do(t, `{
			spender: user(userId: "spender") { points streak { current } }
			earner: user(userId: "earner") { points freezes streak { current } }
			traveller: user(userId: "traveller") { points }
		}`, nil))
	}
}
