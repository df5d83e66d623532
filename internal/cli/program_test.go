package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

func apply(t *testing.T, site apitest.Site, file string, flags ...string) apitest.Output {
	return site.Pipe(t, file, append([]string{"program", "apply", "-"}, flags...)...)
}

func TestAProgramMovesFromStagingToProduction(t *testing.T) {
	t.Parallel()
	staging, production := apitest.Embedded(t), apitest.Embedded(t)
	require.Zero(t, apply(t, staging, `{"id": "gym", "name": "Gym & <pool>", "cycle": [{"points": 1, "pointsUpTo": 9}]}`).Code)
	file := staging.Run(t, "program", "export", "gym").Stdout
	assert.Contains(t, file, "{\n  \"id\": \"gym\",\n  \"name\": \"Gym & <pool>\",\n")
	assert.NotContains(t, file, "ecret")

	assert.Equal(t, `A new program "gym"
name: "gym" -> "Gym & <pool>"
cycle[0]: none -> {"points":1,"pointsUpTo":9}
Program "gym" was not saved, since this is a dry run
`, apply(t, production, file, "--dry-run").Stdout)
	assert.NotZero(t, production.Run(t, "program", "export", "gym").Code)

	assert.Contains(t, apply(t, production, file).Stdout, `Saved program "gym"`)
	assert.Equal(t, file, production.Run(t, "program", "export", "gym").Stdout)
	assert.Equal(t, "Program \"gym\" is equal to the file already\n", apply(t, production, file).Stdout)

	assert.Equal(t, `name: "Gym & <pool>" -> "gym"
cycle[0].points: 1 -> 2
cycle[0].pointsUpTo: 9 -> none
Saved program "gym"
`, apply(t, production, `{"id": "gym", "cycle": [{"points": 2}]}`).Stdout)
}

func TestApplyingAFileDeletesUsersDataOnlyByForce(t *testing.T) {
	t.Parallel()
	site := apitest.Redis(t)
	require.Zero(t, apply(t, site, `{"id": "default", "tags": ["gold"]}`).Code)
	server := site.ServeAt(t, "2026-01-01T00:00:00Z")
	server.Do(t, `mutation { updateUser(input: {userId: "ann", addTags: ["gold"]}) { __typename } }`, nil)

	for _, flags := range [][]string{nil, {"--dry-run"}} {
		output := apply(t, site, `{"id": "default"}`, flags...)
		assert.Equal(t, 1, output.Code)
		assert.Equal(t, "tags: [\"gold\"] -> []\n", output.Stdout)
		assert.Contains(t, output.Stderr, "--force is needed")
		assert.Contains(t, apply(t, site, `{"id": "default", "dayStartHour": 4}`, append(flags, "--force")...).Stderr, "dayStartHour: is fixed")
	}
	assert.Zero(t, apply(t, site, `{"id": "default"}`, "--force", "--note", "No tiers").Code)
	assert.JSONEq(t, `{"program": {"tags": [], "changes": [{"actor": "command-line", "note": "No tiers"}, {"actor": "command-line", "note": null}]}}`,
		server.Do(t, `{ program { tags changes { actor note } } }`, nil))
}
