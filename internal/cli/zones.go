package cli

import (
	"cmp"
	"os"
	"sync"

	"daymark/checkin/days"
)

// chooseZones takes the system's time zones if they are newer than the binary's, and
// returns the IANA release that is then in use.
var chooseZones = sync.OnceValue(func() string {
	days.OfferZones(os.DirFS(cmp.Or(os.Getenv("ZONEINFO"), "/usr/share/zoneinfo")))
	return days.ZoneRelease()
})
