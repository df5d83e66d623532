package naive

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
)

// purse has a user's expiring points, and those that have expired, by their last day.
type purse struct{ lots, expired map[days.Day]lot }

// lot is points that were credited between two dates.
type lot struct {
	from, to days.Day
	points   int
}

func (p purse) copied() purse { return purse{maps.Clone(p.lots), maps.Clone(p.expired)} }

// book changes the user's points one at a time.
func (u *User) book(kind checkin.LedgerKind, category string, points int) {
	if points == 0 {
		return
	}
	today := u.world.Today()
	u.movements = append(u.movements, checkin.Movement{Day: today, Kind: kind, Category: category, Points: points})
	for range points {
		if u.points++; u.points > 0 {
			u.date(today, today)
		}
	}
	for range -points {
		u.points--
		if held := u.dated(); held > max(0, u.points) {
			takeOne(u.lots, func(lot) bool { return true })
		}
	}
}

func (u *User) dated() (points int) {
	for _, held := range u.lots {
		points += held.points
	}
	return points
}

// date gives one point its last day, if points expire.
func (u *User) date(from, today days.Day) {
	months := u.world.Program.PointsExpireMonths
	if months == nil {
		return
	}
	year, month, _ := midnight(today).Date()
	last := days.Date(year, month+time.Month(*months)+1, 0)
	if held, ok := u.lots[last]; ok {
		from = min(from, held.from)
	}
	u.lots[last] = lot{from, today, u.lots[last].points + 1}
}

// takeOne takes a point from the soonest lot that is wanted, if there is one.
func takeOne(lots map[days.Day]lot, wanted func(lot) bool) bool {
	for _, last := range slices.Sorted(maps.Keys(lots)) {
		if held := lots[last]; wanted(held) {
			held.points--
			lots[last] = held
			maps.DeleteFunc(lots, func(_ days.Day, held lot) bool { return held.points == 0 })
			return true
		}
	}
	return false
}

// unexpired takes a payment's points from their own lot, and counts those that can be taken back.
func (u *User) unexpired(paidOn days.Day, points int) (left int) {
	own := func(held lot) bool { return held.from <= paidOn && paidOn <= held.to }
	for range points {
		if !takeOne(u.expired, own) {
			takeOne(u.lots, own)
			left++
		}
	}
	return left
}

// followExpiry comes after each change of the rules.
func (u *User) followExpiry() {
	if u.world.Program.PointsExpireMonths == nil {
		clear(u.lots)
	}
	today := u.world.Today()
	for range u.points - u.dated() {
		u.date(days.Min, today)
	}
}

// liveUntil moves the world on, and stops as each of the program's months begins.
func (w *World) liveUntil(end time.Time) {
	for w.Now.Before(end) {
		last := w.endOf(days.UnitMonth, w.Today())
		turn := newUser("", w).shows(last+1, 0)
		w.Now = slices.MinFunc([]time.Time{turn, end}, time.Time.Compare)
		for _, u := range w.Users {
			u.liveUntil(w.Now)
			if held, ok := u.lots[last]; ok && w.Now.Equal(turn) {
				u.expired[last] = held
				u.book("EXPIRY", "", -held.points)
				u.report(checkin.Event{
					Type: "BALANCE_ADJUSTED", Reason: new(checkin.ReasonExpiry), Reward: &checkin.Reward{Points: -held.points, Items: []checkin.Item{}},
				})
			}
		}
	}
}

// ExpiringPoints is a lot as the schema shows it.
type ExpiringPoints struct {
	LastDay days.Day
	Points  int
}

func (u *User) expiringPoints() []ExpiringPoints {
	all := []ExpiringPoints{}
	for _, last := range slices.Sorted(maps.Keys(u.lots)) {
		all = append(all, ExpiringPoints{last, u.lots[last].points})
	}
	return all
}

// adjustUnder applies an adjustment unless its reference has been used.
func (u *User) adjustUnder(action Action) Answer {
	reference := cmp.Or(action.Reference, new(""))
	if _, used := u.references[*reference]; used {
		return Answer{Status: "ADJUSTED"}
	}
	change := checkin.Reward{Points: action.Points, Freezes: action.Freezes, MakeUpCards: action.Cards}
	answer := u.change(change, checkin.Event{Reason: new(checkin.ReasonAdjustment), Note: action.Note, Reference: action.Reference, Category: action.Category})
	if answer.Status == "ADJUSTED" && action.Reference != nil {
		u.references[*reference] = action
	}
	return answer
}

// Line is what was credited and debited of one kind and category.
type Line struct {
	Kind              checkin.LedgerKind
	Category          string
	Credited, Debited int
}

// Ledger returns what users held before a date, and the lines from then on in no order.
func (w *World) Ledger(from days.Day) (opening int, lines []Line) {
	for _, user := range w.Users {
		for _, m := range user.movements {
			i := slices.IndexFunc(lines, func(line Line) bool { return line.Kind == m.Kind && line.Category == m.Category })
			switch credited, debited := max(0, m.Points), max(0, -m.Points); {
			case m.Day < from:
				opening += m.Points
			case i < 0:
				lines = append(lines, Line{m.Kind, m.Category, credited, debited})
			default:
				lines[i].Credited, lines[i].Debited = lines[i].Credited+credited, lines[i].Debited+debited
			}
		}
	}
	return opening, lines
}
