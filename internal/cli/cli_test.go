package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"daymark/internal/testing/apitest"
)

func TestAnEmptyVariableIsAnUnsetOne(t *testing.T) {
	for _, name := range []string{"TEST_CLOCK", "REDIS", "REDIS_MODE", "WAIT_REPLICAS", "USER_RATE", "EVENT_RETENTION"} {
		t.Setenv("DAYMARK_"+name, "")
	}
	server := apitest.Start(t, append([]string{"serve", "--no-auth"}, apitest.Embedded(t).Flags...)...)
	assert.JSONEq(t, `{"dailyCount": 0}`, server.Do(t, `{ dailyCount }`, nil))
}

func TestACommandForAFileNeverReachesTheEnvironmentsRedis(t *testing.T) {
	t.Setenv("DAYMARK_REDIS", "unix://"+t.TempDir()+"/redis.sock")
	output := apitest.Embedded(t).Pipe(t, "user_id,date\nann,2020-01-01\n", "import", "-")
	assert.Equal(t, 2, output.Code)
	assert.Contains(t, output.Stderr, "DAYMARK_REDIS is set")
}

func TestStorageFlagsMayComeBeforeTheCommand(t *testing.T) {
	site := apitest.Embedded(t)
	mustImport(t, site, "user_id,date\nann,2020-01-01\n", "import", "-")
	assert.Contains(t, apitest.Site{}.Run(t, append(site.Flags, "export")...).Stdout, "ann,2020-01-01")
}

func TestTheDemoRefusesToBeGivenStorage(t *testing.T) {
	output := apitest.Embedded(t).Run(t, "demo")
	assert.Equal(t, 2, output.Code)
	assert.Contains(t, output.Stderr, "takes no --data")
}

func TestADryRunWorksBesideTheServerThatHoldsTheFile(t *testing.T) {
	site := apitest.Embedded(t)
	site.ServeAt(t, movingDay)
	assert.Contains(t, mustImport(t, site, "user_id,date\nann,2020-01-01\n", "import", "-", "--dry-run").Stdout, "Days added  1")
}
