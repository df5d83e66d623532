package resolvers_test

import (
	"fmt"
	"testing"
)

func TestDaysAndStreaks(t *testing.T) {
	streak := annReads("streak { current longest startedOn expiresAt }")
	periods := annReads("weeks: streak(unit: WEEK) { current expiresAt } months: streak(unit: MONTH) { current expiresAt }")
	tell(t, []story{
		{"today is the program's date, not the server's", `timeZone: "Asia/Shanghai"`, []step{
			{"03-01 15:59:59", annChecksIn, "CHECKED_IN 2026-03-01 1"},
			{"03-01 16:00:00", annChecksIn, "CHECKED_IN 2026-03-02 2"},
			{"", `{ program { today dayEndsAt } dailyCount }`, "2026-03-02 2026-03-02T16:00:00Z 1"},
		}},
		{"an unfinished day does not break the streak", "", then(daily("05-01", 3, "ann"),
			step{"05-04 23:59:59", streak, "3 3 2026-05-01 2026-05-05T00:00:00Z"},
			step{"05-05", streak, "0 3 null null"},
			step{"", annChecksIn, "CHECKED_IN 2026-05-05 1"},
		)},
		{"nor does an unfinished week or month", "", then(daily("05-31", 2, "ann"),
			step{"06-14 23:59:59", periods, "2 2026-06-15T00:00:00Z 2 2026-08-01T00:00:00Z"},
			step{"06-15", periods, "0 null 2 2026-08-01T00:00:00Z"},
			step{"08-01", `{ streak(userId: "ann", unit: MONTH) { current longest } }`, "0 2"},
		)},
		{"a 25-hour day counts once", `timeZone: "America/New_York"`, []step{
			{"11-01 04:10", annChecksIn, "CHECKED_IN 2026-11-01 1"},
			{"11-02 04:50", annChecksIn, "ALREADY_CHECKED_IN 2026-11-01 1"},
			{"", annReads("dayEndsAt lastCheckInAt"), "2026-11-02T05:00:00Z 2026-11-01T04:10:00Z"},
		}},
		{"a 23-hour day is not lost", `timeZone: "America/New_York"`, []step{
			{"03-08 04:50", annChecksIn, "CHECKED_IN 2026-03-07 1"},
			{"03-08 17:00", annChecksIn, "CHECKED_IN 2026-03-08 2"},
			{"03-09 04:10", annChecksIn, "CHECKED_IN 2026-03-09 3"},
		}},
		{"a day whose midnight is skipped", `timeZone: "America/Santiago"`, []step{
			{"09-06 03:59:59", annChecksIn, "CHECKED_IN 2026-09-05 1"},
			{"09-06 04:00", annChecksIn, "CHECKED_IN 2026-09-06 2"},
			{"", annReads("dayEndsAt"), "2026-09-07T03:00:00Z"},
		}},
		{"the day's start applies everywhere", `dayStartHour: 4`, []step{
			{"05-01 23:00", annChecksIn, "CHECKED_IN 2026-05-01 1"},
			{"05-02 03:59", annChecksIn, "ALREADY_CHECKED_IN 2026-05-01 1"},
			{
				"", `{ program { today } dailyCount leaderboard(by: EARLIEST) { date entry(userId: "ann") { score timeOfDay } } }`,
				"2026-05-01 1 2026-05-01 68400000 23:00:00",
			},
			{"05-02 04:00", `{ dailyCount }`, "0"},
			{"", annChecksIn, "CHECKED_IN 2026-05-02 2"},
			{"", `{ calendar(userId: "ann", to: "2026-05-03") { from bits count } }`, "2026-05-01 110 2"},
			{"", `{ leaderboard(by: EARLIEST) { entry(userId: "ann") { score } } }`, "0"},
			{"05-04 03:59:59", `{ leaderboard { size } streak(userId: "ann") { expiresAt } }`, "1 2026-05-04T04:00:00Z"},
			{"05-04 04:00", `{ leaderboard { size } streak(userId: "ann") { current } }`, "0 0"},
			{"06-01 03:59", `{ leaderboard(by: MONTH_DAYS) { date size } calendar(userId: "ann") { from } }`, "2026-05-01 1 2026-05-01"},
		}},
		{"New Year does not cut the streak", "", then(daily("12-30", 4, "ann"),
			step{"", streak, "4 4 2026-12-30 2027-01-04T00:00:00Z"},
			step{"", periods, "1 2027-01-11T00:00:00Z 2 2027-03-01T00:00:00Z"},
			step{"2027-12-30", annReads(`checkedInToday calendar(from: "2027-12-30", to: "2028-01-02") { bits }`), "false 0000"},
			step{"", `{ dailyCount lastYear: dailyCount(date: "2026-12-30") }`, "0 1"},
		)},
		{"nor does a leap day", "", then(daily("2028-02-28", 3, "ann"),
			step{"", annReads(`streak { current } calendar(from: "2028-02-27") { to bits }`), "3 2028-02-29 011"},
		)},
		{"a user who never came reads as empty", "", []step{
			{"05-02", streak, "0 0 null null"},
			{"", annReads("displayName firstCheckInOn lastCheckInAt totalDays points cycleStep"), "null null null 0 0 null"},
			{"", annReads(`calendar(to: "2026-05-03") { days { state } }`), "BEFORE_START OPEN FUTURE"},
			{"", annCalls("eraseUser", "", "erased"), "false"},
		}},
		{"programs keep their users apart", "", []step{
			{"05-01 20:00", mutate("saveProgram", `id: "gym" timeZone: "Asia/Tokyo"`, "program { today }"), "2026-05-02"},
			{"", annCalls("checkIn", `program: "gym"`, "date user { id }"), "2026-05-02 gym:ann"},
			{"", annReads("totalDays"), "0"},
			{"", mutate("deleteProgram", `id: "gym"`, "deleted"), "true"},
			{"", annCalls("checkIn", `program: "gym"`, "status"), "NOT_FOUND"},
			{"", mutate("saveProgram", `id: "gym"`, "program { timeZone }"), "UTC"},
			{"", `{ user(program: "gym", userId: "ann") { totalDays } leaderboard(program: "gym") { size } }`, "0 0"},
		}},
	})
}

func TestTravel(t *testing.T) {
	move := func(zone string) string {
		return annCalls("updateUser", fmt.Sprint("timeZone: ", zone), "user { timeZone today dayEndsAt }")
	}
	const history = `{ calendar(userId: "ann", from: "2026-06-09", to: "2026-06-11") { bits }
		ninth: dailyCount(date: "2026-06-09") tenth: dailyCount(date: "2026-06-10") }`
	tell(t, []story{
		{"flying west neither repeats a day nor rewrites history", `timeZone: "Asia/Tokyo"`, []step{
			{"06-09 23:00", annChecksIn, "CHECKED_IN 2026-06-10 1"},
			{"", history, "010 0 1"},
			{"", move(`"America/Los_Angeles"`), "America/Los_Angeles 2026-06-10 2026-06-11T07:00:00Z"},
			{"", history, "010 0 1"},
			{"06-11 06:59:59", annChecksIn, "ALREADY_CHECKED_IN 2026-06-10 1"},
			{"06-11 07:00", annChecksIn, "CHECKED_IN 2026-06-11 2"},
			{"", move("null"), "Asia/Tokyo 2026-06-11 2026-06-12T07:00:00Z"},
			{"06-12 07:00", annReads("today dayEndsAt"), "2026-06-12 2026-06-12T15:00:00Z"},
			{"", history, "011 0 1"},
		}},
		{"the date line does not force a miss", `timeZone: "Pacific/Pago_Pago" maxFreezes: 1`, []step{
			{"06-01 20:00", annChecksIn, "CHECKED_IN 2026-06-01 1"},
			{"", annCalls("adjustBalance", `freezes: 1 idempotencyKey: "k"`, "status"), "ADJUSTED"},
			{"", move(`"Pacific/Kiritimati"`), "Pacific/Kiritimati 2026-06-01 2026-06-02T11:00:00Z"},
			{"06-02 11:00", annChecksIn, "CHECKED_IN 2026-06-03 2"},
			{"", annReads(`freezes calendar(to: "2026-06-03") { days { state } }`), "1 CHECKED_IN FROZEN CHECKED_IN"},
		}},
		{"a user two dates ahead of the program ranks when it catches up", `timeZone: "Pacific/Pago_Pago"`, []step{
			{"05-30 10:30", move(`"Pacific/Kiritimati"`), "Pacific/Kiritimati 2026-05-31 2026-05-31T10:00:00Z"},
			{"05-31 10:30", annChecksIn, "CHECKED_IN 2026-06-01 1"},
			{"", `{ program { today } leaderboard(by: MONTH_DAYS, date: "2026-06-15") { date size } }`, "2026-05-30 2026-06-01 1"},
			{"06-01 11:00", `{ leaderboard(by: EARLIEST) { entries { nodes { userId score timeOfDay } } } }`, "ann 1800000 00:30:00"},
		}},
		{"a move changes when the streak leaves the board", "", then(daily("06-01", 1, "ann", "bob"),
			step{"", move(`"America/Los_Angeles"`), "America/Los_Angeles 2026-06-01 2026-06-02T07:00:00Z"},
			step{"06-03 06:59:59", streakBoard, "1 1 1 ann"},
			step{"06-03 07:00", streakBoard, "0"},
		)},
	})
}
