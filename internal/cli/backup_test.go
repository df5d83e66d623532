package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/embedded"
	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
)

// withThirtyUsers imports one check-in for each of u0 to u29.
func withThirtyUsers(t *testing.T, site apitest.Site) apitest.Site {
	log := []byte("user_id,date\n")
	for i := range 30 {
		log = fmt.Appendf(log, "u%d,2026-03-01\n", i)
	}
	imported := site.Pipe(t, string(log), "import", "-")
	require.Zero(t, imported.Code, imported.Stderr)
	return site
}

func sortedExport(t *testing.T, site apitest.Site) []string {
	export := site.Run(t, "export")
	require.Zero(t, export.Code, export.Stderr)
	return slices.Sorted(strings.Lines(export.Stdout))
}

func TestBackupAndRestore(t *testing.T) {
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		want, path := sortedExport(t, withThirtyUsers(t, site)), filepath.Join(t.TempDir(), "backup")
		assert.Equal(t, apitest.Output{Stderr: "Backed up 30 users in 1 program\n"}, site.Run(t, "backup", path))
		piped := site.Run(t, "backup", "-").Stdout

		fromFile, fromPipe := apitest.Embedded(t), apitest.Embedded(t)
		assert.Equal(t, apitest.Output{Stdout: "Restored 30 users in 1 program\n"}, fromFile.Run(t, "restore", path))
		assert.Zero(t, fromPipe.Pipe(t, piped, "restore", "-", "--partitions", "3").Code)
		assert.Equal(t, want, sortedExport(t, fromFile))
		assert.Equal(t, want, sortedExport(t, fromPipe))
		assert.Contains(t, fromPipe.Run(t, "backup", "-").Stdout, `"partitions":3,`)

		empty := apitest.Embedded(t)
		for cause, refused := range map[string]apitest.Output{
			`program "default" already has users: delete it first`: site.Run(t, "restore", path),
			"standard input: it is cut short":                      empty.Pipe(t, piped[:len(piped)-1], "restore", "-"),
			"--partitions: must be from 1 to 256, not 0":           empty.Run(t, "restore", path, "--partitions", "0"),
			"nothing was restored: open ":                          empty.Run(t, "restore", path+".missing"),
			"there is no data file":                                empty.Run(t, "backup", path),
			"is not a file":                                        site.Run(t, "backup", t.TempDir()),
			"is the data file itself":                              fromFile.Run(t, "backup", fromFile.Flags[1]),
		} {
			assert.Equal(t, 1, refused.Code, cause)
			assert.Contains(t, refused.Stderr, cause)
		}
		left, err := os.ReadDir(filepath.Dir(empty.Flags[1]))
		require.NoError(t, err)
		assert.Empty(t, left)
	})
}

func TestOneProgramIsRestoredBesideOthersThatAreInUse(t *testing.T) {
	site, path := withThirtyUsers(t, apitest.Embedded(t)), filepath.Join(t.TempDir(), "backup")
	require.Zero(t, site.Pipe(t, "user_id,date\nann,2026-03-01\n", "import", "-", "--program", "gym").Code)
	require.Zero(t, site.Run(t, "backup", path).Code)

	other := withThirtyUsers(t, apitest.Embedded(t))
	assert.Contains(t, other.Run(t, "restore", path, "--program", "gim").Stderr, `the file has no program "gim"`)
	assert.Equal(t, apitest.Output{Stdout: "Restored 1 user in 1 program\n"}, other.Run(t, "restore", path, "--program", "gym"))
	assert.Contains(t, other.Run(t, "export", "--program", "gym").Stdout, "ann,2026-03-01")
}

func TestAMistypedPrefixIsNamedAndLeavesTheLastBackup(t *testing.T) {
	site := withThirtyUsers(t, apitest.Site{Flags: []string{"--redis", redistest.New(t).URL()}})
	path := filepath.Join(t.TempDir(), "backup")
	require.Zero(t, site.Run(t, "backup", path).Code)

	for _, test := range []struct {
		args   []string
		code   int
		stdout string
	}{
		{[]string{"backup", path}, 1, ""},
		{[]string{"verify"}, 0, ""},
		{[]string{"export"}, 0, "user_id,date,state,first_day_unknown\n"},
		{[]string{"export", "--program", "gym"}, 1, ""},
		{[]string{"backup", path}, 1, ""},
	} {
		output := site.Run(t, append(test.args, "--prefix", "daymrak")...)
		assert.Equal(t, test.code, output.Code, test.args)
		assert.Equal(t, test.stdout, output.Stdout, test.args)
		assert.Contains(t, output.Stderr, `nothing under the prefix "daymrak"`, test.args)
	}
	assert.Equal(t, "Restored 30 users in 1 program\n", apitest.Embedded(t).Run(t, "restore", path).Stdout)
}

func TestVerifyReportsAndRepairs(t *testing.T) {
	server := redistest.New(t)
	site, raw := withThirtyUsers(t, apitest.Site{Flags: []string{"--redis", server.URL()}}), storetest.On(server).Client(t)
	sound := apitest.Output{Stdout: "Program \"default\": 30 users, no mismatches\n"}
	assert.Equal(t, sound, site.Run(t, "verify"))

	require.NoError(t, raw.Del(t.Context(), server.Keys(t, "*:rank:TOTAL_DAYS:*")...).Err())
	found := site.Run(t, "verify")
	assert.Equal(t, 1, found.Code)
	assert.Equal(t, "daymark: found 30 mismatches: run verify --repair\n", found.Stderr)
	assert.Regexp(t, `^(Program "default", user "u\d+": the user is missing from their place on the TOTAL_DAYS board \(key ".*"\)\n){5}`+
		`Program "default": 30 users, 30 mismatches\n  leaderboards  30 \(the first 5 are listed\)\n$`, found.Stdout)

	repaired := site.Run(t, "verify", "--repair")
	assert.Zero(t, repaired.Code)
	assert.Contains(t, repaired.Stdout, "30 mismatches, 30 repaired")
	assert.Equal(t, sound, site.Run(t, "verify"))

	require.NoError(t, raw.Set(t.Context(), server.Keys(t, "*:u:u7")[0], "\x01", 0).Err())
	damaged := site.Run(t, "verify", "--repair")
	assert.Equal(t, 1, damaged.Code)
	assert.Contains(t, damaged.Stdout, `user "u7": the user record is damaged`)
	assert.Contains(t, damaged.Stderr, "1 damaged record cannot be rebuilt")
	assert.Contains(t, site.Run(t, "backup", "-").Stderr, `no backup was made: program "default": user "u7"`)
}

func TestARepairOfADataFileIsSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "daymark.data")
	site := apitest.Site{Flags: []string{"--data", path}}
	assert.Contains(t, site.Run(t, "verify", "--repair").Stderr, "there is no data file")
	withThirtyUsers(t, site)
	require.NoError(t, embedded.With(t.Context(), path, embedded.Edit, store.Options{}, func(s *store.Store) error {
		p, err := s.Program(t.Context(), "default")
		require.NoError(t, err)
		return s.Redis.Do(t.Context(), redis.NewIntCmd(t.Context(), "unlink", p.PartitionOf("u7").CountsKey()))
	}))
	require.Equal(t, 1, site.Run(t, "verify").Code)

	assert.Contains(t, site.Run(t, "verify", "--repair").Stdout, "repaired")
	assert.Equal(t, apitest.Output{Stdout: "Program \"default\": 30 users, no mismatches\n"}, site.Run(t, "verify"))
}

func TestADataFileMovesToAClusterAndVerifiesThere(t *testing.T) {
	cluster, embedded := redistest.NewCluster(t), withThirtyUsers(t, apitest.Embedded(t))
	site := apitest.Site{Flags: []string{"--redis", cluster.Masters[0].URL(), "--redis-mode", "cluster"}}
	require.Equal(t, apitest.Output{Stdout: "Restored 30 users in 1 program\n"}, site.Run(t, "restore", embedded.Flags[1]))
	for _, master := range cluster.Masters {
		for _, key := range master.Keys(t, "*}:[^uf]*") {
			require.NoError(t, master.Do(t, "del", key).Err())
		}
	}
	assert.Equal(t, 1, site.Run(t, "verify").Code)
	assert.Zero(t, site.Run(t, "verify", "--repair").Code)
	assert.Equal(t, apitest.Output{Stdout: "Program \"default\": 30 users, no mismatches\n"}, site.Run(t, "verify"))
	assert.Equal(t, sortedExport(t, embedded), sortedExport(t, site))
}

func TestBackupAndVerifyFailOverAnUnreadableProgram(t *testing.T) {
	server := redistest.New(t)
	server.Do(t, "hset", "daymark:{programs}", "broken", "{")
	site := apitest.Site{Flags: []string{"--redis", server.URL()}}
	for _, args := range [][]string{{"backup", "-"}, {"verify"}} {
		output := site.Run(t, args...)
		assert.Equal(t, 1, output.Code, args)
		assert.Contains(t, output.Stderr, `program "broken": its definition is damaged`, args)
	}
}
