package resolvers_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

// The stories in this file are in June 2026, whose first day is a Monday.

// inJune has a user check in at noon UTC on each of those days.
func inJune(userID string, days ...int) (steps []step) {
	for _, day := range days {
		steps = append(steps, daily(fmt.Sprintf("06-%02d", day), 1, userID)...)
	}
	return steps
}

func statesInJune(from, to int) string {
	return fmt.Sprintf(`calendar(from: "2026-06-%02d", to: "2026-06-%02d") { days { state } }`, from, to)
}

func annChecksInLate(at string) string {
	return annCalls("checkIn", fmt.Sprintf("at: %q", utc(at)), "status date reward { points freezes } user { points streak { current } }")
}

func annUndoes(date string) string {
	return annCalls("undoDay", fmt.Sprintf("date: %q", date), "status reward { points } user { points totalDays }")
}

const weekends = "restDays: [SATURDAY, SUNDAY] "

func TestExcusedDays(t *testing.T) {
	after := "points freezes streak { current } " + statesInJune(4, 4)
	outage := mutate("excuseEveryone", `from: "2026-06-04" to: "2026-06-04"`, "program { excused { from to } }")
	holiday := func(input string) string {
		return annCalls("excuseUser", input, "user { excused { from to } streak { expiresAt } }")
	}
	tell(t, []story{
		{"an outage is put right afterwards", "maxFreezes: 1 milestones: [{days: 4, reward: {points: 50}}]", then(daily("06-01", 3, "ann", "bob"),
			step{"", mutate("adjustBalance", `userId: "bob" freezes: 1 idempotencyKey: "k"`, "status"), "ADJUSTED"},
			step{"06-05 12:00", annChecksIn, "CHECKED_IN 2026-06-05 1"},
			step{"", outage, "2026-06-04 2026-06-04"},
			step{"", outage, "2026-06-04 2026-06-04"},
			step{"", annReads(after), "50 0 4 EXCUSED"},
			step{"", `{ user(userId: "bob") { ` + after + ` } }`, "0 1 3 EXCUSED"},
			step{"", `{ dailyCount(date: "2026-06-04") }`, "0"},
		)},
		{"a holiday keeps the streak and the freeze", "maxFreezes: 1", then(inJune("ann", 1, 2),
			step{"", holiday(`from: "2026-06-03" to: "2026-06-16"`), "2026-06-03 2026-06-16 2026-06-18T00:00:00Z"},
			step{"", annGets("k", "freezes: 1"), "ADJUSTED 0 1"},
			step{"06-10", annReads("excused { from to }"), "2026-06-10 2026-06-16"},
			step{"06-17 12:00", annReads("freezes streak { current }"), "1 2"},
			step{"", streakBoard, "1 1 2 ann"},
		)},
		{"a holiday is cut short", "", then(inJune("ann", 1),
			step{"", holiday(`from: "2026-06-02" to: "2026-06-16"`), "2026-06-02 2026-06-16 2026-06-18T00:00:00Z"},
			step{"06-04", holiday(`from: "2026-06-01" to: "2026-06-16" excused: false`), "2026-06-05T00:00:00Z"},
			step{"06-05", streakBoard, "0"},
			step{"", annReads(statesInJune(2, 4)), "EXCUSED EXCUSED MISSED"},
		)},
		{"weekends", weekends, then(inJune("ann", 1, 2, 3, 4, 5),
			step{"06-08 12:00", annChecksIn, "CHECKED_IN 2026-06-08 6"},
		)},
		{"a make-up reaches across a weekend", weekends + "makeUp: {windowDays: 7, perMonth: 1}", then(inJune("ann", 1, 2, 3, 4),
			step{"06-08 12:00", annChecksIn, "CHECKED_IN 2026-06-08 1"},
			step{"", annMakesUp("2026-06-05"), "MADE_UP null 6"},
		)},
		{"three times a week", "restDaysPerWeek: 4", then(inJune("ann", 1, 3, 5, 8),
			step{"", annReads("streak { current expiresAt } weeks: streak(unit: WEEK, minDays: 3) { current }"), "4 2026-06-14T00:00:00Z 1"},
			step{"", `{ streak(userId: "ann", unit: WEEK, minDays: 4) { current } }`, "0"},
		)},
		{"rest days start no streak", "restDays: [SUNDAY] maxFreezes: 1", then(inJune("ann", 1),
			step{"06-06 12:00", annGets("k", "freezes: 1"), "ADJUSTED 0 1"},
			step{"06-09 12:00", annReads("freezes " + statesInJune(7, 8)), "1 EXCUSED MISSED"},
		)},
		{"a day keeps the rest days that it ended with", weekends, then(inJune("ann", 5),
			step{"06-07 12:00", mutate("saveProgram", `id: "default" restDays: []`, "program { id }"), "default"},
			step{"06-08", annReads(statesInJune(6, 7)), "EXCUSED MISSED"},
		)},
		{"a week from Sunday", "weekStart: SUNDAY gifts: [{key: \"box\", every: WEEK, reward: {}}]", then(slices.Concat(inJune("ann", 7), inJune("bob", 8)),
			step{"", `{ analytics { retention(from: "2026-06-07", to: "2026-06-08", unit: WEEK, periods: 1) { cohorts { from size } } } }`, "2026-06-07 2"},
			step{"", annCalls("claim", `gift: "box"`, `user { nextClaimAt(gift: "box") streak(unit: WEEK) { expiresAt } }`), "2026-06-14T00:00:00Z 2026-06-21T00:00:00Z"},
		)},
	})
}

func TestLateCheckInsAndGoals(t *testing.T) {
	adds := func(key, input string) string {
		return annCalls("checkIn", fmt.Sprintf("idempotencyKey: %q %s", key, input), "status user { amountToday points }")
	}
	withAFreeze := []step{{"06-01", annGets("k", "freezes: 1"), "ADJUSTED 0 1"}}
	const third = `{ dailyCount(date: "2026-06-03") analytics { activeUsers(from: "2026-06-03", to: "2026-06-03") }
		leaderboard(by: EARLIEST, date: "2026-06-03") { size } }`
	tell(t, []story{
		{"a lesson is synced late", "lateDays: 1 maxFreezes: 1 cycle: [{points: 1}, {points: 2}, {points: 3}]", then(slices.Concat(withAFreeze, inJune("ann", 1, 2)),
			step{"06-04 02:00", third, "0 0 0"},
			step{"", annChecksInLate("06-03 22:00"), "CHECKED_IN 2026-06-03 3 1 6 3"},
			step{"", annReads(statesInJune(3, 4)), "CHECKED_IN OPEN"},
			step{"", third, "1 1 0"},
			step{"", annChecksInLate("06-03 23:00"), "ALREADY_CHECKED_IN 2026-06-03 null 6 3"},
		)},
		{"it pays no milestone again", "lateDays: 3 maxFreezes: 1 milestones: [{days: 3, reward: {points: 10}}]", then(slices.Concat(withAFreeze, inJune("ann", 1, 2, 4, 5)),
			step{"", annChecksInLate("06-03 12:00"), "CHECKED_IN 2026-06-03 0 1 10 5"},
		)},
		{"too late", "lateDays: 1", []step{
			{"06-04 12:00", annChecksInLate("06-02 12:00"), "TOO_LATE 2026-06-02 null 0 0"},
		}},
		{"a goal in steps", "dailyGoal: 20 cycle: [{points: 7}]", []step{
			{"06-01 12:00", adds("a", "amount: 10"), "PROGRESSED 10 0"},
			{"", `{ dailyCount analytics { totalUsers } }`, "0 0"},
			{"", adds("b", "amount: 15"), "CHECKED_IN 25 7"},
			{"", adds("c", "amount: 5"), "ALREADY_CHECKED_IN 30 7"},
			{"", adds("b", "amount: 15"), "CHECKED_IN 30 7"},
			{"", adds("b", "amount: 16"), "IDEMPOTENCY_CONFLICT"},
			{"", adds("d", ""), "ALREADY_CHECKED_IN 31 7"},
			{"06-02", annReads("amountToday"), "0"},
		}},
		{"a key lasts for as long as any lateDays could reach its day", "dailyGoal: 20 lateDays: 3", []step{
			{"06-01 12:00", adds("a", `amount: 10 at: "2026-06-01T11:00:00Z"`), "PROGRESSED 10 0"},
			{"06-04 23:59", adds("a", `amount: 10 at: "2026-06-01T19:00:00+08:00"`), "PROGRESSED 0 0"},
			{"", adds("b", `amount: 10 at: "2026-06-01T11:30:00Z"`), "CHECKED_IN 0 0"},
			{"06-05", adds("c", `amount: 10 at: "2026-06-01T11:00:00Z"`), "TOO_LATE 0 0"},
			{"06-08 23:59", adds("a", `amount: 10 at: "2026-06-01T11:00:00Z"`), "PROGRESSED 0 0"},
			{"06-10 02:00", adds("a", `amount: 10 at: "2026-06-01T11:00:00Z"`), "TOO_LATE 0 0"},
		}},
		{"a key outlasts a move west", "dailyGoal: 20 lateDays: 1", []step{
			{"06-01 14:00", adds("a", `amount: 10 at: "2026-06-01T13:00:00Z"`), "PROGRESSED 10 0"},
			{"", annCalls("updateUser", `timeZone: "Etc/GMT+12"`, "user { today }"), "2026-06-01"},
			{"06-03 11:59", adds("a", `amount: 10 at: "2026-06-01T13:00:00Z"`), "PROGRESSED 0 0"},
			{"", adds("b", `amount: 10 at: "2026-06-01T13:00:00Z"`), "CHECKED_IN 0 0"},
		}},
	})
}

func TestRepairAndUndo(t *testing.T) {
	offer := annReads("repairOffer { days streak price status }")
	repair := annCalls("repairStreak", "", "status reward { points } user { points makeUpCards makeUpsLeft streak { current } }")
	tell(t, []story{
		{"half a repair is no repair", "makeUp: {windowDays: 7, perMonth: 1}", then(inJune("ann", 1, 2, 3),
			step{"", offer, "null"},
			step{"", repair, "DAY_NOT_MISSED null 0 0 1 3"},
			step{"06-06 12:00", offer, "2 5 0 QUOTA_USED"},
			step{"", repair, "QUOTA_USED null 0 0 1 0"},
			step{"", annReads(statesInJune(4, 5)), "MISSED MISSED"},
		)},
		{"a whole one", "makeUp: {windowDays: 7, perMonth: 1, price: 4} milestones: [{days: 5, reward: {points: 9}}]", then(inJune("ann", 1, 2, 3),
			step{"06-06 12:00", annGets("k", "points: 5 makeUpCards: 1"), "ADJUSTED 5 0"},
			step{"", offer, "2 5 4 MADE_UP"},
			step{"", repair, "MADE_UP 9 10 0 0 5"},
			step{"", streakBoard, "1 1 5 ann"},
			step{"", offer, "null"},
		)},
		{"a day before the first", "makeUp: {beforeStart: true}", then(inJune("ann", 2, 3),
			step{"", annCalls("makeUp", `date: "2026-06-01" free: true`, "status user { firstCheckInOn streak { current } }"), "MADE_UP 2026-06-02 3"},
		)},
		{"undoing the only check-in leaves no trace in the figures", "cycle: [{points: 5}]", then(inJune("ann", 1),
			step{"06-02", `{ analytics { totalUsers activeUsers(from: "2026-06-01", to: "2026-06-01") } }`, "1 1"},
			step{"", annUndoes("2026-06-01"), "UNDONE -5 0 0"},
			step{"", `{ analytics { totalUsers activeUsers(from: "2026-06-01", to: "2026-06-01") } dailyCount(date: "2026-06-01") }`, "0 0 0"},
			step{"", `{ leaderboard { size } points: leaderboard(by: POINTS) { size } }`, "0 0"},
			step{"", annUndoes("2026-06-01"), "DAY_NOT_COUNTED null 0 0"},
		)},
	})
}

func TestADayThatIsCountedAgainHasANewEventID(t *testing.T) {
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		client := site.ServeAt(t, utc("06-01")).Client
		saveRules(t, client, "cycle: [{points: 5}]")
		follow(t, client, then(inJune("ann", 1, 2),
			step{"", annUndoes("2026-06-02"), "UNDONE -5 5 1"},
			step{"", annCalls("checkIn", "", "user { points totalDays }"), "10 2"},
			step{"", `{ events { events { type date pointsAfter } } }`, "CHECKED_IN 2026-06-01 5 CHECKED_IN 2026-06-02 10 DAY_UNDONE 2026-06-02 5 CHECKED_IN 2026-06-02 10"},
		)...)
		var data struct {
			Events struct{ Events []struct{ ID string } }
		}
		client.Into(t, &data, `{ events { events { id } } }`, nil)
		require.Len(t, data.Events.Events, 4)
		assert.NotEqual(t, data.Events.Events[1], data.Events.Events[3])
	})
}
