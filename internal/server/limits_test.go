package server_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

const decade = `calendar(userId: "ann", from: "2016-01-01", to: "2025-12-31")`

// numbered repeats a format, in which %[1]d counts from 0 and %[2]d from 1.
func numbered(times int, format string) string {
	var text strings.Builder
	for i := range times {
		fmt.Fprintf(&text, format+" ", i, i+1)
	}
	return text.String()
}

func nested(times int, open, middle, end string) string {
	return strings.Repeat(open, times) + middle + strings.Repeat(end, times)
}

var doubling = numbered(40, "fragment f%[1]d on Query { ...f%[2]d ...f%[2]d }") + "fragment f40 on Query { dailyCount }"

var oversized = map[string]struct {
	query string
	vars  apitest.Vars
	want  string
}{
	"40 doubling fragments":         {query: "{ ...f0 }" + doubling, want: "2000 selections"},
	"40 doubling fragments, unused": {query: "{ dailyCount }" + doubling, want: "2000 selections"},
	"5,000 nested segments": {
		query: "{ analytics { segment(where: " + nested(5000, "{not: ", `{anyDay: {from: "2026-01-01", to: "2026-01-01"}}`, "}") + ") { count } } }",
		want:  "depth limit of 64",
	},
	"5,000 nested segments in a variable": {
		query: `query($where: SegmentInput!) { analytics { segment(where: $where) { count } } }`,
		vars:  apitest.Vars{"where": json.RawMessage(nested(5000, `{"not": `, `{}`, "}"))},
		want:  "depth limit of 64",
	},
	"200,000 segments side by side": {
		query: `query($where: SegmentInput!) { analytics { segment(where: $where) { count } } }`,
		vars:  apitest.Vars{"where": apitest.Vars{"or": make([]*struct{}, 200_000)}},
		want:  "50000 values in variables",
	},
	"3,000 aliased calendars": {query: "{" + numbered(3000, `c%[1]d: calendar(userId: "a") { bits }`) + "}", want: "15000 tokens"},
	"251 aliases":             {query: "{" + numbered(251, "a%[1]d: __typename") + "}", want: "250 aliases"},
	"a chain of 65 fragments": {
		query: "{ ...f0 }" + numbered(64, "fragment f%[1]d on Query { ...f%[2]d }") + "fragment f64 on Query { dailyCount }",
		want:  "depth limit of 64",
	},
	"a long comment":     {query: "{ dailyCount } #" + strings.Repeat("a", 128<<10), want: "131072 bytes"},
	"40 decades of days": {query: "{" + numbered(40, "c%[1]d: "+decade+" { days { date } }") + "}", want: "cost limit of 250000"},
	"40 decades in variables": {
		query: `query($from: Date, $to: Date) { user(userId: "ann") {` + numbered(40, "c%[1]d: calendar(from: $from, to: $to) { ...days }") +
			"} } fragment days on Calendar { days { date } }",
		vars: apitest.Vars{"from": "2016-01-01", "to": "2025-12-31"},
		want: "cost limit",
	},
	"a long alias on each day": {query: "{" + decade + " { days { " + strings.Repeat("a", 100_000) + ": date } } }", want: "cost limit"},
	"a long list used often": {
		query: "query($ids: [ID!]!) { leaderboard {" + numbered(200, "a%[1]d: among(userIds: $ids) { rank }") + "} }",
		vars:  apitest.Vars{"ids": strings.Fields(numbered(500, "u%[1]d"))},
		want:  "cost limit",
	},
	"a long list that many operations share": {
		query: numbered(400, "query q%[1]d { ...f }") + "fragment f on Query { leaderboard { among(userIds: [" + numbered(5000, "%[1]d") + "]) { rank } } }",
		want:  "30000 argument values",
	},
	"a long default used often": {
		query: "query($ids: [ID!] = [" + numbered(5000, "%[1]d") + "]) { leaderboard {" + strings.Repeat("among(userIds: $ids) { rank }", 900) + "} }",
		want:  "30000 argument values",
	},
	"1,000 unknown fields":       {query: "{" + numbered(1000, "f%[1]d") + "}", want: "Cannot query field"},
	"1,000 fields that conflict": {query: "{" + numbered(1000, "dailyCount(program: %[1]d)") + "}", want: "conflict"},
}

// allocated bounds the work that f does, and unlike time it is steady on a busy machine.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

const memoryCap = 48 << 20

func TestOversizedOperationsAreRefusedCheaply(t *testing.T) {
	server := serveOpen(t)
	for name, c := range oversized {
		t.Run(name, func(t *testing.T) {
			var reply apitest.Reply
			var err error
			used := allocated(func() { reply, err = server.Post(c.query, c.vars) })

			require.NoError(t, err)
			require.NotEmpty(t, reply.Errors)
			assert.Contains(t, reply.Errors[0].Message, c.want)
			assert.LessOrEqual(t, len(reply.Errors), 10)
			assert.Empty(t, reply.Data, "nothing ran")
			assert.Less(t, used, uint64(memoryCap))
		})
	}
}

func TestAHugeBodyIsRefusedWhileOtherRequestsGoOn(t *testing.T) {
	for name, length := range map[string]int64{"with its length": 100 << 20, "in chunks": -1} {
		t.Run(name, func(t *testing.T) {
			server := serveOpen(t)
			body, sender := io.Pipe()
			defer body.Close()
			go func() {
				// The body stays unfinished, so an answer proves that the server did not wait for it.
				chunk := []byte(strings.Repeat(" ", 600<<10))
				_, _ = sender.Write(chunk[:1])
				_, _ = sender.Write(chunk)
				if length < 0 {
					reply, err := server.Post(`{ dailyCount }`, nil)
					assert.NoError(t, err)
					assert.JSONEq(t, `{"dailyCount": 0}`, string(reply.Data))
					_, _ = sender.Write(chunk)
				}
			}()
			request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, server.URL+"/graphql", body)
			require.NoError(t, err)
			request.ContentLength = length
			request.Header.Set("Content-Type", "application/json")

			used := allocated(func() {
				response, err := http.DefaultClient.Do(request)
				require.NoError(t, err)
				defer response.Body.Close()
				assert.Equal(t, http.StatusRequestEntityTooLarge, response.StatusCode)
			})

			assert.Less(t, used, uint64(memoryCap))
		})
	}
}

func TestLargeHonestOperationsRun(t *testing.T) {
	server := serveLocked(t)
	ann, app := server.As(tokenFor(t, "ann")), server.As(serverKey)
	saveDefault(t, server, "userMay: [SEE_OTHERS]")

	ann.Do(t, introspection.Query, nil)
	ann.Do(t, "{"+decade+"{ bits days { date state makeUpStatus } } }", nil)
	ann.Do(t, `query($ids: [ID!]!) { leaderboard { among(userIds: $ids) { rank score userId displayName } } }`,
		apitest.Vars{"ids": strings.Fields(numbered(500, "%0128[1]d"))})
	app.Do(t, "mutation {"+numbered(250, `u%[1]d: checkIn(input: {userId: %[1]d}) { status user { streak { current } } }`)+"}", nil)
	app.Do(t, `{ analytics {`+
		numbered(3, `w%[2]d: activeSeries(from: "2025-06-11", to: "2026-06-10", window: %[2]d) { date count }`)+
		`retention(from: "2026-04-12", to: "2026-06-10", periods: 60) { average cohorts { from size cells { offset users complete } } }
	} }`, nil)
}

func TestASizePastItsOwnLimitIsRefusedByName(t *testing.T) {
	server := serveOpen(t)
	for query, argument := range map[string]string{
		`{ leaderboard { entries(first: 101) { nodes { rank } } } }`:                                                             "first",
		`{ leaderboard { around(userId: "ann", each: 51) { rank } } }`:                                                           "each",
		`{ events(first: 1001) { hasMore } }`:                                                                                    "first",
		`{ analytics { expiringStreaks(at: "` + now + `", first: 10001) { nodes } } }`:                                           "first",
		`{ analytics { segment(where: {anyDay: {from: "2026-01-01", to: "2026-01-01"}}) { userIds(first: 10001) { nodes } } } }`: "first",
		`{ analytics { retention(from: "2026-01-01", to: "2026-01-01", periods: 3661) { average } } }`:                           "periods",
		`{ analytics { retention(from: "2020-01-01", to: "2020-04-09", periods: 500) { cohorts { cells { users } } } } }`:        "periods",
		`{ calendar(userId: "ann", from: "1970-01-01", to: "2199-12-31") { days { date state } } }`:                              "to",
	} {
		code, message := server.Refused(t, query, nil)
		assert.Equal(t, "BAD_USER_INPUT", code, query)
		assert.Regexp(t, "^"+argument+": ", message, query)
	}
}

func TestAUserMayAskForLessThanAKey(t *testing.T) {
	server := serveLocked(t)
	query := "{" + numbered(8, "c%[1]d: "+decade+" { days { date } }") + "}"

	server.As(analystKey).Do(t, query, nil)
	code, message := server.As(tokenFor(t, "ann")).Refused(t, query, nil)

	assert.Equal(t, "BAD_USER_INPUT", code)
	assert.Contains(t, message, "cost limit of 50000")
}

func TestAUserMayReadSixBoardsButNotHundreds(t *testing.T) {
	server := serveLocked(t, "--user-rate", "20")
	ann := server.As(tokenFor(t, "ann"))
	saveDefault(t, server, "userMay: [CHECK_IN, SEE_OTHERS]")
	ann.Do(t, `mutation { checkIn { status } }`, nil)
	screen := []string{"{ user { points streak { current } calendar { days { date state } } }"}
	for _, by := range []string{"CURRENT_STREAK", "LONGEST_STREAK", "TOTAL_DAYS", "MONTH_DAYS", "POINTS", "EARLIEST"} {
		screen = append(screen, by+": leaderboard(by: "+by+`) {
			id size entries(first: 100) { nodes { ...e } } entry { ...e } around(each: 10) { ...e } among(userIds: ["ann", "bob"]) { ...e }
		}`)
	}
	ann.Do(t, strings.Join(screen, " ")+"} fragment e on LeaderboardEntry { __typename rank score userId displayName }", nil)

	many := "{ leaderboard {" + numbered(250, `a%[1]d: around(userId: "nobody", each: 1) { rank }`) + "} }"
	_, message := ann.Refused(t, many, nil)
	assert.Contains(t, message, "cost limit of 50000")
	server.As(serverKey).Do(t, many, nil)
}
