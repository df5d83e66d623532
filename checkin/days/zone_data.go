package days

import (
	"archive/zip"
	"cmp"
	_ "embed"
	"io/fs"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// zonesArchive is a zoneinfo folder, which .ci/zones writes. Go's own copy is only as
// new as its release, and time.LoadLocation prefers the system's, however old that is.
//
//go:embed zones.zip
var zonesArchive string

// zoneData is one IANA release.
type zoneData struct {
	files   fs.FS
	release string
}

var (
	carriedZones = sync.OnceValue(func() *zoneData {
		files, err := zip.NewReader(strings.NewReader(zonesArchive), int64(len(zonesArchive)))
		if err != nil {
			panic(err)
		}
		return openZones(files)
	})
	newerZones atomic.Pointer[zoneData]
)

var releaseLine = regexp.MustCompile(`^# version (\d{4}[a-z]+)`)

// openZones gives no release to a folder that does not name one.
func openZones(files fs.FS) *zoneData {
	source, _ := fs.ReadFile(files, "tzdata.zi")
	if line := releaseLine.FindSubmatch(source); line != nil {
		return &zoneData{files, string(line[1])}
	}
	return &zoneData{files: files}
}

// OfferZones takes the zones from a zoneinfo folder if its release is newer than the
// one that is carried. Call it before any zone is loaded.
func OfferZones(files fs.FS) {
	if offered := openZones(files); offered.release > carriedZones().release {
		newerZones.Store(offered)
	}
}

// ZoneRelease names the IANA release that is in use, such as 2026a.
func ZoneRelease() string { return cmp.Or(newerZones.Load(), carriedZones()).release }

// readZone falls back on the carried release, since some systems leave out the old names.
func readZone(name string) (*time.Location, error) {
	if newer := newerZones.Load(); newer != nil {
		if zone, err := newer.read(name); err == nil {
			return zone, nil
		}
	}
	return carriedZones().read(name)
}

func (z *zoneData) read(name string) (*time.Location, error) {
	if name == "UTC" {
		return time.UTC, nil
	}
	data, err := fs.ReadFile(z.files, name)
	if err != nil {
		return nil, err
	}
	return time.LoadLocationFromTZData(name, data)
}
