//go:build long

package failures

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/livetest"
	"daymark/internal/testing/redistest"
)

// restrict gives the nodes the ACL user of the operations page, and checks at the
// end of the test that it was denied nothing.
func restrict(t *testing.T, nodes ...*redistest.Server) {
	page, err := os.ReadFile("../../../docs/operations.md")
	require.NoError(t, err)
	var command []any
	for word := range strings.FieldsSeq(regexp.MustCompile("ACL SETUSER [^`]+").FindString(string(page))) {
		command = append(command, word)
	}
	require.Contains(t, command, ">PASSWORD")
	for _, node := range nodes {
		node.Do(t, command...)
		t.Cleanup(func() { assert.Empty(t, node.Do(t, "acl", "log").Val()) })
	}
}

func TestEverythingWorksUnderTheDocumentedACL(t *testing.T) {
	begin(t)
	t.Run("rediss", func(t *testing.T) {
		if runtime.GOOS != "linux" {
			t.Skip("SSL_CERT_FILE is not read here")
		}
		t.Parallel()
		redis := redistest.NewTLS(t)
		restrict(t, redis.Server)
		site := at("rediss://daymark:PASSWORD@" + redis.SecureAddr)
		assert.Contains(t, site.Run(t, "export").Stderr, "certificate signed by unknown authority")
		tour(t, site.With("SSL_CERT_FILE="+redis.Certificate), redis.Server)
	})
	t.Run("cluster", func(t *testing.T) {
		t.Parallel()
		cluster := redistest.NewCluster(t)
		// A master that was replaced stays in the Cluster's tables while it is down.
		cluster.Failover(t, 1)
		redistest.Await(t, "the Cluster is up", func() bool {
			return !slices.ContainsFunc(cluster.Masters, func(master *redistest.Server) bool {
				return !strings.Contains(master.Do(t, "cluster", "info").Val().(string), "cluster_state:ok")
			})
		})
		restrict(t, cluster.Masters[0], cluster.Masters[1], cluster.Masters[2], cluster.Replicas[0], cluster.Replicas[2])
		urls := "redis://daymark:PASSWORD@" + cluster.Replicas[1].Addr() + "," + cluster.Masters[0].URL()
		tour(t, at(urls).With("DAYMARK_REDIS_MODE=cluster"), cluster.Masters...)
	})
	t.Run("sentinel", func(t *testing.T) {
		t.Parallel()
		sentinel := redistest.NewSentinel(t)
		restrict(t, sentinel.Nodes()...)
		site := onSentinel(sentinel).With("DAYMARK_REDIS="+sentinel.URL()+"&username=daymark&password=PASSWORD", "DAYMARK_WAIT_REPLICAS=2")
		tour(t, site, sentinel.Master)
	})
}

// tour runs every command and the whole API, with all the work behind it.
func tour(t *testing.T, site livetest.Site, masters ...*redistest.Server) {
	commands := []string{"serve", "demo"}
	run := func(args ...string) string {
		commands = append(commands, args[0])
		return site.Must(t, args...)
	}
	source := redistest.New(t)
	source.Do(t, "setbit", "checkin_260308", 1, 1)
	run("import", logFile(t, history(100, 3)))
	run("import-bitmaps", "--from", source.URL(), "--keys", "checkin_{yy}{mm}{dd}", "--since=2020-01-01", "--until=2099-12-31")
	run("import-streaks", "--program", "old", livetest.WriteCSV(t, "user_id,last_checkin_time,checkin_count\ngone,2026-03-09,5\n"))

	var losses atomic.Int64
	receiver := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "STREAK_LOST") {
			losses.Add(1)
		}
	}))
	defer receiver.Close()
	server := site.Serve(t, "--webhook-url", receiver.URL, "--webhook-secret", "whsec_"+strings.Repeat("c2VjcmV0", 4))
	assert.True(t, server.Ready(t))
	var called strings.Builder
	for _, stop := range stops {
		assert.JSONEq(t, stop.answer, server.Do(t, stop.call, nil))
		called.WriteString(stop.call)
	}
	redistest.Await(t, "the lapsed streaks are swept and sent", func() bool { return losses.Load() >= 99 })
	redistest.Await(t, "the deleted program is freed", func() bool {
		return !slices.ContainsFunc(masters, func(master *redistest.Server) bool { return len(master.Keys(t, "*:u:gone")) > 0 })
	})

	redistest.Await(t, "the users are caught up", func() bool {
		return strings.Contains(server.Do(t, `{ program(id: "gym") { catchUp { done } } }`, nil), "null")
	})
	closeContests(t, server)
	server.Do(t, `mutation { dropBacklog(input: {}) { dropped } }`, nil)

	key := strings.TrimSpace(run("key", "create", "reports", "--role", "analyst"))
	assert.JSONEq(t, `{"viewer": {"name": "reports"}}`, server.As(key).Do(t, `{ viewer { name } }`, nil))
	assert.Contains(t, run("key", "list"), "reports")
	run("key", "revoke", "reports")
	settings := filepath.Join(t.TempDir(), "program.json")
	require.NoError(t, os.WriteFile(settings, []byte(strings.ReplaceAll(run("program", "export", "shop"), `"shop"`, `"kiosk"`)), 0o600))
	assert.Contains(t, run("program", "apply", settings), `Saved program "kiosk"`)
	run("upgrade")
	run("accept-loss")

	for _, master := range masters {
		for _, pattern := range []string{"*:day:*", "*:rank:*", "*:ids:*", "*:counts"} {
			damage(t, master, pattern, "del")
		}
		damage(t, master, "*:everyone:*", "setbit", 999, 1)
	}
	assert.Equal(t, 1, site.Run(t, "verify").Code)
	run("verify", "--repair")
	run("verify")

	file := filepath.Join(t.TempDir(), "backup")
	run("backup", file)
	run("restore", file, "--prefix", "daymark:copy", "--partitions", "5")
	run("verify", "--prefix", "daymark:copy")
	assert.ElementsMatch(t, strings.Fields(run("export")), strings.Fields(run("export", "--prefix", "daymark:copy")))
	assert.NotContains(t, server.Log(t), "NOPERM")

	for _, field := range fields(t, server, "Query", "Mutation", "Leaderboard", "Analytics", "Segment") {
		assert.Regexp(t, `\b`+field+`\b`, called.String()+" id by date", "the tour leaves out a field")
	}
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z-]+) `).FindAllStringSubmatch(site.Must(t, "--help"), -1) {
		if !strings.HasPrefix(command[1], "-") {
			assert.Contains(t, commands, command[1], "the tour leaves out a command")
		}
	}
}

// closeContests lets the shop's contests pay and promote, erases one who placed, and lets the points expire.
func closeContests(t *testing.T, server *livetest.Server) {
	await := func(what, query, answer string) {
		redistest.Await(t, what, func() bool { return strings.Contains(server.Do(t, query, nil), answer) })
	}
	server.SetClock(t, "2026-03-17T12:00:00Z")
	const ann = `{ user(program: "shop", userId: "ann") { points tier(contest: "league") } }`
	await("the prize is paid", ann, `"points":147`)
	await("the winner is promoted", ann, `"tier":"Silver"`)
	server.Do(t, `mutation { eraseUser(input: {program: "shop", userId: "bob"}) { erased } }`, nil)
	assert.JSONEq(t, `{"standings": {"final": true, "entries": {"nodes": [{"userId": "ann"}]}}, "audit": {"nodes": []}}`,
		server.Do(t, `{ standings(program: "shop", contest: "top", date: "2026-03-10") { final entries { nodes { userId } } }
			audit(program: "shop", userId: "bob") { nodes { action } } }`, nil))

	server.SetClock(t, "2026-05-02T12:00:00Z")
	await("the points expire", `{ analytics(program: "shop") { ledger(from: "2026-03-10", to: "2026-05-02") { lines { kind } } } }`, "EXPIRY")
}

func fields(t *testing.T, s *livetest.Server, types ...string) (names []string) {
	for _, name := range types {
		var data struct {
			Type struct{ Fields []struct{ Name string } }
		}
		s.Into(t, &data, `{ type: __type(name: "`+name+`") { fields { name } } }`, nil)
		for _, field := range data.Type.Fields {
			names = append(names, field.Name)
		}
	}
	return names
}
