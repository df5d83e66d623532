package cli_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
)

const since, until = "--since=2026-01-01", "--until=2026-06-01"

// oldRedis returns a source, and the URL of an account that can only read it.
func oldRedis(t *testing.T) (*redis.Client, string) {
	t.Helper()
	server := redistest.New(t)
	client := redis.NewClient(&redis.Options{Addr: server.Addr()})
	t.Cleanup(func() { _ = client.Close() })
	require.NoError(t, client.Do(t.Context(), "acl", "setuser", "reader", "on", ">word", "~*", "+scan", "+strlen", "+getrange").Err())
	return client, "redis://reader:word@" + server.Addr()
}

func setBit(t *testing.T, client *redis.Client, key string, offset int) {
	t.Helper()
	require.NoError(t, client.SetBit(t.Context(), key, int64(offset), 1).Err())
}

func TestTheBitmapRecipeKeepsItsStreaksAndCounts(t *testing.T) {
	site := apitest.Redis(t)
	old, from := oldRedis(t)
	// The last ids lie many slices into each key.
	ids := []int{0, 1, 7, 8, 63, 64, 999_999, 2_097_151, 2_097_152}
	random := rand.New(rand.NewPCG(3, 4))
	today := time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)
	for day := today.AddDate(0, 0, -99); !day.After(today); day = day.AddDate(0, 0, 1) {
		for i, id := range ids {
			if day.Equal(today) || random.IntN(30) >= i {
				setBit(t, old, day.Format("checkin_060102"), id)
				setBit(t, old, "checkin_"+strconv.Itoa(id), day.YearDay()-1)
			}
		}
	}

	output := mustImport(t, site, "", "import-bitmaps", since, until, "--from", from, "--keys", "checkin_{yy}{mm}{dd}")
	assert.Contains(t, output.Stdout, "  Keys        100 (2026-02-22 to 2026-06-01)\n  Other keys  skipped 9 without a date,")
	assert.Contains(t, output.Stdout, "Users       9\n")

	server := site.ServeAt(t, movingDay)
	for _, id := range ids {
		streak := 0
		for old.GetBit(t.Context(), "checkin_"+strconv.Itoa(id), int64(today.YearDay()-1-streak)).Val() == 1 {
			streak++
		}
		assert.JSONEq(t, fmt.Sprintf(`{"streak": {"current": %d}}`, streak),
			server.Do(t, `query($id: ID!) { streak(userId: $id) { current } }`, apitest.Vars{"id": id}))
	}
	for day := today.AddDate(0, 0, -100); !day.After(today); day = day.AddDate(0, 0, 1) {
		assert.JSONEq(t, fmt.Sprintf(`{"dailyCount": %d}`, old.BitCount(t.Context(), day.Format("checkin_060102"), nil).Val()),
			server.Do(t, `query($date: Date!) { dailyCount(date: $date) }`, apitest.Vars{"date": day.Format(time.DateOnly)}))
	}
}

func TestEachKeyPatternFindsItsOwnDays(t *testing.T) {
	site := apitest.Redis(t)
	old, from := oldRedis(t)
	for offset, key := range []string{
		"20260301_au", "trackist_login_2026-3-1", "{app}[1]*:01.03.26",
		"20260230_au", "20260301_au_old", "trackist_login_2026-3", "trackist_login_2026-3-2-14", "trackist_login_W2026-9",
	} {
		setBit(t, old, key, offset)
	}
	require.NoError(t, old.SAdd(t.Context(), "20260302_au", 9).Err())

	for offset, pattern := range []string{"{yyyy}{mm}{dd}_au", "trackist_login_{yyyy}-{m}-{d}", "{app}[1]*:{dd}.{mm}.{yy}"} {
		program := strconv.Itoa(offset)
		mustImport(t, site, "", "import-bitmaps", since, until, "--from", from, "--keys", pattern, "--program", program)
		assert.Equal(t, []string{program + ",2026-03-01,CHECKED_IN,false"}, exportedRows(t, site, "--program", program), pattern)
	}
}

func TestUsersOwnKeysThatLookLikeDaysCanBeLeftOut(t *testing.T) {
	site := apitest.Redis(t)
	old, from := oldRedis(t)
	for _, key := range []string{"checkin_260301", "checkin_120304", "checkin_301225", "checkin_260602"} {
		setBit(t, old, key, 5)
	}
	args := []string{"import-bitmaps", "--from", from, "--keys", "checkin_{yy}{mm}{dd}"}
	assert.Contains(t, tryImport(t, site, "", args...).Stderr, "missing flags: --since=DATE, --until=DATE")

	refused := tryImport(t, site, "", append(args, since, "--until=2031-01-01")...)
	assert.Equal(t, 1, refused.Code)
	assert.Regexp(t, `key "checkin_301225" is in the future.*--since and --until.*\nkey "checkin_260602" is in the future.*user "5"`, refused.Stderr)
	assert.Empty(t, exportedRows(t, site))

	output := mustImport(t, site, "", append(args, "--since", "2026-03-01", "--until", "2026-03-01")...)
	assert.Contains(t, output.Stdout, "3 outside --since and --until")
	assert.Equal(t, []string{"5,2026-03-01,CHECKED_IN,false"}, exportedRows(t, site))
}

func TestABitmapImportNamesItsMistakes(t *testing.T) {
	site := apitest.Embedded(t)
	_, from := oldRedis(t)
	const keys = "day:{yyyy}{mm}{dd}"
	for want, args := range map[string][]string{
		"must hold one {yyyy} or {yy}":       {"--from", from, "--keys", "day:{YYYY}{mm}{dd}"},
		"needs a separator between {m} and":  {"--from", from, "--keys", "day:{yyyy}{m}{d}"},
		"no bitmap of a day up to today":     {"--from", from, "--keys", keys},
		"--since: 2026-03-02 is after":       {"--from", from, "--keys", keys, "--since", "2026-03-02", "--until", "2026-03-01"},
		"--from: not a URL such as redis://": {"--from", from + ":secret", "--keys", keys},
	} {
		output := tryImport(t, site, "", append([]string{"import-bitmaps", since, until}, args...)...)
		assert.Equal(t, 1, output.Code)
		assert.Contains(t, output.Stderr, want)
		assert.NotContains(t, output.Stderr, ":word")
	}
}

func TestABitmapImportReadsEveryNodeOfACluster(t *testing.T) {
	node := redistest.NewCluster(t).Masters[0]
	cluster := redis.NewClusterClient(&redis.ClusterOptions{Addrs: []string{node.Addr()}})
	defer cluster.Close()
	for day := 1; day <= 20; day++ {
		require.NoError(t, cluster.SetBit(t.Context(), fmt.Sprintf("202603%02d", day), 5, 1).Err())
	}
	require.Less(t, len(node.Keys(t, "*")), 20)
	// This refusal must not pass for that of a Redis which is no Cluster.
	node.Do(t, "acl", "setuser", "default", "-cluster|info")

	output := mustImport(t, apitest.Redis(t), "", "import-bitmaps", since, until, "--from", node.URL(), "--keys", "{yyyy}{mm}{dd}")
	assert.Contains(t, output.Stdout, "Days added  20\n")
}

func TestValkeysURLsAreRead(t *testing.T) {
	server := redistest.New(t)
	server.Do(t, "setbit", "20260301", 5, 1)
	url := "valkey://" + server.Addr()
	site := apitest.Site{Flags: []string{"--redis", url}}
	output := mustImport(t, site, "", "import-bitmaps", since, until, "--from", url, "--keys", "{yyyy}{mm}{dd}")
	assert.Contains(t, output.Stdout, "Days added  1\n")
}

func TestABitmapImportReadsARedisThatIsOlderThanHello(t *testing.T) {
	old := redistest.New(t, "--rename-command", "hello", "")
	old.Do(t, "setbit", "20260301", 5, 1)
	output := mustImport(t, apitest.Embedded(t), "", "import-bitmaps", since, until, "--from", old.URL(), "--keys", "{yyyy}{mm}{dd}")
	assert.Contains(t, output.Stdout, "Days added  1\n")
}
