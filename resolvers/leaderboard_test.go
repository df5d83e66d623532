package resolvers_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/internal/testing/apitest"
	"daymark/internal/testing/naive"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
)

const streakBoard = `{ leaderboard { size entries { nodes { rank score userId } } } }`

var awkwardIDs = []string{"4294967295", "9007199254740993", "f47ac10b-58cc-4372-a567-0e02b2c3d479", "007", "7"}

func TestLeaderboards(t *testing.T) {
	const everyBoard = `{
		current: leaderboard { size } longest: leaderboard(by: LONGEST_STREAK) { size } total: leaderboard(by: TOTAL_DAYS) { size }
		month: leaderboard(by: MONTH_DAYS) { size } points: leaderboard(by: POINTS) { size } earliest: leaderboard(by: EARLIEST) { size }
	}`
	const annsPlace = `{ leaderboard {
		entry(userId: "ann") { rank } around(userId: "ann") { userId } among(userIds: ["ann", "bob"]) { rank userId }
	} }`
	tell(t, []story{
		{"a dead streak leaves the board with no call from its user", "", then(
			slices.Concat(daily("04-01", 30, "ann"), daily("04-30", 2, "bob")),
			step{"05-01 23:59:59", streakBoard, "2 1 30 ann 2 2 bob"},
			step{"", annsPlace, "1 ann bob 1 ann 2 bob"},
			step{"05-02", streakBoard, "1 1 2 bob"},
			step{"", annsPlace, "null 1 bob"},
			step{"", `{ leaderboard(by: LONGEST_STREAK) { entries { nodes { score userId } } } }`, "30 ann 2 bob"},
		)},
		{"a frozen streak stays on it, and a make-up brings one back", "maxFreezes: 1", then(daily("04-01", 2, "ann"),
			step{"", annCalls("adjustBalance", `freezes: 1 idempotencyKey: "k"`, "status"), "ADJUSTED"},
			step{"04-04 23:59:59", streakBoard, "1 1 2 ann"},
			step{"04-05", streakBoard, "0"},
			step{"", annCalls("makeUp", `date: "2026-04-04" free: true`, "status"), "MADE_UP"},
			step{"", streakBoard, "1 1 3 ann"},
		)},
		{"any text is an id, and ids sort bytewise", "", then(then(daily("05-01", 1, awkwardIDs...), daily("05-01", 1, "é", "Z")...),
			step{
				"", `{ dailyCount leaderboard { entries { nodes { userId } } } }`,
				"7 007 4294967295 7 9007199254740993 Z f47ac10b-58cc-4372-a567-0e02b2c3d479 é",
			},
			step{"", mutate("checkIn", "userId: 9007199254740993", "status"), "ALREADY_CHECKED_IN"},
		)},
		{"hiding and erasing take a user off every board", "cycle: [{points: 1}]", then(daily("05-01", 1, "ann", "bob"),
			step{"", annCalls("updateUser", `hidden: true displayName: "Ann"`, "user { hidden }"), "true"},
			step{"", everyBoard, "1 1 1 1 1 1"},
			step{"", annsPlace, "null 1 bob"},
			step{"", `{ dailyCount }`, "2"},
			step{"", annCalls("updateUser", "hidden: null", "user { hidden }"), "false"},
			step{"", everyBoard, "2 2 2 2 2 2"},
			step{"", `{ leaderboard { entries { nodes { displayName } } } }`, "Ann null"},
			step{"", annCalls("eraseUser", "", "erased"), "true"},
			step{"", everyBoard, "1 1 1 1 1 1"},
			step{"", `{ dailyCount user(userId: "ann") { displayName points totalDays } }`, "1 null 0 0"},
		)},
		{"spending does not lower POINTS, and adjustments do not raise it", "cycle: [{points: 10}]", then(daily("05-01", 1, "ann"),
			step{"", annCalls("adjustBalance", `points: -10 idempotencyKey: "a"`, "user { points }"), "0"},
			step{"", annCalls("adjustBalance", `points: 99 idempotencyKey: "b"`, "user { points }"), "99"},
			step{"", `{ leaderboard(by: POINTS) { entry(userId: "ann") { score } } }`, "10"},
		)},
		{"a board that is off is not found, and streaks still count", "leaderboards: [TOTAL_DAYS]", then(daily("05-01", 2, "ann"),
			step{"", streakBoard, "NOT_FOUND"},
			step{"", `{ leaderboard(by: TOTAL_DAYS) { size } streak(userId: "ann") { current } }`, "1 2"},
		)},
	})
}

func TestLargeIDsTakeLittleMemory(t *testing.T) {
	server := redistest.New(t)
	site := apitest.Site{Flags: []string{"--redis", server.URL()}}
	follow(t, site.ServeAt(t, utc("05-01")).Client, daily("05-01", 1, awkwardIDs...)...)

	client := storetest.On(server).Client(t)
	var bytes int64
	for _, key := range client.Keys(t.Context(), "*").Val() {
		bytes += client.MemoryUsage(t.Context(), key).Val()
	}
	assert.Positive(t, bytes)
	assert.Less(t, bytes, int64(64<<10))
}

func TestTiesKeepTheirOrderBetweenPages(t *testing.T) {
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		client := site.ServeAt(t, utc("05-01")).Client
		var want []naive.Entry
		for i := range 250 {
			want = append(want, naive.Entry{Rank: 1, Score: 1, UserID: fmt.Sprintf("u%03d", i)})
			follow(t, client, step{"", mutate("checkIn", fmt.Sprintf(`userId: "u%03d"`, i*7%250), "status"), "CHECKED_IN"})
		}
		assert.Equal(t, want, allEntries(t, client, apitest.Vars{"program": "default", "by": checkin.ByCurrentStreak}, 100))
		follow(t, client, step{"", `{ leaderboard { around(userId: "u100", each: 1) { rank userId } } }`, "1 u099 1 u100 1 u101"})
	})
}

// allEntries reads the board that vars name to its end, in pages of a size.
func allEntries(t *testing.T, client apitest.Client, board apitest.Vars, size int) []naive.Entry {
	entries := []naive.Entry{}
	vars := apitest.Vars{"program": board["program"], "by": board["by"], "date": board["date"], "first": size}
	for {
		var data struct {
			Leaderboard struct {
				Entries struct {
					Nodes    []naive.Entry
					PageInfo struct {
						HasNextPage, HasPreviousPage bool
						EndCursor                    string
					}
				}
			}
		}
		client.Into(t, &data, `query($program: ID!, $by: Ranking!, $date: Date, $first: Int!, $after: String) {
			leaderboard(program: $program, by: $by, date: $date) { entries(first: $first, after: $after) {
				nodes { rank score userId } pageInfo { hasNextPage hasPreviousPage endCursor }
			} }
		}`, vars)
		page := data.Leaderboard.Entries
		require.Equal(t, len(entries) > 0, page.PageInfo.HasPreviousPage)
		if entries = append(entries, page.Nodes...); !page.PageInfo.HasNextPage {
			return entries
		}
		require.Len(t, page.Nodes, size)
		vars["after"] = page.PageInfo.EndCursor
	}
}
