package apitest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// PublicData returns the path of a data set that is kept beside the repository, or
// skips the test. CI allows that only to a test with CDNOW or Fitbit in its name.
func PublicData(t testing.TB, name string) string {
	t.Helper()
	_, source, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(source), "..", "..", "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is absent", path)
	}
	return path
}
