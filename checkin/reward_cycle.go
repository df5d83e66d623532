package checkin

import (
	"cmp"
	"slices"

	"daymark/checkin/days"
)

// placeOf returns the place in the cycle's measure, from 1, of one of the days that
// have just come to count. In a cycle by days, those take the next places in turn.
func (u *User) placeOf(day days.Day, counted days.Set) int {
	if u.Program.CycleBy == MeasureStreak {
		return u.CountIn(u.runTo(day))
	}
	period := u.tallyAt(&u.Attendance, u.Program.CycleBy, day)
	return period.count - counted.Count(days.Range{From: day + 1, To: period.To})
}

// stepAt returns what today's cycle pays a day at a place, with the draw of drawnAt.
func (u *User) stepAt(day days.Day, place, drawnAt int) Reward {
	p := u.Program
	step := p.Cycle[p.cycleIndex(place)]
	if u.MadeUp.Has(day) && !p.makeUpsEarnCards() {
		step.MakeUpCards = 0
	}
	return u.draw(step, ticket{list: "cycle", index: p.cycleIndex(drawnAt), day: day})
}

// makeUpsEarnCards reports whether a make-up's step keeps its cards. In a cycle by days
// it does, since the order of the calls decides which day gets which step. But with a
// card a day, each make-up would buy the next.
func (p *Program) makeUpsEarnCards() bool {
	repeated, cards := p.Cycle, 0
	if p.CycleHolds {
		repeated = p.Cycle[len(p.Cycle)-1:]
	}
	for _, step := range repeated {
		cards += step.MakeUpCards
	}
	return p.CycleBy != MeasureStreak && cards < len(repeated)
}

// moveSteps gives each remembered day whose place in its run has changed the
// difference between today's steps there and where it was paid. So a change of the
// rules pays nothing for the past.
func (u *User) moveSteps(due *payout, before *Attendance, from days.Day) {
	if len(u.Program.Cycle) == 0 || u.Program.CycleBy != MeasureStreak {
		return
	}
	for i, _ := u.Paid.find(from); i < len(u.Paid.Days); i++ {
		paid, day := &u.Paid.Days[i], u.Paid.Days[i].Day
		if paid.By != MeasureStreak || !u.counts(day) {
			continue
		}
		place := u.CountIn(u.runTo(day))
		if before.counts(day) && place == before.CountIn(before.runTo(day)) {
			continue
		}
		was, drawnAt := paid.Reward, cmp.Or(paid.DrawnAt, paid.Place)
		now := sum(was, u.stepAt(day, place, drawnAt), u.stepAt(day, paid.Place, drawnAt).negated()).gains()
		due.add(sum(now, was.negated()), paid.Lot, func(change Reward, lot days.Day) {
			u.remember(day).Reward, u.remember(day).Lot = sum(was, change), lot
		})
		if paid.Place = place; slices.ContainsFunc(u.Program.Cycle, Reward.drawn) {
			paid.DrawnAt = drawnAt
		}
	}
}

// cycleIndex returns the step, from 0, of a place.
func (p *Program) cycleIndex(place int) int {
	if p.CycleHolds {
		return min(place, len(p.Cycle)) - 1
	}
	return (place - 1) % len(p.Cycle)
}

// CycleStep returns today's step in the reward cycle, from 1, if there is a cycle.
func (u *User) CycleStep() *int {
	if len(u.Program.Cycle) == 0 {
		return nil
	}
	other := *u
	other.setState(days.Of(u.Today), StateCheckedIn)
	return new(u.Program.cycleIndex(other.placeOf(u.Today, days.Set{})) + 1)
}
