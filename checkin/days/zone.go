package days

import (
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"time"
)

var (
	// A zoneinfo folder also holds files that are no zones, and other forms of each zone.
	zoneName = regexp.MustCompile(`^[A-Z][\w+-]*(/[A-Z][\w+-]*){0,2}$`)
	// A phone that is set to no city reports an offset, such as GMT+08:00.
	zoneOffset = regexp.MustCompile(`^(?:GMT|UTC)?([+-]\d\d?)(?::?(\d\d))?$`)
	zones      sync.Map
)

// LoadZone returns the IANA zone of that name, or of an offset in whole hours.
func LoadZone(name string) (*time.Location, error) {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	if zoneName.MatchString(name) {
		if zone, err := readZone(name); err == nil {
			zones.Store(name, zone)
			return zone, nil
		}
	}
	offset := zoneOffset.FindStringSubmatch(name)
	if offset == nil {
		return nil, fmt.Errorf("%.64q is not an IANA time zone, such as Europe/Paris", name)
	}
	if minutes := offset[2]; minutes != "" && minutes != "00" {
		return nil, fmt.Errorf("%q is not an offset in whole hours; give the IANA time zone, such as Asia/Kolkata for +05:30", name)
	}
	hours, err := strconv.Atoi(offset[1])
	if err != nil || hours < -12 || hours > 14 {
		return nil, fmt.Errorf("%q is not an offset from -12:00 to +14:00; give the IANA time zone, such as Europe/Paris", name)
	}
	// The names of these zones count hours to the west, so the sign is reversed.
	return LoadZone(fmt.Sprintf("Etc/GMT%+d", -hours))
}

// ZoneName returns the name to store for a zone, which for an offset is its
// IANA name. A text that LoadZone refuses comes back as it is.
func ZoneName(name string) string {
	zone, err := LoadZone(name)
	if err != nil {
		return name
	}
	return zone.String()
}
