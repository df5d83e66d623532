package resolvers_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"daymark/internal/testing/apitest"
)

func analyseWhere(where, selection string) string {
	return "{ analytics(where: {" + where + "}) { " + selection + " } }"
}

func changeTags(userID, change string) step {
	return step{"", mutate("updateUser", fmt.Sprintf("userId: %q %s", userID, change), "user { userId }"), userID}
}

func TestWhoComesBackAndWhereHabitsBreak(t *testing.T) {
	tell(t, []story{
		{"came back later", "", then(slices.Concat(daily("06-01", 1, "a", "b", "c"), daily("06-02", 1, "a"), daily("06-06", 1, "b")),
			step{"06-09 12:00", analyse("retention(" + between("06-01", "06-01") + " periods: 6 mode: ON_OR_AFTER) { cohorts { cells { users } } }"), "3 2 1 1 1 1 0"},
			step{"", analyse("retention(" + between("06-01", "06-01") + " periods: 6) { cohorts { cells { users } } }"), "3 1 0 0 0 1 0"},
			step{"", analyse("retention(" + between("06-01", "06-01") + " periods: 1 mode: ON_OR_AFTER) { cohorts { cells { users } } }"), "3 2"},
			daily("06-09", 1, "c")[0],
			step{"", analyse("retention(" + between("06-01", "06-01") + " periods: 1 mode: ON_OR_AFTER) { cohorts { cells { users } } }"), "3 3"},
		)},
		{"where habits break", "", then(slices.Concat(daily("06-01", 1, "a", "b"), daily("06-02", 1, "a"), daily("06-03", 1, "a", "b"), daily("06-04", 1, "c")),
			step{"06-05 12:00", analyse("survival(" + between("06-01", "06-04") + " days: 3) { length reached runs }"), "1 4 4 2 1 3 3 1 2"},
			step{"06-07 12:00", analyse("survival(" + between("06-01", "06-04") + " days: 3) { reached runs }"), "4 4 1 4 1 4"},
			step{"", analyse("survival(" + between("06-07", "06-30") + " days: 1) { reached runs } activeSpan { from to }"), "0 0 2026-06-01 2026-06-04"},
		)},
		{"an influx does not move the day on which habits break", "", then(slices.Concat(
			daily("06-01", 2, "a", "b", "c"), daily("06-03", 4, "a"), daily("06-07", 4, "a", "d", "e", "f", "g", "h")),
			step{"06-11 12:00", analyse("survival(" + between("06-01", "06-11") + " days: 5) { broke share }"), "0 1 0 1 2 0.75 0 0.75 0 0.75"},
		)},
		{"a week from Sunday", "weekStart: SUNDAY", then(slices.Concat(daily("06-07", 1, "a"), daily("06-08", 1, "b")),
			step{"", analyse("retention(" + between("06-07", "06-08") + " unit: WEEK) { cohorts { from size } }"), "2026-06-07 2"},
			step{"", analyse("lifecycle(" + between("06-07", "06-08") + " unit: WEEK) { from to new }"), "2026-06-07 2026-06-13 2"},
		)},
	})
}

func TestFiguresUnderATag(t *testing.T) {
	const tags, ios = `tags: ["ios", "vip"] lateDays: 3`, `tag: "ios"`
	tuesday := "activeUsers(" + between("05-05", "05-05") + ")"
	tell(t, []story{
		{"a figure follows the tags that are held now", tags, then(fourDays(),
			step{"", analyseWhere(ios, "totalUsers "+tuesday), "0 0"},
			changeTags("cy", `addTags: ["ios"]`),
			step{"", analyseWhere(ios, "totalUsers "+tuesday), "1 1"},
			changeTags("cy", `removeTags: ["ios"]`), changeTags("bob", `addTags: ["ios", "vip"]`),
			step{"", analyseWhere(ios, "totalUsers "+tuesday), "1 0"},
			step{"", analyseWhere("not: {"+ios+"}", "totalUsers "+tuesday), "2 2"},
			step{"", segmentOf(ios, `count a: contains(userId: "ann") b: contains(userId: "bob") userIds { nodes }`), "1 false true bob"},
		)},
		{"a tag counts from its user's first check-in", tags, then(fourDays(),
			changeTags("dee", `addTags: ["ios"]`),
			step{"", segmentOf(ios, `count contains(userId: "dee")`), "0 false"},
			step{"", segmentOf("not: {"+ios+"}", "count"), "3"},
			daily("05-07", 1, "dee")[0],
			step{"", segmentOf(ios, `count contains(userId: "dee")`), "1 true"},
			step{"", mutate("undoDay", `userId: "dee" date: "2026-05-07"`, "status"), "UNDONE"},
			step{"", segmentOf(ios, `count contains(userId: "dee")`), "0 false"},
		)},
		{"an undo and a late check-in that leave the day's count as it was", tags, then(fourDays(),
			changeTags("cy", `addTags: ["ios"]`),
			step{"", analyseWhere(ios, tuesday), "1"},
			step{"", mutate("undoDay", `userId: "cy" date: "2026-05-05"`, "status"), "UNDONE"},
			step{"", mutate("checkIn", `userId: "bob" at: "2026-05-05T10:00:00Z"`, "status"), "CHECKED_IN"},
			step{"", analyseWhere(ios, tuesday), "0"},
		)},
		{"a tag that is removed and listed again starts with nobody", tags, then(fourDays(),
			changeTags("cy", `addTags: ["ios"]`),
			step{"", analyseWhere(ios, tuesday), "1"},
			step{"", mutate("saveProgram", `id: "default" tags: []`, "program { id }"), "CONFLICT"},
			step{"", forceSave("tags: []"), "default"},
			step{"", analyseWhere(ios, tuesday), "BAD_USER_INPUT"},
			step{"", mutate("saveProgram", `id: "default" tags: ["ios"]`, "program { id }"), "default"},
			step{"", analyseWhere(ios, tuesday), "0"},
		)},
	})
}

func TestAnalyticsHaveAnIDForEachProgramAndSegment(t *testing.T) {
	server := apitest.Embedded(t).ServeAt(t, utc("05-01"))
	saveRules(t, server.Client, `tags: ["ios", "vip"]`)
	server.Do(t, mutate("saveProgram", `id: "other" tags: ["ios"]`, "program { id }"), nil)
	var ids []string
	for _, arguments := range []string{
		`where: null`, `program: "other"`, `where: {tag: "ios"}`, `where: {tag: "vip"}`, `where: {not: {tag: "ios"}}`, `program: "other" where: {tag: "ios"}`,
	} {
		query := "{ analytics(" + arguments + ") { id } }"
		id := server.Do(t, query, nil)
		assert.NotContains(t, ids, id, arguments)
		assert.Equal(t, id, server.Do(t, query, nil))
		ids = append(ids, id)
	}
}

func TestWhereAndSurvivalRefuseBadInput(t *testing.T) {
	server := apitest.Embedded(t).ServeAt(t, utc("05-01"))
	saveRules(t, server.Client, `tags: ["ios"]`)
	days, backwards := between("05-04", "05-07"), between("05-07", "05-04")
	const ios, at = `tag: "ios"`, `(at: "2026-05-08T00:00:00Z")`
	for query, message := range map[string]string{
		analyseWhere(`tag: "iOS"`, "totalUsers"):             `tag: "iOS" is not one of the tags`,
		segmentOf(`not: {tag: ""}`, "count"):                 `tag: "" is not one of the tags`,
		analyseWhere("and: []", "id"):                        "no empty list",
		analyseWhere(ios, "streakLengths { users }"):         "where: cannot narrow streakLengths",
		analyseWhere(ios, "expiringStreaks"+at+" { nodes }"): "where: cannot narrow expiringStreaks",
		analyseWhere(ios, "expiringStreakCount"+at):          "where: cannot narrow expiringStreakCount",
		analyseWhere(ios, `hourly(date: "2026-05-01")`):      "where: cannot narrow hourly",
		analyseWhere(ios, "payouts("+days+") { date }"):      "where: cannot narrow payouts",
		analyseWhere(ios, "totalsFrom"):                      "where: cannot narrow totalsFrom",
		analyseWhere(ios, "pointsHeld"):                      "where: cannot narrow pointsHeld",
		analyseWhere(ios, "activeSpan { to }"):               "where: cannot narrow activeSpan",
		analyse("survival(" + days + " days: 0) { runs }"):   "days: must be from 1 to 120",
		analyse("survival(" + days + " days: 121) { runs }"): "days: must be from 1 to 120",
		analyse("survival(" + backwards + ") { runs }"):      "is after to",
		analyse("payouts(" + backwards + ") { pointsPaid }"): "is after to",
	} {
		code, got := server.Refused(t, query, nil)
		assert.Equal(t, "BAD_USER_INPUT", code, query)
		assert.Contains(t, got, message)
	}
}
