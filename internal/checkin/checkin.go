package checkin

import "slices"

// CheckIn counts today, and pays its cycle step and milestones, once.
func (u *User) CheckIn() Outcome {
	u.Settle()
	if u.CheckedInToday() {
		return Outcome{Status: StatusAlreadyCheckedIn, Date: u.Today}
	}
	var due []Reward
	if step := u.CycleStep(); step != nil {
		due = append(due, u.Program.Cycle[*step-1])
	}
	milestones := u.milestonesFor(u.Today)

	u.CheckedIn = u.CheckedIn.Union(DaysOf(u.Today))
	u.LastCheckInAt = u.Now
	u.Arrivals = append(slices.Clip(u.Arrivals), Arrival{u.Today, u.Now.Sub(u.timeline.Start(u.Today))})
	reward := u.pay(append(due, rewardsOf(milestones)...)...)

	u.report(Event{Type: EventCheckedIn, Date: new(u.Today), Reward: reward, Occasion: u.Today.String()})
	u.touch()
	return Outcome{StatusCheckedIn, u.Today, reward, milestones}
}

// CycleStep returns today's step in the reward cycle, from 1, if there is a cycle.
func (u *User) CycleStep() *int {
	if len(u.Program.Cycle) == 0 {
		return nil
	}
	return new(u.CountIn(u.runTo(u.Today-1))%len(u.Program.Cycle) + 1)
}
