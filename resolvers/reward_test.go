package resolvers_test

import (
	"fmt"
	"testing"
)

func annMakesUp(date string) string {
	return annCalls("makeUp", fmt.Sprintf("date: %q", date), "status reward { points } milestones { days } user { streak { current } }")
}

func annGets(key, amounts string) string {
	return annCalls("adjustBalance", fmt.Sprintf("idempotencyKey: %q %s", key, amounts), "status user { points freezes }")
}

func annBuys(key string) string {
	return annCalls("buyFreeze", fmt.Sprintf("idempotencyKey: %q", key), "status user { points freezes }")
}

func TestFreezes(t *testing.T) {
	april := annReads(`freezes streak { current } calendar(from: "2026-04-03", to: "2026-04-06") { days { state } }`)
	tell(t, []story{
		{"each missed day spends one", "maxFreezes: 2", then(daily("04-01", 3, "ann"),
			step{"", annGets("k", "freezes: 2"), "ADJUSTED 0 2"},
			step{"", annReads("streak { expiresAt }"), "2026-04-07T00:00:00Z"},
			step{"04-05", april, "1 3 CHECKED_IN FROZEN OPEN FUTURE"},
			step{"04-06", annChecksIn, "CHECKED_IN 2026-04-06 4"},
			step{"", april, "0 4 CHECKED_IN FROZEN FROZEN CHECKED_IN"},
			step{"", `{ dailyCount(date: "2026-04-04") user(userId: "ann") { totalDays } }`, "0 4"},
		)},
		{"too few are spent all the same", "maxFreezes: 2", then(daily("04-03", 1, "ann"),
			step{"", annGets("k", "freezes: 1"), "ADJUSTED 0 1"},
			step{"04-06", april, "0 0 CHECKED_IN FROZEN MISSED OPEN"},
		)},
		{"none is spent on nothing", "maxFreezes: 2", []step{
			{"03-20", annGets("a", "freezes: 1"), "ADJUSTED 0 1"},
			{"04-03", annGets("b", "freezes: -1"), "ADJUSTED 0 0"},
			{"", annChecksIn, "CHECKED_IN 2026-04-03 1"},
			{"04-05", annGets("c", "freezes: 1"), "ADJUSTED 0 1"},
			{"04-06", april, "1 0 CHECKED_IN MISSED MISSED OPEN"},
		}},
		{"they are bought all or nothing", "maxFreezes: 1", []step{
			{"04-01", annBuys("a"), "NOT_FOR_SALE 0 0"},
			{"", mutate("saveProgram", `id: "default" freezePrice: 10`, "program { freezePrice maxFreezes }"), "10 1"},
			{"", annBuys("b"), "NOT_ENOUGH_POINTS 0 0"},
			{"", annGets("k", "points: 25"), "ADJUSTED 25 0"},
			{"", annBuys("c"), "ADJUSTED 15 1"},
			{"", annBuys("d"), "FREEZES_OUT_OF_RANGE 15 1"},
			{"", mutate("saveProgram", `id: "default" freezePrice: null`, "program { freezePrice }"), "null"},
			{"", annBuys("e"), "NOT_FOR_SALE 15 1"},
		}},
	})
}

func TestRewards(t *testing.T) {
	paid := annCalls("checkIn", "", "reward { points freezes items { name quantity } } milestones { days } user { cycleStep }")
	claim := annCalls("claim", `gift: "chest"`, `status reward { points } user { nextClaimAt(gift: "chest") totalDays }`)
	tell(t, []story{
		{
			"a repair is kept, and pays no milestone again",
			`makeUp: {windowDays: 7, perMonth: 3} milestones: [{days: 3, reward: {points: 10}}, {days: 7, reward: {points: 50}}]`,
			then(then(daily("04-01", 4, "ann"), daily("04-06", 2, "ann")...),
				step{"", annMakesUp("2026-04-05"), "MADE_UP 50 7 7"},
				step{"", annMakesUp("2026-04-05"), "DAY_NOT_MISSED null 7"},
				step{"04-08", annChecksIn, "CHECKED_IN 2026-04-08 8"},
				step{"", `{ user(userId: "ann") { points makeUpsLeft } dailyCount(date: "2026-04-05") }`, "60 2 0"},
			),
		},
		{"the calendar says what a make-up would answer", "makeUp: {windowDays: 2, perMonth: 1, price: 5}", then(daily("04-01", 1, "ann"),
			step{
				"04-05", annReads(`calendar(to: "2026-04-05") { days { makeUpStatus } }`),
				"DAY_NOT_MISSED OUTSIDE_WINDOW NOT_ENOUGH_POINTS NOT_ENOUGH_POINTS DAY_NOT_MISSED",
			},
			step{"", annGets("k", "points: 12"), "ADJUSTED 12 0"},
			step{"", annMakesUp("2026-04-04"), "MADE_UP null 1"},
			step{"", annMakesUp("2026-04-03"), "QUOTA_USED null 1"},
			step{"", annCalls("makeUp", `date: "2026-04-02" free: true`, "status user { points }"), "MADE_UP 7"},
		)},
		{
			"a cycle goes round with the streak",
			`maxFreezes: 1 cycle: [{points: 1}, {}, {points: 3, items: [{name: "MB", quantity: 100}]}]
			milestones: [{days: 3, repeats: true, reward: {points: 10, freezes: 2, items: [{name: "MB"}]}}]`,
			[]step{
				{"05-01", paid, "1 0 1"},
				{"", paid, "null 1"},
				{"05-02", paid, "null 2"},
				{"05-03", paid, "13 1 MB 101 3 3"},
				{"05-05", paid, "1 0 1"},
				{"05-06", annReads("cycleStep"), "2"},
				{"05-07", annReads("cycleStep"), "1"},
			},
		},
		{"new rules do not pay for the past", "", then(daily("05-01", 3, "ann"),
			step{"", mutate("saveProgram", `id: "default" milestones: [{days: 2, reward: {points: 2}}, {days: 4, reward: {points: 4}}]`,
				"program { milestones { measure } }"), "STREAK STREAK"},
			step{"05-04", paid, "4 0 4 null"},
		)},
		{"a gift comes once an interval", `gifts: [{key: "chest", every: HOUR_4, reward: {points: 5}}]`, []step{
			{"05-01 03:59", claim, "CLAIMED 5 2026-05-01T04:00:00Z 0"},
			{"05-01 03:59:59", claim, "ALREADY_CLAIMED null 2026-05-01T04:00:00Z 0"},
			{"05-01 04:00", annReads(`nextClaimAt(gift: "chest")`), "null"},
			{"", claim, "CLAIMED 5 2026-05-01T08:00:00Z 0"},
			{"", annCalls("claim", `gift: "sack"`, "status"), "NOT_FOUND"},
			{"", annReads(`nextClaimAt(gift: "sack")`), "NOT_FOUND"},
		}},
		{"points never wrap", "cycle: [{points: 10}]", []step{
			{"05-01", annGets("a", "points: 2147483640"), "ADJUSTED 2147483640 0"},
			{"", annGets("b", "points: 8"), "BAD_USER_INPUT"},
			{"", annGets("c", "points: -2147483648"), "NOT_ENOUGH_POINTS 2147483640 0"},
			{"", annCalls("checkIn", "", "reward { points } user { points }"), "7 2147483647"},
		}},
	})
}
