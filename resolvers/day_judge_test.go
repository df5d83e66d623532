package resolvers_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"daymark/internal/testing/apitest"
)

func excuseAll(date string) step {
	return step{"", mutate("excuseEveryone", fmt.Sprintf("from: %q to: %[1]q", date), "program { id }"), "default"}
}

func sets(userID, input string) step {
	return step{"", mutate("updateUser", fmt.Sprintf("userId: %q %s", userID, input), "user { userId }"), userID}
}

func (s step) on(at string) step {
	s.at = at
	return s
}

func TestDaysAreJudgedByWhatHappened(t *testing.T) {
	t.Parallel()
	gym := step{"", annReads("streak { current } weeks: streak(unit: WEEK, minDays: 3) { current }"), "3 1"}
	adds := func(amount int) string {
		return annCalls("checkIn", fmt.Sprintf(`amount: %d idempotencyKey: "%[1]d"`, amount), "status user { goalToday }")
	}
	lastWeekOf := func(group string) string {
		return fmt.Sprintf(`{ leaderboard(by: WEEK_DAYS, group: %q, date: "2026-06-01") { entries { nodes { userId } } entry(userId: "ann") { rank } } }`, group)
	}
	tell(t, []story{
		{"a door scan arrives late", "restDaysPerWeek: 4 lateDays: 2", then(inJune("ann", 1, 3),
			step{"06-08 12:00", annChecksInLate("06-06 12:00"), "CHECKED_IN 2026-06-06 null 0 3"},
			step{"", annReads("restDaysLeft " + statesInJune(7, 7)), "4 EXCUSED"},
		)},
		{"an outage at the gym, excused afterwards", "restDaysPerWeek: 4", then(inJune("ann", 1, 3, 8), excuseAll("2026-06-05"), gym)},
		{"an outage at the gym, excused beforehand", "restDaysPerWeek: 4", slices.Concat(
			inJune("ann", 1, 3),
			[]step{excuseAll("2026-06-05"), {"", annReads(`calendar(from: "2026-06-04", to: "2026-06-05") { days { dayOff } }`), "false true"}},
			inJune("ann", 8), []step{gym},
		)},
		{"the freeze went on the outage", "maxFreezes: 1", slices.Concat(
			[]step{{"", annGets("k", "freezes: 1"), "ADJUSTED 0 1"}}, inJune("ann", 1, 2, 5),
			[]step{excuseAll("2026-06-03"), {"", annReads(statesInJune(4, 4) + " streak { current } freezes"), "FROZEN 3 0"}},
		)},
		{"the user paid for our outage", "makeUp: {windowDays: 7, perMonth: 1, price: 30}", then(inJune("ann", 1, 2),
			step{"06-04 12:00", annGets("k", "points: 30"), "ADJUSTED 30 0"},
			step{"", annCalls("makeUp", `date: "2026-06-03"`, "user { points makeUpsLeft }"), "0 0"},
			excuseAll("2026-06-03"),
			step{"", annCalls("excuseUser", `from: "2026-06-03" to: "2026-06-03"`, "user { points makeUpsLeft "+statesInJune(3, 3)+" }"), "30 1 MADE_UP"},
		)},
		{"the goal moves in the afternoon", "dailyGoal: 20", []step{
			{"06-01 12:00", adds(15), "PROGRESSED 20"},
			{"", mutate("saveProgram", `id: "default" dailyGoal: 10`, "program { dailyGoal }"), "10"},
			{"", adds(1), "PROGRESSED 20"},
			{"06-02 12:00", annReads("goalToday"), "10"},
		}},
		{"hopping the date line", "", then(hops(), step{"", annReads("totalDays streak { longest }"), "14 2"})},
		{"going west after closing time", `closesOn: "2026-06-07" gifts: [{key: "box", every: DAY, reward: {points: 1}}]`, []step{
			sets("ann", `timeZone: "Etc/GMT+12"`).on("06-08 10:00"),
			{"", annCalls("claim", `gift: "box"`, "status"), "CLOSED"},
			{"", annCalls("checkIn", "", "status"), "CLOSED"},
		}},
		{"an early bird at noon", "", []step{
			{"06-01 00:05", annChecksIn, "CHECKED_IN 2026-06-01 1"},
			sets("bob", `timeZone: "Etc/GMT+12"`).on("06-01 12:00"),
			{"", mutate("checkIn", `userId: "bob"`, "date"), "2026-06-01"},
			{"", `{ leaderboard(by: EARLIEST) { entries { nodes { userId } } } }`, "ann"},
		}},
		{"last week's table stays", "groupLeaderboards: [WEEK_DAYS]", slices.Concat(
			[]step{sets("ann", `group: "bronze"`), sets("bob", `group: "bronze"`)}, inJune("bob", 1), inJune("ann", 1, 2, 8),
			[]step{
				sets("ann", `group: "gold"`),
				{"", lastWeekOf("bronze"), "ann bob 1"},
				{"", lastWeekOf("gold"), "null"},
				{"", `{ leaderboard(by: WEEK_DAYS, group: "gold") { entries { nodes { userId } } } }`, "ann"},
			},
		)},
		{"friends", "maxFreezes: 1", slices.Concat(
			[]step{{"", mutate("adjustBalance", `userId: "bob" freezes: 1 idempotencyKey: "k"`, "status"), "ADJUSTED"}},
			inJune("ann", 1), daily("06-02", 2, "ann", "bob"), inJune("ann", 4), daily("06-05", 1, "ann", "bob"),
			[]step{
				{"", annReads(`streakWith(userId: "bob") { current longest startedOn expiresAt }`), "3 3 2026-06-02 2026-06-07T00:00:00Z"},
				{"", annReads(`streakWith(userId: "bob", since: "2026-06-03") { current }`), "2"},
				{"06-06 12:00", annReads(`streakWith(userId: "bob") { current }`), "3"},
				{"06-07", annReads(`streakWith(userId: "bob") { current longest }`), "0 3"},
			},
		)},
	})
}

// hops has ann check in every 48 hours for 28 days, and cross the date line and back.
func hops() (steps []step) {
	for hop := range 14 {
		at := time.Date(2026, time.June, 1+2*hop, 9, 0, 0, 0, time.UTC).Format(time.DateTime)
		steps = append(steps, step{at, annCalls("checkIn", "", "status"), "CHECKED_IN"},
			sets("ann", `timeZone: "Etc/GMT+12"`), sets("ann", `timeZone: "Pacific/Kiritimati"`))
	}
	return steps
}

const (
	weeklyCycle = `cycle: [{points: 5}, {points: 5}, {points: 10}, {points: 10}, {points: 15}, {points: 15}, {points: 50, items: [{name: "coupon"}]}] `
	freeMakeUps = "makeUp: {windowDays: 30, perMonth: 9} "
	paidInFull  = "reward { points items { name quantity } }"
)

func TestDaysArePaidByWhatHappened(t *testing.T) {
	t.Parallel()
	makesUp := func(date string) string {
		return annCalls("makeUp", fmt.Sprintf("date: %q", date), paidInFull+" user { points }")
	}
	raise := step{"", mutate("saveProgram", `id: "default" cycle: [{points: 200}]`, "program { id }"), "default"}
	onceARun := `milestones: [{days: 3, reward: {points: 100, items: [{name: "coupon"}]}}] ` + freeMakeUps
	spendsAndUndoes := func(key, want string) []step {
		return []step{
			{"06-01 12:00", annCalls("checkIn", "", "status"), "CHECKED_IN"},
			{"", annCalls("buyFreeze", fmt.Sprintf("idempotencyKey: %q", key), "status"), want},
			{"", annUndoes("2026-06-01"), "UNDONE -10 -10 0"},
		}
	}
	tell(t, []story{
		{"a make-up brings the big prize", weeklyCycle + freeMakeUps, then(inJune("ann", 1, 2, 3, 5, 6, 7),
			step{"", makesUp("2026-06-04"), "60 coupon 1 100"},
		)},
		{"and its own step with paysCycle", weeklyCycle + "makeUp: {windowDays: 7, perMonth: 1, paysCycle: true}", then(inJune("ann", 1, 2, 3, 5, 6, 7),
			step{"", makesUp("2026-06-04"), "70 coupon 1 110"},
		)},
		{"one run is paid once", onceARun, then(inJune("ann", 1, 2, 3, 5, 6, 7),
			step{"", annReads("repairOffer { from " + paidInFull + " }"), "2026-06-04 -100 coupon -1"},
			step{"", annReads(`calendar(from: "2026-06-03", to: "2026-06-04") { days { makeUpOffer { ` + paidInFull + " } } }"), "null -100 coupon -1"},
			step{"", makesUp("2026-06-04"), "-100 coupon -1 100"},
		)},
		{"an outage takes nothing", onceARun, then(inJune("ann", 1, 2, 3, 5, 6, 7),
			excuseAll("2026-06-04"), step{"", annReads("points streak { current }"), "200 6"},
		)},
		{"undoing a day inside a run", weeklyCycle, then(daily("06-01", 7, "ann"),
			step{"", annReads(`calendar(from: "2026-06-02", to: "2026-06-02") { days { undoReward { points } } }`), "-5"},
			step{"", annUndoes("2026-06-02"), "UNDONE -5 105 6"},
		)},
		{"the rules changed since", weeklyCycle, then(inJune("ann", 1), raise, step{"", annUndoes("2026-06-01"), "UNDONE -5 0 0"})},
		{"a day was paid too long ago", weeklyCycle, then(inJune("ann", 1),
			step{"08-01", annUndoes("2026-06-01"), "PAYMENT_UNKNOWN null 5 1"},
			step{"", annCalls("undoDay", `date: "2026-06-01" keepReward: true`, "status user { points totalDays }"), "UNDONE 5 0"},
		)},
		{"a milestone is no longer reached", "milestones: [{measure: TOTAL_DAYS, days: 5, reward: {points: 100}}]", then(daily("06-01", 5, "ann"),
			step{"", annUndoes("2026-06-02"), "UNDONE -100 0 4"},
			step{"06-06 12:00", annCalls("checkIn", "", "reward { points }"), "100"},
		)},
		{"spend, then undo", "cycle: [{points: 10}] maxFreezes: 3 freezePrice: 10", slices.Concat(
			spendsAndUndoes("a", "ADJUSTED"), spendsAndUndoes("b", "NOT_ENOUGH_POINTS"), spendsAndUndoes("c", "NOT_ENOUGH_POINTS"),
			[]step{{"", annReads("freezes points"), "1 -10"}, {"", "{ leaderboard(by: POINTS) { size } }", "0"}},
		)},
		{"a make-up after the rules changed", "cycle: [{points: 5}] " + freeMakeUps, slices.Concat(
			inJune("ann", 1), daily("06-03", 28, "ann"), []step{raise, {"", makesUp("2026-06-02"), "null 145"}},
		)},
		{"the price went up", "makeUp: {windowDays: 7, perMonth: 9, price: 200}", then(inJune("ann", 1, 3),
			step{"", annGets("k", "points: 500"), "ADJUSTED 500 0"},
			step{"", annCalls("makeUp", `date: "2026-06-02" maxPrice: 30`, "status user { points totalDays }"), "OFFER_CHANGED 500 2"},
			step{"", annCalls("repairStreak", "maxPrice: 30", "status"), "OFFER_CHANGED"},
			step{"", annCalls("repairStreak", `from: "2026-06-01"`, "status"), "OFFER_CHANGED"},
			step{"", annCalls("repairStreak", "maxPrice: -1", "status"), "BAD_USER_INPUT"},
			step{"", annCalls("repairStreak", `maxPrice: 200 from: "2026-06-02" idempotencyKey: "r"`, "status"), "MADE_UP"},
			step{"", annCalls("repairStreak", `maxPrice: 30 from: "2026-06-02" idempotencyKey: "r"`, "status"), "IDEMPOTENCY_CONFLICT"},
		)},
	})
}

func TestUndoingAnImportedDayTakesNothing(t *testing.T) {
	t.Parallel()
	site := apitest.Redis(t)
	server := site.ServeAt(t, utc("06-02 12:00"))
	saveRules(t, server.Client, weeklyCycle)
	output := site.Pipe(t, "user_id,date\nann,2026-06-01\n", "import", "-", "--test-clock", utc("06-02 12:00"))
	assert.Zero(t, output.Code, output.Stderr)
	follow(t, server.Client, step{"", annUndoes("2026-06-01"), "UNDONE null 0 0"})
}
