package checkin_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/fault"
)

func TestProgramLimits(t *testing.T) {
	times := func(n int, entry string) string { return "[" + strings.Repeat(entry+",", n-1) + entry + "]" }
	text := func(n int) string { return `"` + strings.Repeat("é", n) + `"` }
	gifts := func(n int) string {
		list := make([]checkin.Gift, n)
		for i := range list {
			list[i] = checkin.Gift{Key: strings.Repeat("k", i+1), Every: "DAY"}
		}
		data, err := json.Marshal(list)
		require.NoError(t, err)
		return string(data)
	}
	const milestone = `{"measure":"STREAK","days":1}`

	// Each row puts a value that is allowed, and then one that is not, at the $.
	for _, test := range []struct{ field, settings, allowed, refused string }{
		{"id", `"id":"$"`, "a-1_", "A"},
		{"id", `"id":"$"`, strings.Repeat("a", 40), strings.Repeat("a", 41)},
		{"name", `"name":$`, text(100), text(101)},
		{"name", `"name":"$"`, "a", ""},
		{"name", `"name":"$"`, "a b", `a\nb`},
		{"timeZone", `"timeZone":"$"`, "Asia/Tokyo", "Local"},
		{"dayStartHour", `"dayStartHour":$`, "23", "24"},
		{"dayStartHour", `"dayStartHour":$`, "0", "-1"},
		{"partitions", `"partitions":$`, "1", "0"},
		{"partitions", `"partitions":$`, "256", "257"},
		{"leaderboards[1]", `"leaderboards":["POINTS","$"]`, "EARLIEST", "POINTS"},
		{"leaderboards[0]", `"leaderboards":[$]`, "", `"LATEST"`},
		{"makeUp.windowDays", `"makeUp":{"windowDays":$}`, "3660", "3661"},
		{"makeUp.perMonth", `"makeUp":{"perMonth":$}`, "1000", "1001"},
		{"makeUp.price", `"makeUp":{"price":$}`, "0", "-1"},
		{"maxFreezes", `"maxFreezes":$`, "365", "366"},
		{"freezePrice", `"freezePrice":0,"maxFreezes":$`, "1", "0"},
		{"freezePrice", `"maxFreezes":1,"freezePrice":$`, "1000000000", "1000000001"},
		{"cycle", `"cycle":$`, times(366, "{}"), times(367, "{}")},
		{"cycle[1].points", `"cycle":[{},{"points":$}]`, "1000000000", "1000000001"},
		{"cycle[0].points", `"cycle":[{"points":$}]`, "0", "-1"},
		{"cycle[0].freezes", `"cycle":[{"freezes":1}],"maxFreezes":$`, "1", "0"},
		{"cycle[0].freezes", `"cycle":[{"freezes":$}]`, "0", "-1"},
		{"cycle[0].items", `"cycle":[{"items":$}]`, times(20, `{"name":"a","quantity":1}`), times(21, `{"name":"a","quantity":1}`)},
		{"cycle[0].items[0].name", `"cycle":[{"items":[{"quantity":1,"name":$}]}]`, text(64), text(65)},
		{"cycle[0].items[0].quantity", `"cycle":[{"items":[{"name":"a","quantity":$}]}]`, "1", "0"},
		{"milestones", `"milestones":$`, times(100, milestone), times(101, milestone)},
		{"milestones[0].days", `"milestones":[{"measure":"STREAK","days":$}]`, "1", "0"},
		{"milestones[0].days", `"milestones":[{"measure":"STREAK","days":$}]`, "36600", "36601"},
		{"milestones[0].measure", `"milestones":[{"measure":"$","days":1}]`, "MONTH_DAYS", "YEAR_DAYS"},
		{"milestones[0].reward.points", `"milestones":[{"measure":"STREAK","days":1,"reward":{"points":$}}]`, "0", "-1"},
		{"gifts", `"gifts":$`, gifts(50), gifts(51)},
		{"gifts[1].key", `"gifts":[{"key":"a","every":"DAY"},{"key":"$","every":"WEEK"}]`, "A", "a"},
		{"gifts[0].key", `"gifts":[{"key":"$","every":"DAY"}]`, "a", ""},
		{"gifts[0].every", `"gifts":[{"key":"a","every":"$"}]`, "HOUR_6", "HOUR_5"},
		{"gifts[0].reward.freezes", `"gifts":[{"key":"a","every":"DAY","reward":{"freezes":$}}]`, "0", "1"},
		{"userMay[0]", `"userMay":["$"]`, "CHECK_IN_LATE", "FLY"},
		{"restDays", `"restDays":["MONDAY","TUESDAY","WEDNESDAY","THURSDAY","FRIDAY","SATURDAY"$]`, "", `,"SUNDAY"`},
		{"restDays", `"restDays":["MONDAY"],"restDaysPerWeek":$`, "0", "1"},
		{"restDaysPerWeek", `"restDaysPerWeek":$`, "6", "7"},
		{"dailyGoal", `"dailyGoal":$`, "1", "0"},
		{"lateDays", `"lateDays":$`, "7", "8"},
		{"remindHours", `"remindHours":$`, "1", "0"},
		{"remindHours", `"remindHours":$`, "12", "13"},
		{"closesOn", `"opensOn":"2026-06-02","closesOn":"$"`, "2026-06-02", "2026-06-01"},
		{"cycleBy", `"cycleBy":"$"`, "WEEK_DAYS", "LONGEST_STREAK"},
		{"historyLength", `"historyLength":$`, "1000", "1001"},
		{"tags[0]", `"tags":[$]`, text(64), text(65)},
		{"tags[1]", `"tags":["a","$"]`, "A", "a"},
		{"groupLeaderboards[0]", `"groupLeaderboards":["WEEK_AMOUNT"],"dailyGoal":$`, "1", "null"},
		{"cycle[0].pointsUpTo", `"cycle":[{"points":5,"pointsUpTo":$}]`, "5", "4"},
		{"cycle[0].makeUpCards", `"cycle":[{"makeUpCards":$}]`, "1000", "1001"},
		{"milestones[0].days", `"milestones":[{"measure":"WEEK_DAYS","days":$}]`, "7", "8"},
		{"milestones[0].tag", `"tags":["a"],"milestones":[{"measure":"STREAK","days":1,"tag":"$"}]`, "a", "b"},
		{"gifts[0].tag", `"tags":["a"],"gifts":[{"key":"a","every":"DAY","tag":"$"}]`, "a", ""},
		{"bonuses[0]", `"bonuses":[{"key":"a","reward":{"pointsUpTo":$}}]`, "1", "0"},
		{"bonuses[0]", `"bonuses":[{"key":"a","percent":$}]`, "1", "0"},
		{"bonuses[0].percent", `"bonuses":[{"key":"a","percent":$}]`, "10000", "10001"},
		{"bonuses[1].key", `"bonuses":[{"key":"a","percent":1},{"key":"$","percent":1}]`, "b", "a"},
		{"bonuses[0].to", `"bonuses":[{"key":"a","percent":1,"from":"2026-06-02","to":"$"}]`, "2026-06-02", "2026-06-01"},
		{"bonuses[0].weekdays", `"bonuses":[{"key":"a","percent":1,"weekdays":$}]`, "null", "[]"},
		{"bonuses[0].daysOfMonth[0]", `"bonuses":[{"key":"a","percent":1,"daysOfMonth":[$]}]`, "31", "32"},
		{"bonuses[0].tag", `"tags":["a"],"bonuses":[{"key":"a","percent":1,"tag":"$"}]`, "a", "b"},
	} {
		t.Run(test.field, func(t *testing.T) {
			check := func(value string) error {
				program := checkin.NewProgram("test")
				require.NoError(t, json.Unmarshal([]byte("{"+strings.Replace(test.settings, "$", value, 1)+"}"), &program))
				return program.Check()
			}
			assert.NoError(t, check(test.allowed))
			err := check(test.refused)
			require.Equal(t, fault.BadUserInput, fault.CodeOf(err))
			field, _, _ := strings.Cut(err.Error(), ": ")
			assert.Equal(t, test.field, field)
		})
	}
}
