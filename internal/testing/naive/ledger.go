package naive

import (
	"cmp"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
)

// book changes the user's points.
func (u *User) book(kind checkin.LedgerKind, category string, points int) {
	if points == 0 {
		return
	}
	u.movements = append(u.movements, checkin.Movement{Day: u.world.Today(), Kind: kind, Category: category, Points: points})
	u.points += points
	u.datePoints()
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
