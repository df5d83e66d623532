package naive

import (
	"maps"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// noLastDay is the lot of points that do not expire.
const noLastDay = days.Max + 1

// purse has the last day of each single point that the user holds while points
// expire, and of each that has ever expired. A lot is known by that day.
type purse struct{ held, expired []days.Day }

func (p purse) copied() purse { return purse{slices.Clone(p.held), slices.Clone(p.expired)} }

// lastDay returns the lot of a point that is credited now.
func (w *World) lastDay() days.Day {
	if w.Program.PointsExpireMonths == nil {
		return noLastDay
	}
	last := w.endOf(days.UnitMonth, w.Today())
	for range *w.Program.PointsExpireMonths {
		last = w.endOf(days.UnitMonth, last+1)
	}
	return last
}

// datePoints follows a change of the balance: new points get today's last day, and
// the soonest are the ones that have gone.
func (u *User) datePoints() {
	for last := u.world.lastDay(); last != noLastDay && len(u.held) < u.points; {
		u.held = append(u.held, last)
	}
	slices.Sort(u.held)
	u.held = u.held[max(0, len(u.held)-max(0, u.points)):]
}

// takePoint removes the soonest point of that lot or a later one, if there is any.
func takePoint(points *[]days.Day, lot days.Day) bool {
	slices.Sort(*points)
	i := slices.IndexFunc(*points, func(last days.Day) bool { return last >= lot })
	if i >= 0 {
		*points = slices.Delete(*points, i, i+1)
	}
	return i >= 0
}

// unexpired finds each point of a payment, and counts those that can be taken back.
func (u *User) unexpired(lot days.Day, points int) (left int) {
	for range points {
		if !takePoint(&u.expired, lot) {
			takePoint(&u.held, lot)
			left++
		}
	}
	return left
}

// less returns the points that are in p and no longer in after.
func (p purse) less(after purse) purse {
	gone := p.copied()
	for _, last := range after.held {
		takePoint(&gone.held, last)
	}
	for _, last := range after.expired {
		takePoint(&gone.expired, last)
	}
	return gone
}

// putBack returns points to their lots, unless their last day has passed since they were taken.
func (u *User) putBack(taken purse) {
	u.expired = append(u.expired, taken.expired...)
	u.earned += len(taken.expired)
	today := u.world.Today()
	for _, last := range taken.held {
		if last >= today {
			u.held = append(u.held, last)
		}
	}
}

// switchExpiry comes after expiry is turned on or off. All that has not expired is then as if credited now.
func (u *User) switchExpiry() {
	u.held = nil
	u.datePoints()
	today, last := u.world.Today(), u.world.lastDay()
	move := func(lot days.Day) days.Day {
		if lot < today {
			return lot
		}
		return last
	}
	if u.memory = u.inLots(move); u.lastUndo != nil {
		u.lastUndo.memory, u.lastUndo.from.held = u.lastUndo.inLots(move), nil
	}
}

// inLots returns the payments, each in the lot that move gives for its own.
func (m memory) inLots(move func(days.Day) days.Day) memory {
	m = m.clone()
	for day, p := range m.payments {
		p.lot, p.bonusLot = move(p.lot), move(p.bonusLot)
		m.payments[day] = p
	}
	for i, paid := range m.milestonesPaid {
		m.milestonesPaid[i].lot = move(paid.lot)
	}
	return m
}

// nextMonth returns when the program's next month begins.
func (w *World) nextMonth() time.Time {
	return newUser("", w).shows(w.endOf(days.UnitMonth, w.Today())+1, 0)
}

// liveUntil moves the world on, and stops as each of the program's months begins.
func (w *World) liveUntil(end time.Time) {
	for w.Now.Before(end) {
		w.Now = slices.MinFunc([]time.Time{w.nextMonth(), end}, time.Time.Compare)
		for _, u := range w.Users {
			u.liveUntil(w.Now)
			u.expire()
		}
	}
}

func (u *User) expire() {
	lost, today := 0, u.world.Today()
	for _, last := range u.held {
		if last < today {
			u.expired = append(u.expired, last)
			lost++
		}
	}
	if lost > 0 {
		u.book("EXPIRY", "", -lost)
		u.report(checkin.Event{Type: "BALANCE_ADJUSTED", Reason: new(checkin.ReasonExpiry), Reward: goods{pointsKey: -lost}.reward()})
	}
}

func (u *User) expiringPoints() []checkin.Lot {
	points, lots := map[days.Day]int{}, []checkin.Lot{}
	for _, last := range u.held {
		points[last]++
	}
	for _, last := range slices.Sorted(maps.Keys(points)) {
		lots = append(lots, checkin.Lot{LastDay: last, Points: points[last]})
	}
	return lots
}
