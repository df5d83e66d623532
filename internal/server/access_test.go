package server_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
)

const createKeyCall = `mutation($in: AccessInput!) { createKey(input: $in) { key } }`

func createKey(t *testing.T, server *apitest.Server, name, role string, programs ...string) string {
	var data struct{ CreateKey struct{ Key string } }
	server.As(adminKey).Into(t, &data, createKeyCall, apitest.Vars{"in": apitest.Vars{"name": name, "role": role, "programs": programs}})
	return data.CreateKey.Key
}

func TestAKeyForOneClubReachesNoOther(t *testing.T) {
	t.Parallel()
	server := serveLocked(t)
	server.As(adminKey).Do(t, `mutation { a: saveProgram(input: {id: "7"}) { __typename } b: saveProgram(input: {id: "8"}) { __typename } }`, nil)
	key := createKey(t, server, "club 7", "ADMIN", "7", "7")
	club := server.As(key)

	assert.JSONEq(t, `{"viewer": {"name": "club 7", "programs": ["7"]}, "programs": [{"id": "7"}], "dailyCount": 0}`,
		club.Do(t, `{ viewer { name programs } programs { id } dailyCount(program: 7) }`, nil))
	for query, vars := range map[string]apitest.Vars{
		`{ dailyCount }`:             nil,
		`{ dailyCount(program: 8) }`: nil,
		`{ a: dailyCount(program: "7") b: dailyCount(program: "8") }`:                          nil,
		`{ dailyCount(program: "7") ...f } fragment f on Query { program(id: "8") { id } }`:    nil,
		`query($p: ID = "8") { dailyCount(program: $p) }`:                                      nil,
		`query($p: ID) { dailyCount(program: $p) }`:                                            nil,
		`mutation($p: ID) { checkIn(input: {userId: "ann", program: $p}) { status } }`:         nil,
		`mutation { checkIn { status } }`:                                                      nil,
		`mutation($in: CheckInInput!) { checkIn(input: $in) { status } }`:                      {"in": apitest.Vars{"userId": "ann"}},
		`mutation($in: EraseUserInput!) { eraseUser(input: $in) { erased } }`:                  {"in": apitest.Vars{"userId": "ann", "program": 8}},
		`mutation { deleteProgram(input: {id: "8"}) { deleted } }`:                             nil,
		`mutation { createKey(input: {name: "wider", role: ADMIN, programs: ["7"]}) { key } }`: nil,
	} {
		code, _ := club.Refused(t, query, vars)
		assert.Equal(t, "FORBIDDEN", code, query)
	}
	assert.Equal(t, http.StatusForbidden, send(t, "GET", server.URL+"/metrics", "", bearer(key)).Status)
}

func TestADoorChecksInAndAScreenShowsNoID(t *testing.T) {
	t.Parallel()
	server := serveLocked(t)
	door, screen := createKey(t, server, "door", "SCANNER"), createKey(t, server, "lobby", "DISPLAY")
	server.As(serverKey).Do(t, `mutation { updateUser(input: {userId: "card-1234", displayName: "Ann"}) { __typename } }`, nil)

	assert.JSONEq(t, `{"checkIn": {"status": "CHECKED_IN", "user": {"displayName": "Ann", "points": 0, "streak": {"current": 1}}}}`,
		server.As(door).Do(t, `mutation { checkIn(input: {userId: "card-1234"}) { status user { displayName points streak { current } } } }`, nil))
	board := server.As(screen).Do(t, `{ leaderboard { entries { nodes { userId displayName } } } }`, nil)
	assert.Contains(t, board, `"Ann"`)
	assert.NotContains(t, board, "card-1234")
	assert.Equal(t, http.StatusForbidden, send(t, "GET", server.URL+"/metrics", "", bearer(screen)).Status)
}

func TestBadAccessIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	server := serveLocked(t)
	createKey(t, server, "taken", "SERVER")
	for call, want := range map[string]string{
		`createKey(input: {name: "taken", role: ADMIN})`:                    "already a key named",
		`createKey(input: {name: "", role: ADMIN})`:                         "name: must have 1 to 64",
		`createKey(input: {name: "ann@example.com", role: ADMIN})`:          "marks a person",
		`createKey(input: {name: "admin-0a1b2c", role: ADMIN})`:             "gives by itself",
		`createKey(input: {name: "a", role: USER})`:                         "role: must be one of",
		`createKey(input: {name: "a", role: ADMIN, programs: []})`:          "programs: is empty",
		`createKey(input: {name: "a", role: ADMIN, programs: ["a", "B!"]})`: "programs[1]:",
		`savePerson(input: {name: "taken", role: ADMIN})`:                   "must be an email address",
		`savePerson(input: {name: "Ann <ann@example.com>", role: ADMIN})`:   "must be an email address",
	} {
		_, message := server.As(adminKey).Refused(t, "mutation { "+call+" { __typename } }", nil)
		assert.Contains(t, message, want, call)
	}
	assert.JSONEq(t, `{"a": false, "b": false}`, server.As(adminKey).Do(t, `mutation { a: revokeAccess(name: "") b: revokeAccess(name: "a") }`, nil))
	assert.JSONEq(t, `{"access": [{"name": "taken", "person": false, "role": "SERVER", "programs": null, "createdAt": "`+now+`"}]}`,
		server.As(adminKey).Do(t, `{ access { name person role programs createdAt } }`, nil))
}

func TestEveryServerTakesANewKeyAtOnceAndDropsARevokedOne(t *testing.T) {
	t.Parallel()
	redis := redistest.New(t)
	site := apitest.Site{Flags: []string{"--redis", redis.URL(), "--admin-keys", adminKey}}
	one, other := site.ServeAt(t, now), site.ServeAt(t, now)
	status := func(server *apitest.Server, key string) int {
		return send(t, "POST", server.URL+"/graphql", typenameBody, bearer(key)).Status
	}
	require.Equal(t, http.StatusOK, status(other, createKey(t, one, "earlier", "SERVER")))

	key := createKey(t, one, "backend", "SERVER")

	assert.Equal(t, http.StatusOK, status(other, key))
	assert.Equal(t, http.StatusUnauthorized, status(other, key+"a"))
	assert.NotContains(t, redis.Do(t, "hgetall", "daymark:{programs}:access").String(), strings.TrimPrefix(key, "dmk_"))

	assert.JSONEq(t, `{"revokeAccess": true}`, one.As(adminKey).Do(t, `mutation { revokeAccess(name: "backend") }`, nil))
	revoked := time.Now()

	assert.Equal(t, http.StatusUnauthorized, status(one, key))
	for sent := revoked; status(other, key) == http.StatusOK; sent = time.Now() {
		require.Less(t, sent.Sub(revoked), 5*time.Second)
		time.Sleep(100 * time.Millisecond)
	}
}

func TestWhileRedisIsDownAKeyIsNotCalledWrongAndStillReadsMetrics(t *testing.T) {
	t.Parallel()
	redis := redistest.New(t)
	server := apitest.Site{Flags: []string{"--redis", redis.URL(), "--admin-keys", adminKey}}.ServeAt(t, now)
	key := createKey(t, server, "prometheus", "ANALYST")
	server.As(key).Do(t, `{ now }`, nil)

	redis.Kill()

	// This waits for Redis for longer than a key is trusted.
	refusal := send(t, "POST", server.URL+"/graphql", typenameBody, bearer("dmk_unknown"))
	assert.Equal(t, http.StatusServiceUnavailable, refusal.Status)
	assert.Equal(t, "UNAVAILABLE", refusal.Code())
	assert.Equal(t, http.StatusOK, send(t, "GET", server.URL+"/metrics", "", bearer(key)).Status)
}

func TestOnlyTheFirstStartMakesAKey(t *testing.T) {
	t.Parallel()
	serve := append([]string{"serve"}, apitest.Embedded(t).Flags...)
	first := apitest.Start(t, serve...)
	link := regexp.MustCompile(regexp.QuoteMeta(first.URL) + `/#key=(\S+)`).FindStringSubmatch(first.Banner)
	require.NotNil(t, link, first.Banner)
	code, _ := first.Refused(t, `{ now }`, nil)
	assert.Equal(t, "UNAUTHENTICATED", code)
	assert.NotContains(t, first.Log(), link[1])
	first.Stop()

	second := apitest.Start(t, serve...)
	assert.NotContains(t, second.Banner, "dmk_")
	assert.JSONEq(t, `{"viewer": {"role": "ADMIN", "name": "admin"}}`, second.As(link[1]).Do(t, `{ viewer { role name } }`, nil))
	second.As(link[1]).Do(t, `mutation { revokeAccess(name: "admin") }`, nil)
	second.Stop()

	assert.NotContains(t, apitest.Start(t, serve...).Banner, "dmk_")
	assert.NotContains(t, serveLocked(t).Banner, "dmk_")
}
