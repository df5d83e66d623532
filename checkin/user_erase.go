package checkin

import (
	"slices"

	"daymark/checkin/days"
)

// Erase drops all that the record holds but its check-ins, and a slice of
// those. Erasing stays set while any are left; after that the record is zero.
func (u *User) Erase() {
	dates := slices.Collect(u.CheckedIn.All())
	if !u.Erasing {
		// What has expired or been paid by now is booked as that, but no longer reported.
		u.Settle()
		u.Events = nil
	}
	u.book(LedgerErasure, "", -u.Points)
	u.Record, u.Changed = Record{}, true
	if len(dates) > sliceDays {
		u.CheckedIn, u.Erasing, u.WrittenAt = days.Of(dates[:len(dates)-sliceDays]...), true, u.Now
		return
	}
	u.Events = append(u.Events, Event{Type: EventUserErased, At: u.Now, Today: u.Today, PointsAfter: new(0)})
}
