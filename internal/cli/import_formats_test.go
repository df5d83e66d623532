package cli_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

func TestEachFormatHasItsFlags(t *testing.T) {
	const object = `{"who":{"id":"ann"},"at":1772352000000000}`
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(object))
	require.NoError(t, err)
	require.NoError(t, w.Close())

	paths := []string{"import", "--user-column=who.id", "--time-column=at"}
	for name, file := range map[string]struct {
		text string
		args []string
	}{
		"log.jsonl":     {object, paths},
		"LOG.NDJSON.GZ": {packed.String(), paths},
		"log.json":      {object, append(paths, "--format=jsonl")},
		"clock.dat":     {"ann\t1 Mar 26\t8h\n", []string{"import", "--no-header", "--user-column=1", "--time-column=2", "--clock-column=3", "--time-layout=%d %b %y %Hh"}},
		"array.json":    {"[" + object + "]", paths},
		"ann.csv":       {"date,done\n2026-03-01,\"yes, early\"\n2026-03-02,no\n", []string{"import", "--user=ann", "--where", "done=yes, early"}},
		"all.csv":       {"uid,date,value\nann,2026-03-01,0\n", []string{"import", "--all-rows"}},
		"streaks.csv":   {"uid,last_checkin,run\nann,2026-03-01,1\n", []string{"import-streaks", "--count-column=run"}},
	} {
		site, path := apitest.Embedded(t), filepath.Join(t.TempDir(), name)
		require.NoError(t, os.WriteFile(path, []byte(file.text), 0o600))
		mustImport(t, site, "", append(file.args, path)...)
		rows := exportedRows(t, site)
		require.Len(t, rows, 1, name)
		assert.Contains(t, rows[0], "ann,2026-03-01,CHECKED_IN,", name)
	}
}

func TestATimeOfDayBesideADateFollowsTheStartOfTheDay(t *testing.T) {
	site := apitest.Embedded(t)
	server := site.ServeAt(t, movingDay)
	server.Do(t, `mutation { saveProgram(input: {id: "default", dayStartHour: 4}) { program { id } } }`, nil)
	server.Stop()

	output := mustImport(t, site, "uid,date,time\nowl,2026-03-02,03:59\nlark,2026-03-02,04:00\n", "import", "-")
	assert.Contains(t, output.Stdout, "(columns uid, date, time)")
	assert.Equal(t, []string{"lark,2026-03-02,CHECKED_IN,false", "owl,2026-03-01,CHECKED_IN,false"}, exportedRows(t, site))
}

func TestImportedRecordsReachTheBoardsAndLaterDaysAddToThem(t *testing.T) {
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		const table = "user_id,last_checkin_date,streak,longest_streak,total_days\nann,2026-05-31,2,40,90\nbob,,0,50,60\n"
		mustImport(t, site, table, "import-streaks", "-")
		server := site.ServeAt(t, movingDay)
		server.Do(t, `mutation { checkIn(input: {userId: "ann"}) { status } }`, nil)
		assert.JSONEq(t, `{
			"user": {"totalDays": 91, "streak": {"current": 3, "longest": 40}},
			"longest": {"ann": {"rank": 2, "score": 40}, "bob": {"rank": 1, "score": 50}},
			"total": {"ann": {"rank": 1, "score": 91}}
		}`, server.Do(t, `{
			user(userId: "ann") { totalDays streak { current longest } }
			longest: leaderboard(by: LONGEST_STREAK) { ann: entry(userId: "ann") { rank score } bob: entry(userId: "bob") { rank score } }
			total: leaderboard(by: TOTAL_DAYS) { ann: entry(userId: "ann") { rank score } }
		}`, nil))
	})
}
