//go:build long

package server_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/livetest"
)

// largestProgram has every list of rewards at its stated maximum.
func largestProgram() apitest.Vars {
	list := func(length int, entry func(i int) any) (entries []any) {
		for i := range length {
			entries = append(entries, entry(i))
		}
		return entries
	}
	reward := func(name string) apitest.Vars {
		return apitest.Vars{"points": 1, "items": list(20, func(i int) any { return apitest.Vars{"name": fmt.Sprint(name, ".", i)} })}
	}
	return apitest.Vars{
		"id":         "default",
		"tags":       list(200, func(i int) any { return fmt.Sprint("t", i) }),
		"cycle":      list(366, func(i int) any { return reward(fmt.Sprint("c", i)) }),
		"milestones": list(100, func(i int) any { return apitest.Vars{"days": 1, "repeats": true, "reward": reward(fmt.Sprint("m", i))} }),
		"gifts":      list(50, func(i int) any { return apitest.Vars{"key": fmt.Sprint(i), "every": "DAY", "reward": reward("g")} }),
		"bonuses": list(100, func(i int) any {
			return apitest.Vars{"key": fmt.Sprint(i), "from": "2026-01-01", "reward": reward(fmt.Sprint("b", i))}
		}),
	}
}

func TestTheLongestListsStopAtTheCostLimitInLittleMemory(t *testing.T) {
	t.Parallel()
	site := livetest.Site{Binary: filepath.Join(t.TempDir(), "daymark")}
	require.NoError(t, livetest.Build(".", site.Binary))
	server := site.Serve(t, "--data", filepath.Join(t.TempDir(), "data"), "--test-clock", now, "--no-auth")
	server.Do(t, `mutation($input: ProgramInput!) { saveProgram(input: $input) { program { id } } }`, apitest.Vars{"input": largestProgram()})

	const items = `{ points items { name quantity } }`
	const rewards = `cycle ` + items + ` milestones { reward ` + items + ` } bonuses { reward ` + items + ` } gifts { reward ` + items + ` }`
	server.Do(t, `{ program { tags `+rewards+` } user(userId: "ann") { upcomingRewards(days: 366) { reward { points } } } }`, nil)
	for _, query := range []string{
		"{" + numbered(150, `a%[1]d: program { cycle `+items+` }`) + "}",
		"{" + numbered(20, `a%[1]d: program { `+rewards+` }`) + "}",
		"{" + numbered(10, `a%[1]d: user(userId: "ann") { upcomingRewards(days: 366) { reward `+items+` } }`) + "}",
	} {
		_, message := server.Refused(t, query, nil)
		assert.Contains(t, message, "cost limit of 250000")
	}

	status, metrics := server.Get(t, "/metrics")
	require.Equal(t, http.StatusOK, status)
	// Go never gives address space back, so this is the most that the process has held.
	most, err := strconv.ParseFloat(strings.Fields(regexp.MustCompile(`(?m)^go_memstats_sys_bytes .*`).FindString(metrics))[1], 64)
	require.NoError(t, err)
	assert.Less(t, most, float64(512<<20))
	t.Log(most / (1 << 20))
}
