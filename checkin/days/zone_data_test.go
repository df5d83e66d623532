package days

import (
	"archive/zip"
	"io/fs"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func offsetOf(t *testing.T, name string) time.Duration {
	t.Helper()
	zone, err := readZone(name)
	require.NoError(t, err)
	_, seconds := time.Date(2026, time.December, 29, 12, 0, 0, 0, time.UTC).In(zone).Zone()
	return time.Duration(seconds) * time.Second
}

func TestEveryCarriedZoneLoads(t *testing.T) {
	names := carriedZones().files.(*zip.Reader).File
	assert.Greater(t, len(names), 590)
	for _, file := range names {
		if file.Name != "tzdata.zi" {
			_, err := LoadZone(file.Name)
			assert.NoError(t, err)
		}
	}
	// Vancouver stopped changing its clocks in 2026.
	assert.Equal(t, -7*time.Hour, offsetOf(t, "America/Vancouver"))
}

func TestOfferedZonesAreUsedOnlyIfTheyAreNewer(t *testing.T) {
	t.Cleanup(func() { newerZones.Store(nil) })
	tokyo, err := fs.ReadFile(carriedZones().files, "Asia/Tokyo")
	require.NoError(t, err)
	offer := func(firstLine string) {
		OfferZones(fstest.MapFS{"tzdata.zi": {Data: []byte(firstLine + "\n# more\n")}, "Europe/Paris": {Data: tokyo}})
	}
	carried := ZoneRelease()
	for _, line := range []string{"# version 2025b", "# version " + carried, "# version unknown", ""} {
		offer(line)
		assert.Equal(t, carried, ZoneRelease(), line)
		assert.Equal(t, time.Hour, offsetOf(t, "Europe/Paris"), line)
	}

	offer("# version 2999a")
	assert.Equal(t, "2999a", ZoneRelease())
	assert.Equal(t, 9*time.Hour, offsetOf(t, "Europe/Paris"))
	assert.Equal(t, 330*time.Minute, offsetOf(t, "Asia/Calcutta"), "a name that it lacks is still known")
}
