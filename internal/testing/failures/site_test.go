//go:build long

package failures

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"daymark/internal/testing/livetest"
	"daymark/internal/testing/redistest"
)

// binary is the built program. Unlike one inside the test, it can be killed.
var binary string

func TestMain(m *testing.M) {
	if _, err := redistest.Binary(); err != nil {
		m.Run()
		return
	}
	dir, err := os.MkdirTemp("", "daymark-faults")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "daymark")
	if err := livetest.Build(".", binary); err != nil {
		panic(err)
	}
	// These tests mostly wait, so more of them run at once than there are cores. -parallel overrides this.
	if err := flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0))); err != nil {
		panic(err)
	}
	m.Run()
}

// begin starts each test.
func begin(t *testing.T) {
	if binary == "" {
		t.Skip("needs redis-server on PATH")
	}
	t.Parallel()
}

// The clocks stand at noon, unless a test says otherwise.
const (
	today = "2026-03-10"
	noon  = today + "T12:00:00Z"
)

// at returns the program with its data in one Redis.
func at(url string) livetest.Site {
	return bare().With("DAYMARK_REDIS="+url, "DAYMARK_TEST_CLOCK="+noon)
}

// bare returns the program with an empty environment.
func bare() livetest.Site { return livetest.Site{Binary: binary} }

func onCluster(c *redistest.Cluster) livetest.Site {
	return at(c.Masters[0].URL() + "," + c.Replicas[1].URL()).With("DAYMARK_REDIS_MODE=cluster")
}

func onSentinel(s *redistest.Sentinel) livetest.Site {
	return at(s.URL()).With("DAYMARK_REDIS_MODE=sentinel")
}
