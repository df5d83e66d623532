package checkin

import (
	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// MaxPreviewDays is the most days that a preview covers.
const MaxPreviewDays = 366

// DayReward is what checking in on a date would pay, or nil if nothing. For a
// draw, Points is the least and PointsUpTo the most.
type DayReward struct {
	Date   days.Day
	Reward *Reward
}

// PreviewRewards returns what a new user with those tags would be paid for
// checking in every day. The program must have passed Check, but need not be saved.
func (p *Program) PreviewRewards(from days.Day, days int, tags []string) ([]DayReward, error) {
	draft := *p
	draft.numberTags()
	ids, err := draft.idsOf("tags", tags)
	if err != nil {
		return nil, err
	}
	// A date that the zone skipped starts when the next one does, so from is passed on.
	u, err := NewUser("", Record{TagIDs: ids}, &draft, draft.Timeline().Start(from))
	if err != nil {
		return nil, err
	}
	return u.preview(from, days)
}

// UpcomingRewards returns what checking in on each of the next days would pay a
// settled user, from the first that is not checked in.
func (u *User) UpcomingRewards(days int) ([]DayReward, error) {
	if u.CheckedInToday() {
		return u.preview(u.Today+1, days)
	}
	return u.preview(u.Today, days)
}

// preview plays the days twice, on copies of the user with the worst and the best luck.
func (u *User) preview(from days.Day, dayCount int) ([]DayReward, error) {
	if err := fault.Between("days", dayCount, 1, MaxPreviewDays); err != nil {
		return nil, err
	}
	unlucky, lucky := u.imagine(), u.imagine()
	unlucky.luck, lucky.luck = worstLuck, bestLuck

	rewards := make([]DayReward, dayCount)
	for i := range rewards {
		day := from + days.Day(i)
		reward, most := unlucky.rehearse(day), lucky.rehearse(day)
		if most.Points > reward.Points {
			reward.PointsUpTo = &most.Points
		}
		rewards[i] = DayReward{day, reward.orNil()}
	}
	return rewards, nil
}

// rehearse moves a copy of a user on to day, and returns what a check-in pays then.
func (u *User) rehearse(day days.Day) Reward {
	u.Today = day
	u.closeDays()
	if u.openOn(day) && !u.timeline.Skips(day) {
		// Settling only asks whether there is an expiry, so any instant will do.
		u.ExpiresAt = u.Now
		paid := u.payOut(u.count(u.snapshot(), days.Of(day), StateCheckedIn))
		// No later day of a preview looks back at a step, so they need not pile up.
		u.Paid.Days = nil
		if paid != nil {
			return *paid
		}
	}
	return Reward{Items: []Item{}}
}
