package resolvers_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

const leagueAndClubs = `contests: [
	{key: "league", among: LEAGUE, league: {tiers: ["bronze", "silver"], size: 2, promote: 1, demote: 1}, prizes: [{toRank: 1, reward: {points: 50}}]},
	{key: "clubs", name: "Member of the month", every: MONTH, among: GROUP}]`

func TestALeagueOverTheAPI(t *testing.T) {
	t.Parallel()
	admin, ann := serveAnn(t, apitest.Embedded(t))
	saveRules(t, admin, leagueAndClubs)
	for userID, group := range map[string]string{"ann": "owls", "bob": "owls", "cy": "larks"} {
		admin.Do(t, mutate("updateUser", `userId: "`+userID+`", group: "`+group+`"`, "user { id }"), nil)
	}
	follow(t, ann, step{"", `{ standings(contest: "league") { id } }`, "null"})
	follow(t, admin, then(daily("06-01", 1, "ann", "bob", "cy"), daily("06-02", 1, "ann")...)...)

	follow(t, admin,
		step{"", `{ program { contests { name } } }`, "league Member of the month"},
		step{
			"", `{ contestTables(contest: "league") { from to tiers { tier seats cohorts } nodes { tier cohort size } } }`,
			"2026-06-01 2026-06-07 bronze 3 2 silver 0 0 bronze 1 2 bronze 2 1",
		},
		step{"", `{ contestTables(contest: "league", tier: "silver") { nodes { id } } }`, ""},
		step{"", `{ contestTables(contest: "clubs") { tiers { tier } nodes { group } } }`, "larks owls"},
		step{"", `{ contestTables(contest: "clubs", date: "2026-07-01") { from } }`, "null"},
		step{"", `{ standings(contest: "league", tier: "bronze", cohort: 2) { entries { nodes { userId } } } }`, "cy"},
		step{"", `{ standings(contest: "league") { id } }`, "BAD_USER_INPUT"},
		step{"", `{ standings(contest: "league", group: "owls") { id } }`, "BAD_USER_INPUT"},
		step{"", `{ standings(contest: "nothing") { id } }`, "NOT_FOUND"},
	)
	follow(t, ann,
		step{"", `{ standings(contest: "league") { closesAt final tier entry { rank score isMe } } }`, "2026-06-08T00:00:00Z false bronze 1 2 true"},
		step{"", `{ standings(contest: "clubs", group: "owls") { size } }`, "2"},
		step{"", `{ standings(contest: "clubs", group: "larks") { size } }`, "FORBIDDEN"},
		step{"", `{ standings(contest: "league", userId: "cy") { size } }`, "FORBIDDEN"},
		step{"", `{ standings(contest: "league", tier: "bronze", cohort: 2) { size } }`, "FORBIDDEN"},
		step{"", `{ standings(contest: "league") { entry(userId: "bob") { rank } } }`, "FORBIDDEN"},
	)

	revision := admin.Do(t, `{ program { revision changes { at } } }`, nil)
	admin.SetClock(t, utc("06-08"))
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Contains(t, admin.Do(t, `{ user(userId: "ann") { tier(contest: "league") } }`, nil), "silver")
	}, 20*time.Second, 20*time.Millisecond)
	assert.Equal(t, revision, admin.Do(t, `{ program { revision changes { at } } }`, nil))
	follow(t, ann, step{"", annReads(`points lastPlacing(contest: "league") { from rank score tier nextTier reward { points } }`), "50 2026-06-01 1 2 bronze silver 50"})
	assert.Contains(t, admin.Do(t, `{ events { events { type placing { nextTier } } } }`, nil), `{"type":"PLACED","placing":{"nextTier":"silver"}}`)

	const lastWeek = `{ standings(contest: "league", date: "2026-06-01") { final entries { nodes { userId } } } }`
	reply, err := ann.Post(lastWeek, nil)
	require.NoError(t, err)
	assert.Regexp(t, `^true ann ~\S+$`, valuesOf(reply))
	saveRules(t, admin, `userMay: [SEE_OTHERS]`)
	follow(t, ann, step{"", lastWeek, "true ann bob"}, step{"", `{ standings(contest: "clubs", userId: "cy") { group } }`, "larks"})

	saveRules(t, admin, strings.NewReplacer("silver", "Silver", "promote: 1, demote: 1", "promote: 2, demote: 0", "50", "70").Replace(leagueAndClubs))
	terms := func(date string) string {
		return `{ standings(contest: "league", date: "` + date + `", tier: "bronze", cohort: 1) {
			prizes { toRank reward { points } } moves { fromRank toRank up nextTier } } }`
	}
	follow(t, admin, step{"", terms("2026-06-01"), "1 50 1 1 true Silver"}, step{"", terms("2026-06-08"), "1 70 1 2 true Silver"})

	code, message := admin.Refused(t, mutate("saveProgram", `id: "default", contests: []`, "program { id }"), nil)
	assert.Equal(t, "CONFLICT", code)
	assert.Contains(t, message, `contest "league"; and the scores and results of contest "clubs"`)
}

func TestAContestThatCanNeverWorkIsRefusedByItsField(t *testing.T) {
	t.Parallel()
	server := apitest.Embedded(t).ServeAt(t, utc("06-01"))
	saveRules(t, server.Client, leagueAndClubs)
	const league = `contests: [{key: "league", among: LEAGUE, `
	for rules, field := range map[string]string{
		`contests: [{key: ""}]`:                    "contests[0].key",
		`contests: [{key: "a"}, {key: "a"}]`:       "contests[1].key",
		`contests: [{key: "a", score: AMOUNT}]`:    "contests[0].score",
		`contests: [{key: "a", score: POINTS}]`:    "contests[0].score",
		`contests: [{key: "a", every: CAMPAIGN}]`:  "contests[0].every",
		`contests: [{key: "a", graceHours: 169}]`:  "contests[0].graceHours",
		`contests: [{key: "a", among: LEAGUE}]`:    "contests[0].league",
		`contests: [{key: "clubs", among: GROUP}]`: "contests[0].every",

		`opensOn: "2026-05-01", closesOn: "2026-05-31", contests: [{key: "a", every: CAMPAIGN}]`: "contests[0].every",

		`contests: [{key: "a", league: {tiers: ["a", "b"]}}]`:                                "contests[0].league",
		`contests: [{key: "a", prizes: [{toRank: 1001, reward: {}}]}]`:                       "contests[0].prizes[0].toRank",
		`contests: [{key: "a", prizes: [{toRank: 3, reward: {}}, {toRank: 1, reward: {}}]}]`: "contests[0].prizes[1].toRank",
		`contests: [{key: "a", prizes: [{toRank: 1, tier: "gold", reward: {}}]}]`:            "contests[0].prizes[0].tier",
		`contests: [{key: "a", prizes: [{toRank: 1, reward: {freezes: 1}}]}]`:                "contests[0].prizes[0].reward.freezes",

		league + `graceHours: 1, league: {tiers: ["bronze", "silver"]}}]`: "contests[0].graceHours",
		league + `league: {tiers: ["bronze"]}}]`:                          "contests[0].league.tiers",
		league + `league: {tiers: ["iron", "bronze", "silver"]}}]`:        "contests[0].league.tiers",
		league + `league: {tiers: ["bronze", "silver"], size: 10}}]`:      "contests[0].league.demote",
	} {
		code, message := server.Refused(t, mutate("saveProgram", `id: "default", `+rules, "program { id }"), nil)
		assert.Equal(t, "BAD_USER_INPUT", code, rules)
		assert.Contains(t, message, field+": ", rules)
	}
	// Nobody has scored, so nothing is lost.
	saveRules(t, server.Client, `contests: []`)
}

func TestALeagueGoesOnAfterARestartOfTheEmbeddedEngine(t *testing.T) {
	t.Parallel()
	site := apitest.Embedded(t)
	server := site.ServeAt(t, utc("06-01"))
	saveRules(t, server.Client, leagueAndClubs)
	follow(t, server.Client, then(daily("06-01", 1, "ann", "bob"), daily("06-08", 1, "ann", "bob")...)...)
	const thisWeek = `{ contestTables(contest: "league") { nodes { tier entries { nodes { userId } } } } }`
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Regexp(t, "bob.*ann", server.Do(t, thisWeek, nil))
	}, 20*time.Second, 20*time.Millisecond)
	server.Stop()

	server = site.ServeAt(t, utc("06-09"))
	follow(t, server.Client, then(daily("06-09", 1, "cy", "dee"),
		step{"", thisWeek, "bronze bob cy bronze dee silver ann"},
		step{"", `{ standings(contest: "league", date: "2026-06-01", userId: "bob") { final entry(userId: "bob") { rank } } }`, "true 2"},
		step{"", annReads("points"), "50"},
	)...)
}
