package checkin

import (
	"cmp"
	"slices"

	"daymark/checkin/days"
)

// Lot is those of a user's points that share a last day, in the program's zone.
// A payment names its lot by that day, and by zero if its points do not expire.
type Lot struct {
	LastDay days.Day
	Points  int
}

// soonerLot returns the one of two lots that ends first.
func soonerLot(a, b days.Day) days.Day { return min(cmp.Or(a, b), cmp.Or(b, a)) }

func pointsIn(lots []Lot) (points int) {
	for _, lot := range lots {
		points += lot.Points
	}
	return points
}

// addLots returns lots with the points of others added, or taken away for a sign of -1.
func addLots(lots []Lot, sign int, others ...Lot) []Lot {
	lots = slices.Clone(lots)
	for _, other := range others {
		i, found := slices.BinarySearchFunc(lots, other, func(a, b Lot) int { return cmp.Compare(a.LastDay, b.LastDay) })
		if !found {
			lots = slices.Insert(lots, i, Lot{LastDay: other.LastDay})
		}
		lots[i].Points += sign * other.Points
	}
	return without(lots, func(lot Lot) bool { return lot.Points <= 0 })
}

// drain takes up to so many points, soonest first, from the lots that end on that day or later.
func drain(lots []Lot, points int, from days.Day) (rest []Lot, taken int) {
	for _, lot := range lots {
		if lot.LastDay >= from {
			share := min(lot.Points, points-taken)
			lot.Points, taken = lot.Points-share, taken+share
		}
		if lot.Points > 0 {
			rest = append(rest, lot)
		}
	}
	return rest, taken
}

func (c *codec) lot(lot *Lot) {
	c.day(&lot.LastDay)
	c.count(&lot.Points)
	c.damaged = c.damaged || lot.Points == 0
}

// lotsInBounds reports whether the lots are in order, and hold no more than the user does.
func (r *Record) lotsInBounds() bool {
	held := max(0, r.Points)
	for i, lot := range r.Lots {
		if held -= lot.Points; held < 0 || i > 0 && lot.LastDay <= r.Lots[i-1].LastDay {
			return false
		}
	}
	return true
}
