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
	"github.com/vektah/gqlparser/v2/ast"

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

	"Query.audit":           everyKey,
	"Query.access":          adminOnly,
	"Mutation.createKey":    adminOnly,
	"Mutation.savePerson":   adminOnly,
	"Mutation.revokeAccess": adminOnly,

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

	"Program.changes":               everyKey,
	"Program.hasUsers":              everyKey,
	"LeaderboardEntry.timeZone":     everyKey,
	"Leaderboard.scores":            everyKey,
	"Event.reference":               everyKey,
	"User.adjustment":               everyKey,
	"User.streakWith":               everyKey,
	"CalendarDay.makeUpOffer(free)": backend,
	"MakeUpInput.free":              backend,
	"UpdateUserInput.addTags":       backend,
	"UpdateUserInput.removeTags":    backend,
	"UpdateUserInput.group":         backend,
	"UpdateUserInput.locked":        backend,
	"UpdateUserInput.suspended":     backend,
}

// openToDevice lists all fields that each device may use, where Type.* is every field of a type.
var openToDevice = map[string]string{
	"scanner": `Query.viewer Query.now Viewer.* Mutation.checkIn CheckInPayload.status CheckInPayload.date CheckInPayload.user
		User.id User.userId User.displayName User.streak User.points Streak.*`,
	"display": `Query.viewer Query.now Viewer.* Query.dailyCount Query.program Query.leaderboard Query.standings
		Program.id Program.name Program.timeZone Program.dayStartHour Program.today Program.dayEndsAt
		Leaderboard.id Leaderboard.by Leaderboard.date Leaderboard.group Leaderboard.size Leaderboard.entries
		Standings.id Standings.from Standings.to Standings.closesAt Standings.final Standings.group Standings.tier Standings.size Standings.cohort
		Standings.entries LeaderboardConnection.* LeaderboardEdge.* PageInfo.* LeaderboardEntry.rank LeaderboardEntry.score
		LeaderboardEntry.timeOfDay LeaderboardEntry.userId LeaderboardEntry.isMe LeaderboardEntry.displayName`,
}

// Every root field that is in neither of these names a program.
var (
	aboutEveryProgram = []string{"Query.access", "Mutation.createKey", "Mutation.savePerson", "Mutation.revokeAccess", "Mutation.setClock"}
	aboutNoProgram    = []string{"Query.viewer", "Query.now", "Query.programs", "Query.newProgram", "Query.audit"}
)

func closedToRole(role, name string) bool {
	parent, _, _ := strings.Cut(name, ".")
	isField := schema.Types[parent].Kind == ast.Object && !strings.Contains(name, "(")
	if fields := strings.Fields(openToDevice[role]); len(fields) > 0 && isField {
		return !slices.Contains(fields, name) && !slices.Contains(fields, parent+".*")
	}
	roles, listed := openTo[name]
	return listed && !slices.Contains(strings.Fields(roles), role)
}

// closedToPrograms is for a call of everyCall, which names the program ann or leaves the default.
func closedToPrograms(programs []string, c call) bool {
	namesOne := !slices.Contains(aboutNoProgram, c.uses[0]) || slices.Contains(c.uses, c.uses[0]+"(program)")
	return programs != nil && (slices.Contains(aboutEveryProgram, c.uses[0]) || namesOne && !slices.Contains(programs, "ann"))
}

func TestEveryFieldAndArgumentUnderEveryRole(t *testing.T) {
	t.Parallel()
	server := serveLocked(t)
	type holder struct {
		role, credential string
		programs         []string
	}
	holders := []holder{{"admin", adminKey, nil}, {"server", serverKey, nil}, {"analyst", analystKey, nil}, {"user", tokenFor(t, "ann"), nil}}
	for role := range strings.FieldsSeq(everyKey + " scanner display") {
		for _, programs := range [][]string{{"ann", "default"}, {"other"}} {
			holders = append(holders, holder{role, createKey(t, server, role+programs[0], strings.ToUpper(role), programs...), programs})
		}
	}

	for _, call := range everyCall() {
		require.Contains(t, openTo, call.uses[0], "a root field needs a row in openTo")
		for _, h := range holders {
			closed := closedToPrograms(h.programs, call) || slices.ContainsFunc(call.uses, func(name string) bool { return closedToRole(h.role, name) })

			reply, err := server.As(h.credential).Post(call.query, nil)

			require.NoError(t, err)
			if closed {
				assert.Equal(t, "FORBIDDEN", reply.Code(), "%s of %v: %s", h.role, h.programs, call.query)
				assert.Empty(t, reply.Data, "nothing runs for %s of %v: %s", h.role, h.programs, call.query)
			} else {
				assert.NotEmpty(t, reply.Data, "%s of %v: %s: %v", h.role, h.programs, call.query, reply.Errors)
				assert.NotEqual(t, "INTERNAL", reply.Code(), call.query)
			}
		}
	}
}

func TestATokenIsGoodForItsOwnUserOnly(t *testing.T) {
	server := serveLocked(t)
	for _, id := range []string{"default", "ann"} {
		mutate(t, server.As(adminKey), `saveProgram(input: {id: "`+id+`", contests: [{key: "a"}]})`)
	}
	bob := server.As(tokenFor(t, "bob"))
	var tried []string
	for _, call := range everyCall() {
		if root := call.uses[0]; strings.Contains(call.query, `userId: "ann"`) {
			code, _ := bob.Refused(t, call.query, nil)
			// Picking a table in two ways at once is refused before the user is looked at.
			if code != "BAD_USER_INPUT" || root != "Query.standings" {
				assert.Equal(t, "FORBIDDEN", code, call.query)
			}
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
