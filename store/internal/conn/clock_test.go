package conn_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
	"daymark/store"
)

const checkIn = `mutation($id: ID) { checkIn(input: {userId: $id}) { status } }`

func siteAt(url string, flags ...string) apitest.Site {
	return apitest.Site{Flags: append([]string{"--redis", url}, flags...)}
}

func serve(t *testing.T, site apitest.Site) *apitest.Server {
	return apitest.Start(t, append([]string{"serve", "--no-auth", "--allow-data-loss"}, site.Flags...)...)
}

func TestNothingIsWrittenWithAWrongClock(t *testing.T) {
	redis := redistest.New(t, "--enable-debug-command", "yes")
	endpoint := newEndpoint(t, redis)
	site, backup := siteAt(endpoint.url), filepath.Join(t.TempDir(), "backup")
	yesterday := time.Now().UTC().AddDate(0, 0, -1).Format(time.DateOnly)
	log := func(userID string) string { return "user_id,date\n" + userID + "," + yesterday + "\n" }
	require.Zero(t, site.Pipe(t, log("ann"), "import", "-").Code)
	digest := func() any { return redis.Do(t, "debug", "digest").Val() }

	endpoint.ahead.Store(int64(-72 * time.Hour))
	for _, reading := range [][]string{{"verify"}, {"export"}, {"backup", backup}} {
		output := site.Run(t, reading...)
		assert.Zero(t, output.Code, "%s: %s", reading, output.Stderr)
	}
	redis.Do(t, "del", redis.Keys(t, "*:counts")[0])
	before := digest()

	for _, ahead := range []time.Duration{-72 * time.Hour, 6 * time.Minute} {
		endpoint.ahead.Store(int64(ahead))
		for _, writing := range [][]string{{"import", "-"}, {"verify", "--repair"}, {"restore", backup, "--prefix", "copy"}} {
			output := site.Pipe(t, log("bob"), writing...)
			assert.NotZero(t, output.Code, writing)
			assert.Contains(t, output.Stderr, "from Redis's, so it writes nothing", writing)
		}
	}
	server := serve(t, site)
	for _, mutation := range []string{
		`checkIn(input: {userId: "ann"})`, `eraseUser(input: {userId: "ann"})`, `saveProgram(input: {id: "new"})`, `deleteProgram(input: {id: "default"})`,
	} {
		code, message := server.Refused(t, "mutation { "+mutation+" { __typename } }", nil)
		assert.Equal(t, "UNAVAILABLE", code, mutation)
		assert.Contains(t, message, "clock is 6m0s from Redis's", mutation)
	}
	server.Do(t, `{ user(userId: "ann") { totalDays } leaderboard { size entries { nodes { rank } } around(userId: "ann") { rank } }
		analytics { totalUsers streakLengths { users } } events { hasMore } }`, nil)
	assert.Equal(t, before, digest())

	assert.Zero(t, site.Run(t, "verify", "--repair", "--test-clock", time.Now().Format(time.RFC3339)).Code, "a test clock is exempt")
	endpoint.ahead.Store(int64(4 * time.Minute))
	server.Do(t, checkIn, apitest.Vars{"id": "ann"})
}

func TestWritesDoNotEachAskForTheTime(t *testing.T) {
	endpoint := newEndpoint(t, redistest.New(t))
	s, err := store.Open(t.Context(), store.Connection{URLs: []string{endpoint.url}, Mode: store.Standalone}, store.Options{})
	require.NoError(t, err)
	defer s.Close()

	for i := range 50 {
		_, err := s.UpdateUser(t.Context(), store.Call{Program: "default", UserID: fmt.Sprint(i)}, checkin.Profile{Hidden: new(true)})
		require.NoError(t, err)
	}

	assert.InDelta(t, 2, endpoint.timesAsked.Load(), 1, "once, and again every ten seconds")
}

func TestARedisThatHidesItsTimeGetsNoWrites(t *testing.T) {
	redis := redistest.New(t, "--rename-command", "time", "hidden")

	output := siteAt(redis.URL()).Pipe(t, "user_id,date\nann,2026-01-01\n", "import", "-")

	assert.Equal(t, 1, output.Code)
	assert.Contains(t, output.Stderr, "Redis refuses TIME")
	assert.Empty(t, redis.Keys(t, "*"))
}
