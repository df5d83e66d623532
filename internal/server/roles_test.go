package server_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

const (
	everyone      = "admin server analyst user"
	everyKey      = "admin server analyst"
	backendOrUser = "admin server user"
	backend       = "admin server"
	adminOnly     = "admin"
)

// openTo says who may use each root field, and each other field, argument or
// input field that is closed to someone who can reach it. It is written apart
// from the schema's @roles, so that opening something takes two changes.
var openTo = map[string]string{
	"Query.viewer":         everyone,
	"Query.now":            everyone,
	"Query.program":        everyone,
	"Query.dailyCount":     everyone,
	"Query.leaderboard":    everyone,
	"Query.standings":      everyone,
	"Query.contestTables":  everyKey,
	"Query.user":           everyone,
	"Query.streak":         everyone,
	"Query.calendar":       everyone,
	"Query.newProgram":     everyKey,
	"Query.programs":       everyKey,
	"Query.analytics":      everyKey,
	"Query.events":         everyKey,
	"Query.previewRewards": everyKey,

	"Mutation.checkIn":        backendOrUser,
	"Mutation.makeUp":         backendOrUser,
	"Mutation.repairStreak":   backendOrUser,
	"Mutation.claim":          backendOrUser,
	"Mutation.buyFreeze":      backendOrUser,
	"Mutation.updateUser":     backendOrUser,
	"Mutation.adjustBalance":  backend,
	"Mutation.eraseUser":      backend,
	"Mutation.excuseUser":     backend,
	"Mutation.undoDay":        backend,
	"Mutation.saveProgram":    adminOnly,
	"Mutation.dropBacklog":    adminOnly,
	"Mutation.deleteProgram":  adminOnly,
	"Mutation.excuseEveryone": adminOnly,
	"Mutation.setClock":       adminOnly,

	"Program.changes":            everyKey,
	"Program.hasUsers":           everyKey,
	"LeaderboardEntry.timeZone":  everyKey,
	"Leaderboard.scores":         everyKey,
	"MakeUpInput.free":           backend,
	"UpdateUserInput.addTags":    backend,
	"UpdateUserInput.removeTags": backend,
	"UpdateUserInput.group":      backend,
	"UpdateUserInput.locked":     backend,
	"UpdateUserInput.suspended":  backend,
}

func TestEveryFieldAndArgumentUnderEveryRole(t *testing.T) {
	server := serveLocked(t)
	credentials := map[string]string{"admin": adminKey, "server": serverKey, "analyst": analystKey, "user": tokenFor(t, "ann")}

	for _, call := range everyCall() {
		require.Contains(t, openTo, call.uses[0], "a root field needs a row in openTo")
		for role, credential := range credentials {
			closed := slices.ContainsFunc(call.uses, func(name string) bool {
				roles, listed := openTo[name]
				return listed && !slices.Contains(strings.Fields(roles), role)
			})

			reply, err := server.As(credential).Post(call.query, nil)

			require.NoError(t, err)
			if closed {
				assert.Equal(t, "FORBIDDEN", reply.Code(), "%s: %s", role, call.query)
				assert.Empty(t, reply.Data, "nothing runs for %s: %s", role, call.query)
			} else {
				assert.NotEmpty(t, reply.Data, "%s: %s: %v", role, call.query, reply.Errors)
				assert.NotEqual(t, "INTERNAL", reply.Code(), call.query)
			}
		}
	}
}

func TestATokenIsGoodForItsOwnUserOnly(t *testing.T) {
	bob := serveLocked(t).As(tokenFor(t, "bob"))
	var tried []string
	for _, call := range everyCall() {
		if root := call.uses[0]; strings.Contains(call.query, `userId: "ann"`) {
			code, _ := bob.Refused(t, call.query, nil)
			assert.Equal(t, "FORBIDDEN", code, call.query)
			tried = append(tried, root)
		}
	}
	assert.Subset(t, tried, []string{"Query.user", "Mutation.checkIn"})
}

func TestStrangersAreRefused(t *testing.T) {
	server := serveLocked(t)
	for name, credential := range map[string]string{
		"no token":       "",
		"unknown key":    "a-key-that-nobody-set",
		"expired":        sign(t, jwt.SigningMethodHS256, []byte(jwtSecret), "ann", -time.Second),
		"unsigned":       sign(t, jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, "ann", time.Hour),
		"wrongly signed": sign(t, jwt.SigningMethodHS256, []byte("some-other-secret"), "ann", time.Hour),
	} {
		reply, err := server.As(credential).Post(`{ __typename }`, nil)
		require.NoError(t, err)
		assert.Equal(t, "UNAUTHENTICATED", reply.Code(), name)
		assert.Equal(t, http.StatusUnauthorized, reply.Status, name)
	}
	for _, secret := range []string{adminKey, serverKey, analystKey, jwtSecret, "a-key-that-nobody-set"} {
		assert.NotContains(t, server.Log(), secret)
	}
}

func TestViewer(t *testing.T) {
	const query = `{ viewer { role userId } }`
	server := serveLocked(t)
	for credential, want := range map[string]string{
		adminKey:           `{"viewer": {"role": "ADMIN", "userId": null}}`,
		serverKey:          `{"viewer": {"role": "SERVER", "userId": null}}`,
		analystKey:         `{"viewer": {"role": "ANALYST", "userId": null}}`,
		tokenFor(t, "ann"): `{"viewer": {"role": "USER", "userId": "ann"}}`,
	} {
		assert.JSONEq(t, want, server.As(credential).Do(t, query, nil))
	}
	assert.JSONEq(t, `{"viewer": {"role": "ADMIN", "userId": null}}`, serveOpen(t).Do(t, query, nil))
}

func TestAUserCanReadTheServersTime(t *testing.T) {
	assert.JSONEq(t, `{"now": "`+now+`"}`, serveLocked(t).As(tokenFor(t, "ann")).Do(t, `{ now }`, nil))
}

func TestOnlyATokenStandsInForUserID(t *testing.T) {
	server := serveLocked(t)
	ann := server.As(tokenFor(t, "ann"))

	assert.JSONEq(t, `{"checkIn": {"user": {"userId": "ann"}}}`, ann.Do(t, `mutation { checkIn { user { userId } } }`, nil))
	assert.JSONEq(t, `{"leaderboard": {"entry": {"userId": "ann"}}}`, ann.Do(t, `{ leaderboard { entry { userId } } }`, nil))

	for _, call := range []string{`mutation { checkIn { status } }`, `{ leaderboard { entry { rank } } }`} {
		code, message := server.As(serverKey).Refused(t, call, nil)
		assert.Equal(t, "BAD_USER_INPUT", code)
		assert.Contains(t, message, "userId")
	}
}

func TestAFreeMakeUpNeedsAKey(t *testing.T) {
	const call = `mutation { makeUp(input: {userId: "ann", date: "2026-06-09", free: true}) { status } }`
	server := serveLocked(t)

	code, _ := server.As(tokenFor(t, "ann")).Refused(t, call, nil)

	assert.Equal(t, "FORBIDDEN", code)
	server.As(serverKey).Do(t, call, nil)
	server.As(tokenFor(t, "ann")).Do(t, strings.Replace(call, "true", "false", 1), nil)
}

func TestNoPartOfAnOperationRunsIfOneIsForbidden(t *testing.T) {
	const adjust = `adjustBalance(input: {userId: "ann", points: 99, idempotencyKey: "k"}) { status }`
	ann := serveLocked(t).As(tokenFor(t, "ann"))

	for _, call := range []string{
		`mutation { checkIn { status } ` + adjust + ` }`,
		`mutation { checkIn: ` + adjust + ` }`,
		`mutation { ... { ... on Mutation { ` + adjust + ` } } }`,
		`mutation { ... @defer { ` + adjust + ` } }`,
		`mutation { ...f @skip(if: true) ...f } fragment f on Mutation { ` + adjust + ` }`,
	} {
		code, _ := ann.Refused(t, call, nil)
		assert.Equal(t, "FORBIDDEN", code, call)
	}

	assert.JSONEq(t, `{"user": {"points": 0, "totalDays": 0}}`,
		ann.Do(t, `query($staff: Boolean!) { user { points totalDays } programs @include(if: $staff) { id } }`, apitest.Vars{"staff": false}))
}
