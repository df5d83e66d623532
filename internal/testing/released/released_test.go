package released

import (
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/backup"
	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
)

var (
	inRedis = []string{"layout1-redis", "layout1-half-upgraded", "layout2-redis"}
	inFiles = []string{"layout1-file", "layout2-file"}
)

func each(t *testing.T, names []string, test func(*testing.T, *fixture)) {
	t.Parallel()
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, readFixture(t, name))
		})
	}
}

func (f *fixture) onRedis(t *testing.T) (apitest.Site, *redistest.Server) {
	server := redistest.New(t)
	f.load(t, storetest.On(server).Client(t))
	return apitest.Site{Flags: []string{"--redis", server.URL()}}, server
}

func run(t *testing.T, site apitest.Site, args ...string) apitest.Output {
	return site.Run(t, append(args, "--test-clock", storyEnd)...)
}

func must(t *testing.T, site apitest.Site, args ...string) {
	t.Helper()
	output := run(t, site, args...)
	require.Zero(t, output.Code, "%v\n%s\n%s", args, output.Stdout, output.Stderr)
}

// checkWhole also delivers what the release had not, and goes on to the next day.
func (f *fixture) checkWhole(t *testing.T, site apitest.Site) {
	hook := startReceiver(t)
	server := serve(t, site, hook.flags...)
	f.check(t, server)
	require.NotEmpty(t, f.Undelivered)
	redistest.Await(t, "the backlog is delivered", func() bool { return len(hook.missing(f.Undelivered)) == 0 })
	assert.NotEmpty(t, hook.missing(idsOf(f.Events)), "what had been delivered is not sent again")
	server.Stop()
	must(t, site, "verify")
	f.checkNextDay(t, site)
}

func (f *fixture) checkNextDay(t *testing.T, site apitest.Site) {
	server := site.ServeAt(t, nextDay)
	checkAnswers(t, server, f.NextDay)
	server.Stop()
	assert.Zero(t, site.Run(t, "verify", "--test-clock", nextDay).Code)
}

func TestAServerMigratesRedis(t *testing.T) {
	each(t, inRedis, func(t *testing.T, f *fixture) {
		site, server := f.onRedis(t)
		f.checkWhole(t, site)
		assert.Empty(t, slices.Concat(server.Keys(t, "*}:live"), server.Keys(t, "*}:board:*"), server.Keys(t, "*}:points:*")))
	})
}

func TestAServerMigratesACluster(t *testing.T) {
	t.Parallel()
	cluster := redistest.NewCluster(t)
	client := redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{cluster.Masters[0].Addr()}})
	defer client.Close()
	for _, name := range inRedis {
		t.Run(name, func(t *testing.T) {
			for _, master := range cluster.Masters {
				master.Do(t, "flushall")
			}
			f := readFixture(t, name)
			f.load(t, client)
			f.checkWhole(t, apitest.Site{Flags: []string{"--redis", cluster.Masters[0].URL(), "--redis-mode", "cluster"}})
		})
	}
}

func TestOtherCommandsWaitForUpgradeWhichSeveralMayRunAtOnce(t *testing.T) {
	each(t, inRedis, func(t *testing.T, f *fixture) {
		site, _ := f.onRedis(t)
		for _, command := range [][]string{{"verify"}, {"export", "--program", "gym"}, {"backup", "-"}} {
			output := run(t, site, command...)
			assert.Equal(t, 1, output.Code)
			assert.Contains(t, output.Stderr, "run daymark upgrade")
		}
		var upgrades sync.WaitGroup
		for range 3 {
			upgrades.Go(func() {
				output := run(t, site, "upgrade")
				assert.Zero(t, output.Code, output.Stderr)
			})
		}
		upgrades.Wait()
		must(t, site, "verify")
		f.check(t, serve(t, site))
	})
}

func TestARefusedStartLeavesTheDataToTheEarlierRelease(t *testing.T) {
	t.Parallel()
	site, server := readFixture(t, "layout2-redis").onRedis(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()

	assert.Equal(t, 1, run(t, site, "serve", "--listen", taken.Addr().String()).Code)
	assert.Contains(t, server.Do(t, "hget", "daymark:{programs}", "gym").Val(), `"layout":2`)
}

func TestOnlyAProgramWithAGoalLetsTokensSendAmounts(t *testing.T) {
	t.Parallel()
	site, _ := readFixture(t, "layout2-redis").onRedis(t)
	server := serve(t, site)
	assert.Contains(t, server.Do(t, `{ program(id: "steps") { userMay } }`, nil), `"SET_HIDDEN","SEND_AMOUNT"]`)
	assert.JSONEq(t, `{"program": {"userMay": ["CHECK_IN", "CHECK_IN_LATE"]}}`, server.Do(t, `{ program(id: "club") { userMay } }`, nil))
}

func TestADataFileOpens(t *testing.T) {
	each(t, inFiles, func(t *testing.T, f *fixture) {
		site := apitest.Site{Flags: []string{"--data", asFile(t, f.DataFile)}}
		must(t, site, "verify")
		// The next server opens the file that this one has saved.
		server := serve(t, site)
		f.check(t, server)
		server.Do(t, `mutation { checkIn(input: {userId: "new"}) { status } }`, nil)
		server.Stop()
		f.checkWhole(t, site)
	})
}

func TestADataFileMovesToRedis(t *testing.T) {
	each(t, inFiles, func(t *testing.T, f *fixture) {
		site := apitest.Redis(t)
		must(t, site, "restore", asFile(t, f.DataFile))
		f.checkWhole(t, site)
	})
}

func TestABackupIsRestored(t *testing.T) {
	each(t, inRedis, func(t *testing.T, f *fixture) {
		site, file := apitest.Embedded(t), asFile(t, f.Backup)
		must(t, site, "restore", file)
		server := serve(t, site)
		checkAnswers(t, server, f.Queries)
		server.Stop()
		// A scheduled backup goes on writing to the file that the release wrote.
		must(t, site, "backup", file)
		f.checkNextDay(t, site)
	})
}

func TestUpgradeReplacesADataFileAtOnce(t *testing.T) {
	each(t, inFiles, func(t *testing.T, f *fixture) {
		path := asFile(t, f.DataFile)
		site := apitest.Site{Flags: []string{"--data", path}}
		must(t, site, "upgrade")
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.True(t, strings.HasPrefix(string(content), backup.DataFileHeader))
		f.check(t, serve(t, site))
	})
}
