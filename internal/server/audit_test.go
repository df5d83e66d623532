package server_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

type auditEntry struct{ Actor, Action, Program, UserID, Detail string }

// auditOf reads all pages, two entries at a time.
func auditOf(t *testing.T, client apitest.Client, filter string) (entries []auditEntry) {
	for vars := (apitest.Vars{}); ; {
		var data struct {
			Audit struct {
				Nodes    []auditEntry
				PageInfo struct {
					HasNextPage bool
					EndCursor   string
				}
			}
		}
		client.Into(t, &data, `query($after: String) { audit(first: 2, after: $after `+filter+`) {
			nodes { actor action program userId detail } pageInfo { hasNextPage endCursor } } }`, vars)
		entries, vars["after"] = append(entries, data.Audit.Nodes...), data.Audit.PageInfo.EndCursor
		if !data.Audit.PageInfo.HasNextPage {
			return entries
		}
	}
}

func mutate(t *testing.T, client apitest.Client, calls ...string) {
	for _, call := range calls {
		client.Do(t, "mutation { "+call+" { __typename } }", nil)
	}
}

func TestTheAuditHoldsWhatChangedAndOutlivesUsersAndPrograms(t *testing.T) {
	t.Parallel()
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		server := site.ServeAt(t, now, "--admin-keys", adminKey, "--server-keys", serverKey)
		root, club := server.As(adminKey), server.As(createKey(t, server, "club", "ADMIN", "gym"))
		const grant = `adjustBalance(input: {program: "gym", userId: "%s", points: %d, idempotencyKey: "%s"})`
		mutate(t, club,
			`saveProgram(input: {id: "gym", maxFreezes: 2})`,
			`saveProgram(input: {id: "gym", maxFreezes: 2})`,
			`saveProgram(input: {id: "gym", partitions: 3})`,
			`checkIn(input: {program: "gym", userId: "ann"})`,
			fmt.Sprintf(grant, "ann", 5, "a"), fmt.Sprintf(grant, "ann", 5, "a"), fmt.Sprintf(grant, "ann", -9, "refused"),
			fmt.Sprintf(grant, "bob", 7, "b"))
		mutate(t, server.As(serverKey), fmt.Sprintf(grant, "ann", 1, "backend"))
		mutate(t, root, `updateUser(input: {userId: "ann", hidden: true})`)

		ann := auditEntry{"club", "adjustBalance", "gym", "ann", `{"idempotencyKey":"a","points":5,"program":"gym","userId":"ann"}`}
		bob := auditEntry{"club", "adjustBalance", "gym", "bob", `{"idempotencyKey":"b","points":7,"program":"gym","userId":"bob"}`}
		saves := []auditEntry{
			{"club", "saveProgram", "gym", "", `{"partitions":{"before":16,"after":3}}`},
			{"club", "saveProgram", "gym", "", `{"maxFreezes":{"before":0,"after":2}}`},
		}
		all := auditOf(t, root, "")
		require.Len(t, all, 6)
		assert.Equal(t, append([]auditEntry{bob, ann}, saves...), all[1:5])
		assert.Regexp(t, `^admin-[0-9a-f]{6}$`, all[0].Actor)
		assert.Equal(t, auditEntry{all[0].Actor, "createKey", "", "", `{"name":"club","programs":["gym"],"role":"ADMIN"}`}, all[5])
		assert.Equal(t, all[:5], auditOf(t, server.As(serverKey), ""))
		assert.Equal(t, all[1:5], auditOf(t, club, ""))
		assert.Equal(t, all[1:5], auditOf(t, root, `actor: "club"`))
		assert.Equal(t, all[:1], auditOf(t, root, `program: "default"`))
		assert.Equal(t, []auditEntry{all[0], ann}, auditOf(t, root, `userId: "ann"`))
		assert.Equal(t, []auditEntry{ann}, auditOf(t, club, `userId: "ann"`))
		assert.Empty(t, auditOf(t, club, fmt.Sprintf("actor: %q", all[0].Actor)))

		mutate(t, club, `eraseUser(input: {program: "gym", userId: "ann"})`, `deleteProgram(input: {id: "gym"})`, `deleteProgram(input: {id: "gym"})`)
		code, _ := club.Refused(t, `mutation { eraseUser(input: {program: "gym", userId: "bob"}) { erased } }`, nil)

		assert.Equal(t, "NOT_FOUND", code)
		erased := auditEntry{"club", "adjustBalance", "gym", "", "{}"}
		assert.Equal(t, append([]auditEntry{
			{"club", "deleteProgram", "gym", "", `{"id":"gym"}`}, {"club", "eraseUser", "gym", "", "{}"}, erased, erased,
		}, saves...), auditOf(t, club, ""))
		assert.Equal(t, all[:1], auditOf(t, root, `userId: "ann"`))
	})
}

func TestEventsAndChangesNameTheirActorButNotToUsers(t *testing.T) {
	t.Parallel()
	server := serveLocked(t)
	boss, door := server.As(createKey(t, server, "boss", "ADMIN")), server.As(createKey(t, server, "door", "SCANNER"))
	ann := server.As(tokenFor(t, "ann"))
	mutate(t, boss, `saveProgram(input: {id: "default", historyLength: 9})`)
	mutate(t, ann, `checkIn`)
	boss.SetClock(t, "2026-06-11T12:00:00Z")
	mutate(t, server.As(serverKey), `checkIn(input: {userId: "ann"})`)
	boss.SetClock(t, "2026-06-14T12:00:00Z")
	mutate(t, door, `checkIn(input: {userId: "ann"})`)
	mutate(t, boss, `adjustBalance(input: {userId: "ann", points: 1, idempotencyKey: "k"})`)

	assert.JSONEq(t, `{"program": {"changes": [{"actor": "boss"}]}, "events": {"events": [
		{"type": "CHECKED_IN", "actor": null}, {"type": "CHECKED_IN", "actor": null}, {"type": "STREAK_LOST", "actor": null},
		{"type": "CHECKED_IN", "actor": "door"}, {"type": "BALANCE_ADJUSTED", "actor": "boss"}]}}`,
		boss.Do(t, `{ program { changes { actor } } events { events { type actor } } }`, nil))
	const latest = `{ user(userId: "ann") { history(first: 1) { nodes { actor } } } }`
	assert.JSONEq(t, `{"user": {"history": {"nodes": [{"actor": "boss"}]}}}`, boss.Do(t, latest, nil))
	assert.JSONEq(t, `{"user": {"history": {"nodes": [{"actor": null}]}}}`, ann.Do(t, latest, nil))
}

func TestARestoreBringsTheAuditBackAndAccessOnlyOnRequest(t *testing.T) {
	t.Parallel()
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		server := site.ServeAt(t, now, "--admin-keys", adminKey)
		key := createKey(t, server, "boss", "ADMIN")
		mutate(t, server.As(key), `updateUser(input: {userId: "ann", hidden: true})`, `updateUser(input: {userId: "bob", hidden: true})`)
		want := auditOf(t, server.As(key), "")
		require.Len(t, want, 3)
		server.Stop()
		file := filepath.Join(t.TempDir(), "backup")
		require.Zero(t, site.Run(t, "backup", file).Code)

		for flag, code := range map[string]string{"--partitions=3": "UNAUTHENTICATED", "--with-access": ""} {
			target := apitest.Embedded(t)
			output := target.Run(t, "restore", file, flag)
			require.Zero(t, output.Code, output.Stderr)
			restored := target.ServeAt(t, now, "--admin-keys", adminKey)

			reply, err := restored.As(key).Post(`{ now }`, nil)
			require.NoError(t, err)
			assert.Equal(t, code, reply.Code(), flag)
			if code != "" {
				assert.Contains(t, output.Stdout, "--with-access")
			}
			assert.Equal(t, want, auditOf(t, restored.As(adminKey), ""), flag)
			mutate(t, restored.As(adminKey), `eraseUser(input: {userId: "ann"})`)
			assert.Empty(t, auditOf(t, restored.As(adminKey), `userId: "ann"`), flag)
		}
	})
}
