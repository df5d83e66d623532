package naive

import (
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
)

// count is a measure's count over some days.
type count struct {
	days.Range
	count int
}

func (u *User) countAt(measure checkin.Measure, day days.Day) count {
	always := days.Range{From: days.Min, To: days.Max}
	switch measure {
	case "TOTAL_DAYS":
		return count{always, u.total()}
	case "LONGEST_STREAK":
		return count{always, u.longest()}
	case "MONTH_DAYS", "WEEK_DAYS":
		unit := days.Unit(measure[:len(measure)-len("_DAYS")])
		return count{days.Range{From: u.world.startOf(unit, day), To: u.world.endOf(unit, day)}, u.countIn(unit, day)}
	}
	run := days.Range{From: day + 1, To: day}
	for u.inRun(run.From - 1) {
		run.From--
	}
	for u.inRun(day) && u.inRun(run.To+1) {
		run.To++
	}
	return count{run, u.run(run.From, 1) * min(1, run.Days())}
}

// countsIn returns, oldest first, a measure's counts that have a counted day among those.
func (u *User) countsIn(measure checkin.Measure, dates days.Range) (counts []count) {
	if measure != "STREAK" {
		return []count{u.countAt(measure, dates.From)}
	}
	for day := dates.From; day <= dates.To; day++ {
		if u.counts(day) {
			counts = append(counts, u.countAt(measure, day))
			day = counts[len(counts)-1].To
		}
	}
	return counts
}

func timesHeld(milestone checkin.Milestone, counts ...count) (times int) {
	for _, c := range counts {
		for days := 1; days <= c.count; days++ {
			if days == milestone.Days || milestone.Repeats && days%milestone.Days == 0 {
				times++
			}
		}
	}
	return times
}

// reachMilestones bills each milestone that the calendar holds more often than it did before.
func (u *User) reachMilestones(b *bill, before *User) {
	var changed []days.Day
	for day := range u.days {
		if u.inRun(day) && !before.inRun(day) || u.counts(day) && !before.counts(day) {
			changed = append(changed, day)
		}
	}
	slices.Sort(changed)
	for _, milestone := range u.world.Program.Milestones {
		var whole count
		for _, day := range changed {
			if whole.Contains(day) || !u.carries(milestone.Tag) {
				continue
			}
			whole = u.countAt(milestone.Measure, day)
			for turn := timesHeld(milestone, before.countsIn(milestone.Measure, whole.Range)...) + 1; turn <= timesHeld(milestone, whole); turn++ {
				kept := slices.ContainsFunc(u.milestonesPaid, func(m paidMilestone) bool {
					return m.Measure == milestone.Measure && m.Days == milestone.Days && m.Repeats == milestone.Repeats && m.turn == turn && whole.Contains(m.in)
				})
				if kept {
					continue
				}
				b.milestones = append(b.milestones, milestone)
				if orNil(milestone.Reward) == nil {
					continue
				}
				b.add(goodsOf(&milestone.Reward), u.world.lastDay(), func(paid goods, lot days.Day) {
					u.milestonesPaid = append(u.milestonesPaid, paidMilestone{milestone, turn, day, u.today, lot, paid})
				})
			}
		}
	}
}

// joinMilestones counts the turns of a run's earlier parts before those of its later ones.
func (u *User) joinMilestones(b *bill, before *User) {
	u.review(b, func(m *paidMilestone) bool {
		if m.Measure != "STREAK" || !u.inRun(m.in) {
			return true
		}
		whole, part := u.countAt(m.Measure, m.in), before.countAt(m.Measure, m.in)
		stood := m.turn <= timesHeld(m.Milestone, part)
		m.turn += timesHeld(m.Milestone, before.countsIn(m.Measure, days.Range{From: whole.From, To: part.From - 1})...)
		return !stood || m.turn <= timesHeld(m.Milestone, whole)
	})
}

// splitMilestones finds each payment a place in what an undone day leaves of its count.
func (u *User) splitMilestones(b *bill, before *User, day days.Day) {
	u.review(b, func(m *paidMilestone) bool {
		whole := before.countAt(m.Measure, day)
		if !whole.Contains(m.in) || m.turn > timesHeld(m.Milestone, whole) {
			return true
		}
		parts, turn := u.countsIn(m.Measure, whole.Range), m.turn
		for i, part := range parts {
			m.turn = turn - timesHeld(m.Milestone, parts[:i]...)
			for m.in = part.From; m.Measure == "STREAK" && !u.counts(m.in); {
				m.in++
			}
			if m.turn <= timesHeld(m.Milestone, part) {
				return true
			}
		}
		return false
	})
}

// review bills the payments that no longer stand, if there is a bill.
func (u *User) review(b *bill, stands func(*paidMilestone) bool) {
	milestonesPaid := u.milestonesPaid
	u.milestonesPaid = nil
	for _, m := range milestonesPaid {
		if stands(&m) || b == nil {
			u.milestonesPaid = append(u.milestonesPaid, m)
		} else {
			b.add(goods{}.plus(-1, m.paid), m.lot, nil)
		}
	}
}
