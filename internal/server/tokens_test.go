package server_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"daymark/internal/testing/apitest"
)

func saveDefault(t *testing.T, server *apitest.Server, settings string) {
	server.As(adminKey).Do(t, `mutation { saveProgram(input: {id: "default", `+settings+`}) { program { id } } }`, nil)
}

func TestATokenLearnsNoOtherIDUntilItMaySeeOthers(t *testing.T) {
	server := serveLocked(t)
	app, ann := server.As(serverKey), server.As(tokenFor(t, "ann"))
	saveDefault(t, server, `groupLeaderboards: [TOTAL_DAYS]`)
	for userID, group := range map[string]string{"ann": "red", "bob@example.com": "red", "cy@example.com": "blue"} {
		app.Do(t, fmt.Sprintf(`mutation { updateUser(input: {userId: %q, group: %q}) { user { id } } checkIn(input: {userId: %[1]q}) { status } }`, userID, group), nil)
	}
	const page = `query($after: String) { leaderboard { entries(first: 2, after: $after) { nodes { userId isMe } edges { cursor node { userId } } } around { userId } } }`

	first := ann.Do(t, page, nil)
	assert.NotContains(t, first, "example")
	assert.Equal(t, `[true,false]`, gjson.Get(first, "leaderboard.entries.nodes.#.isMe").Raw)
	assert.Equal(t, "ann", gjson.Get(first, "leaderboard.entries.nodes.0.userId").String())
	cursors := gjson.Get(first, "leaderboard.entries.edges.#.cursor").Array()
	decoded, err := base64.RawURLEncoding.DecodeString(cursors[1].String())
	require.NoError(t, err)
	assert.NotContains(t, string(decoded), "example")
	assert.Len(t, cursors[0].String(), len(cursors[1].String()), "nor how long an id is")
	second := ann.Do(t, page, apitest.Vars{"after": cursors[1].String()})
	assert.Equal(t, gjson.Get(first, "leaderboard.around.2.userId").String(), gjson.Get(second, "leaderboard.entries.nodes.0.userId").String(), "an alias is fixed")

	plain := gjson.Get(app.Do(t, `{ leaderboard { entries(first: 1) { pageInfo { endCursor } } } }`, nil), "leaderboard.entries.pageInfo.endCursor").String()
	code, _ := ann.Refused(t, page, apitest.Vars{"after": plain})
	assert.Equal(t, "BAD_USER_INPUT", code, "a cursor that anyone can make up")

	ann.Do(t, `{ leaderboard(by: TOTAL_DAYS, group: "red") { among(userIds: ["ann"]) { rank } } }`, nil)
	others := []string{
		`{ leaderboard { entry(userId: "cy@example.com") { rank } } }`,
		`{ leaderboard { around(userId: "cy@example.com") { rank } } }`,
		`{ leaderboard(by: EARLIEST) { among(userIds: ["ann", "cy@example.com"]) { score } } }`,
		`{ leaderboard(by: TOTAL_DAYS, group: "blue") { size } }`,
	}
	for _, query := range others {
		code, _ := ann.Refused(t, query, nil)
		assert.Equal(t, "FORBIDDEN", code, query)
	}

	saveDefault(t, server, `userMay: [SEE_OTHERS]`)
	assert.Contains(t, ann.Do(t, page, nil), `{"userId":"ann","isMe":true},{"userId":"bob@example.com","isMe":false}`)
	for _, query := range others {
		ann.Do(t, query, nil)
	}
}

func TestATokenSendsAnAmountOnlyIfItMay(t *testing.T) {
	server := serveLocked(t)
	const send = `mutation { checkIn(input: {amount: 1000000, idempotencyKey: "k"}) { status } }`
	saveDefault(t, server, `dailyGoal: 10`)
	_, message := server.As(tokenFor(t, "ann")).Refused(t, send, nil)
	assert.Contains(t, message, "may not SEND_AMOUNT")

	saveDefault(t, server, `userMay: [CHECK_IN, SEND_AMOUNT]`)
	assert.Contains(t, server.As(tokenFor(t, "ann")).Do(t, send, nil), "CHECKED_IN")
}

func TestAProgramForMembersDoesNotExistForOtherTokens(t *testing.T) {
	server := serveLocked(t)
	saveDefault(t, server, `membersOnly: true`)
	ann := server.As(tokenFor(t, "ann"))
	var tried []string
	for _, call := range everyCall() {
		root := call.uses[0]
		if len(call.uses) > 4 || !strings.Contains(openTo[root], "user") || root == "Query.viewer" || root == "Query.now" {
			continue
		}
		reply, err := ann.Post(call.query, nil)
		require.NoError(t, err)
		require.Contains(t, []string{"NOT_FOUND", "FORBIDDEN", "BAD_USER_INPUT"}, reply.Code(), call.query)
		if reply.Code() == "NOT_FOUND" && strings.Contains(reply.Errors[0].Message, `no program "default"`) {
			tried = append(tried, root)
		}
	}
	for root, roles := range openTo {
		if strings.Contains(roles, "user") && (strings.HasPrefix(root, "Query.") || strings.HasPrefix(root, "Mutation.")) && !strings.Contains(root, "(") {
			assert.Contains(t, append(tried, "Query.viewer", "Query.now"), root)
		}
	}

	server.As(serverKey).Do(t, `mutation { updateUser(input: {userId: "ann"}) { user { id } } }`, nil)
	assert.Contains(t, ann.Do(t, `mutation { checkIn { status } }`, nil), "CHECKED_IN")
	ann.Do(t, `{ program { id } user { id } dailyCount leaderboard { size } }`, nil)
}

func TestASuspendedUserEarnsNothingAndIsOnNoBoard(t *testing.T) {
	server := serveLocked(t)
	app := server.As(serverKey)
	saveDefault(t, server, `cycle: [{points: 5}], gifts: [{key: "box", every: DAY, reward: {points: 1}}], maxFreezes: 1, freezePrice: 0`)
	suspend := func(suspended bool) string {
		app.Do(t, fmt.Sprintf(`mutation { updateUser(input: {userId: "ann", suspended: %t}) { user { suspended } } }`, suspended), nil)
		return app.Do(t, `{ leaderboard(by: POINTS) { size entry(userId: "ann") { rank } } }`, nil)
	}
	app.Do(t, `mutation { checkIn(input: {userId: "ann"}) { status } }`, nil)
	server.As(adminKey).SetClock(t, "2026-06-11T12:00:00Z")

	assert.JSONEq(t, `{"leaderboard": {"size": 0, "entry": null}}`, suspend(true))
	assert.Equal(t, `["CLOSED","CLOSED","CLOSED","ADJUSTED"]`, gjson.Get(app.Do(t, `mutation {
		checkIn(input: {userId: "ann"}) { status }
		claim(input: {userId: "ann", gift: "box"}) { status }
		buyFreeze(input: {userId: "ann", idempotencyKey: "k"}) { status }
		adjustBalance(input: {userId: "ann", points: -5, idempotencyKey: "k"}) { status }
	}`, nil), "@values.#.status").Raw)
	assert.JSONEq(t, `{"leaderboard": {"size": 1, "entry": {"rank": 1}}}`, suspend(false))
}
