package resolvers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

const annsWholeState = `{ events { events { id } } user(userId: "ann") {
	displayName timeZone hidden locked tags group points freezes makeUpCards totalDays amountToday excused { from } } }`

// serveAnn returns a client with an admin's key, and one with Ann's own token.
func serveAnn(t *testing.T, site apitest.Site) (admin, ann apitest.Client) {
	const key, secret = "the-key-of-the-admin", "the-secret-of-the-login-server"
	server := site.ServeAt(t, utc("06-01"), "--admin-keys", key, "--jwt-secret", secret, "--user-rate", "0")
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{"sub": "ann", "exp": time.Now().Add(time.Hour).Unix()}).SignedString([]byte(secret))
	require.NoError(t, err)
	return server.As(key), server.As(token)
}

func TestAUsersTokenMayDoOnlyWhatTheProgramLists(t *testing.T) {
	actions := []string{"CHECK_IN", "CHECK_IN_LATE", "MAKE_UP", "CLAIM", "BUY_FREEZE", "SET_NAME", "SET_TIME_ZONE", "SET_HIDDEN"}
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		admin, ann := serveAnn(t, site)
		saveRules(t, admin, shopRules+" lateDays: 1")
		follow(t, admin, inJune("ann", 1)...)
		follow(t, admin, step{"06-06 12:00", annGets("k", "points: 90"), "ADJUSTED 100 0"})
		follow(t, ann, step{"", annChecksInLate("06-05"), "FORBIDDEN"})

		for _, test := range []struct{ action, mutation, input string }{
			{"CHECK_IN", "checkIn", ""},
			{"CHECK_IN", "checkIn", `at: "2026-06-05T00:00:00Z"`},
			{"CHECK_IN_LATE", "checkIn", `at: "2026-06-05T00:00:00Z"`},
			{"MAKE_UP", "makeUp", `date: "2026-06-02" idempotencyKey: "k"`},
			{"MAKE_UP", "repairStreak", ""},
			{"CLAIM", "claim", `gift: "chest"`},
			{"BUY_FREEZE", "buyFreeze", `idempotencyKey: "k"`},
			{"SET_NAME", "updateUser", `displayName: "Ann" hidden: true`},
			{"SET_TIME_ZONE", "updateUser", `timeZone: "Europe/Paris"`},
			{"SET_HIDDEN", "updateUser", "hidden: null"},
		} {
			call, before := annCalls(test.mutation, test.input, "user { id }"), admin.Do(t, annsWholeState, nil)
			others := slices.DeleteFunc(slices.Clone(actions), func(action string) bool { return action == test.action })
			saveRules(t, admin, fmt.Sprint("userMay: ", others))
			code, message := ann.Refused(t, call, nil)
			assert.Equal(t, "FORBIDDEN", code, call)
			assert.Contains(t, message, test.action)
			assert.Equal(t, before, admin.Do(t, annsWholeState, nil), call)

			saveRules(t, admin, fmt.Sprint("userMay: ", actions))
			ann.Do(t, call, nil)
		}

		saveRules(t, admin, "userMay: []")
		follow(t, ann, step{"", annChecksIn, "FORBIDDEN"}, step{"", annReads("totalDays"), "6"})
		follow(t, admin, step{"06-07 12:00", annChecksIn, "CHECKED_IN 2026-06-07 7"})
	})
}

func TestALockedUserCannotUnhideOrRenameThemselves(t *testing.T) {
	update := func(input string) string {
		return annCalls("updateUser", input, "user { displayName hidden timeZone }")
	}
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		admin, ann := serveAnn(t, site)
		follow(t, admin, step{"", update(`displayName: "Player" hidden: true locked: true`), "Player true UTC"})
		follow(t, ann,
			step{"", update("hidden: false"), "FORBIDDEN"},
			step{"", update(`displayName: null timeZone: "Asia/Tokyo"`), "FORBIDDEN"},
			step{"", update("locked: false"), "FORBIDDEN"},
			step{"", update("locked: null"), "FORBIDDEN"},
			step{"", update("group: null"), "FORBIDDEN"},
			step{"", update(`timeZone: "GMT+08:00"`), "Player true Etc/GMT-8"},
		)
		follow(t, admin, step{"", update(`displayName: "Ann" locked: null`), "Ann true Etc/GMT-8"})
		follow(t, ann, step{"", update("hidden: false"), "Ann false Etc/GMT-8"})
	})
}

func TestTagsAndGroups(t *testing.T) {
	list := func(tags string) string { return forceSave("tags: " + tags) }
	tell(t, []story{
		{"a field that is left out stays", `tags: ["ios", "vip"]`, []step{
			{"", annIsSet(`addTags: ["vip", "ios"] group: "owls"`), "ios vip owls false"},
			{"", annIsSet(`removeTags: ["ios"]`), "vip owls false"},
			{"", annIsSet(`group: null addTags: null`), "vip null false"},
		}},
		{"a tag that is listed again starts with nobody", `tags: ["ios", "vip"]`, []step{
			{"", annIsSet(`addTags: ["vip", "ios"]`), "ios vip null false"},
			{"", list(`["ios"]`), "default"},
			{"", list(`["ios", "vip"]`), "default"},
			{"", annReads("tags"), "ios"},
		}},
	})
}

func TestBadInputAboutAUserNamesItsFieldAndChangesNothing(t *testing.T) {
	text := func(length int) string { return `"` + strings.Repeat("x", length) + `"` }
	call := func(mutation, input string) string { return annCalls(mutation, input, "user { id }") }
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		client := site.ServeAt(t, utc("06-01 12:00")).Client
		saveRules(t, client, `dailyGoal: 5 lateDays: 1 tags: ["vip"]`)
		client.Do(t, mutate("saveProgram", `id: "plain"`, "program { id }"), nil)
		client.Do(t, call("checkIn", `idempotencyKey: "first"`), nil)
		before := client.Do(t, annsWholeState, nil)

		for _, test := range []struct{ field, call string }{
			{"idempotencyKey", call("checkIn", "amount: 5")},
			{"amount", call("checkIn", `idempotencyKey: "k" amount: 0`)},
			{"amount", call("checkIn", `idempotencyKey: "k" amount: 1000001`)},
			{"amount", call("checkIn", `program: "plain" amount: 1`)},
			{"at", call("checkIn", `idempotencyKey: "k" at: "2026-06-01T12:00:01Z"`)},
			{"at", call("checkIn", `idempotencyKey: "k" at: "1969-12-31T12:00:00Z"`)},
			{"at", call("checkIn", `idempotencyKey: "k" at: "2026-06-01"`)},
			{"from", call("excuseUser", `from: "2026-06-02" to: "2026-06-01"`)},
			{"from", call("excuseUser", `from: "2025-05-30" to: "2025-06-01"`)},
			{"to", call("excuseUser", `from: "2027-06-01" to: "2027-06-03"`)},
			{"to", call("excuseUser", `from: "2026-01-01" to: "2027-01-02"`)},
			{"userId", mutate("undoDay", `userId: "" date: "2026-06-01"`, "status")},
			{"makeUpCards", annGets("k", "points: 1 makeUpCards: 1001")},
			{"note", annGets("k", "points: 1 note: "+text(201))},
			{"addTags[1]", call("updateUser", `displayName: "Ann" addTags: ["vip", "gold"]`)},
			{"removeTags[0]", call("updateUser", `removeTags: ["gold"]`)},
			{"removeTags", call("updateUser", `addTags: ["vip"] removeTags: ["vip"]`)},
			{"group", call("updateUser", `group: ""`)},
			{"group", call("updateUser", "locked: true group: "+text(65))},
			{"timeZone", call("updateUser", `timeZone: "GMT+05:30"`)},
			{"minDays", annReads("streak(minDays: 2) { current }")},
			{"minDays", annReads("streak(unit: WEEK, minDays: 8) { current }")},
			{"minDays", `{ streak(userId: "ann", unit: MONTH, minDays: 0) { current } }`},
			{"days", annReads("upcomingRewards(days: 0) { date }")},
			{"days", annReads("upcomingRewards(days: 367) { date }")},
		} {
			code, message := client.Refused(t, test.call, nil)
			assert.Equal(t, "BAD_USER_INPUT", code, test.call)
			named, _, _ := strings.Cut(message, ": ")
			assert.Equal(t, test.field, strings.TrimPrefix(named, "input."), "%s\n%s", test.call, message)
		}
		assert.Equal(t, before, client.Do(t, annsWholeState, nil))
	})
}
