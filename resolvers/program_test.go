package resolvers_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

func saveIf(conditions, input string) string {
	return fmt.Sprintf(`mutation { saveProgram(input: {%s} %s) { program { revision } } }`, input, conditions)
}

func TestTwoAdminsCannotOverwriteEachOther(t *testing.T) {
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		server := site.ServeAt(t, utc("05-01"))
		save := func(conditions, input string) string {
			var saved struct {
				SaveProgram struct{ Program struct{ Revision string } }
			}
			server.Into(t, &saved, saveIf(conditions, input), nil)
			return fmt.Sprintf("ifRevision: %q", saved.SaveProgram.Program.Revision)
		}
		opened := save("ifNew: true", `id: "gym" maxFreezes: 1`)
		latest := save(opened+` note: "More freezes"`, `id: "gym" maxFreezes: 2 name: "Gym"`)
		follow(
			t, server.Client,
			step{"", saveIf(opened, `id: "gym" maxFreezes: 3`), "CONFLICT"},
			step{"", saveIf("ifNew: true", `id: "gym"`), "CONFLICT"},
			step{"", saveIf(latest+" ifNew: true", `id: "gym"`), "BAD_USER_INPUT"},
			step{
				"", `{ program(id: "gym") { maxFreezes changes { date fields note } } }`,
				"2 2026-05-01 name maxFreezes More freezes 2026-05-01 maxFreezes null",
			},
			step{"", mutate("deleteProgram", `id: "gym"`, "deleted"), "true"},
			step{"", saveIf(latest, `id: "gym"`), "CONFLICT"},
			step{"", mutate("excuseEveryone", `program: "gym" from: "2026-05-01" to: "2026-05-01"`, "program { id }"), "NOT_FOUND"},
			step{"", mutate("saveProgram", `id: "gym" dayStartHour: 4`, "program { changes { fields } }"), "dayStartHour"},
			step{"", mutate("saveProgram", `id: "gym" partitions: 2`, "program { changes { fields } }"), "partitions dayStartHour"},
			step{"", mutate("saveProgram", `id: "plain"`, "program { changes { date } }"), "2026-05-01"},
			step{"", mutate("saveProgram", `id: "plain"`, "program { changes { date } }"), "2026-05-01"},
		)
	})
}

func TestOnlyTheLast200ChangesAreKept(t *testing.T) {
	server := apitest.Redis(t).ServeAt(t, utc("05-01"))
	for i := range 202 {
		server.Do(t, saveIf(fmt.Sprintf(`note: "%d"`, i), `id: "default" partitions: 1`), nil)
	}
	var read struct {
		Program struct{ Changes []struct{ Note string } }
	}
	server.Into(t, &read, "{ program { changes { note } } }", nil)
	require.Len(t, read.Program.Changes, 200)
	assert.Equal(t, "201", read.Program.Changes[0].Note)
	assert.Equal(t, "2", read.Program.Changes[199].Note)
}

func TestASaveLeavesWhatItDoesNotName(t *testing.T) {
	const read = "program { makeUp { windowDays perMonth price } dailyGoal closesOn restDays }"
	tell(t, []story{{"and null clears", `makeUp: {windowDays: 3, perMonth: 2, price: 20} dailyGoal: 5 closesOn: "2026-06-01" restDays: [SUNDAY]`, []step{
		{"05-01", mutate("saveProgram", `id: "default" makeUp: {windowDays: 5, perMonth: 1}`, read), "5 1 20 5 2026-06-01 SUNDAY"},
		{"", mutate("saveProgram", `id: "default" makeUp: {price: 0} dailyGoal: null closesOn: null restDays: null`, read), "5 1 0 null null SUNDAY"},
	}}})
}

func TestAPreviewPaysByTheDraftAndStoresNothing(t *testing.T) {
	tell(t, []story{{"with a tag that the draft adds", `cycle: [{points: 1}, {points: 2}]`, []step{
		{"05-01", `{ previewRewards(input: {id: "default" tags: ["vip"] bonuses: [{key: "vip" tag: "vip" percent: 100}]} days: 3 tags: ["vip"]) {
			date reward { points } } }`, "2026-05-01 2 2026-05-02 4 2026-05-03 2"},
		{"", `{ previewRewards(input: {id: "new" opensOn: "2026-07-01"} days: 1) { date reward { points } } }`, "2026-07-01 null"},
		{"", `{ previewRewards(input: {id: "default"} tags: ["vip"]) { date } }`, "BAD_USER_INPUT"},
		{"", "{ programs { id tags } }", "default"},
	}}})
}

// forceSave changes settings of the default program, even if that deletes users' data.
func forceSave(settings string) string {
	return `mutation { saveProgram(input: {id: "default" ` + settings + `}, force: true) { program { id } } }`
}
