package checkin

import (
	"fmt"
	"slices"
	"time"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// Gift can be claimed once per interval.
type Gift struct {
	Key    string   `json:"key"`
	Every  Interval `json:"every"`
	Reward Reward   `json:"reward"`
	Tag    *string  `json:"tag,omitempty"`
}

// Interval is a Unit, or one of the keys of intervalHours.
type Interval string

var intervalHours = map[Interval]int{
	"HOUR_1": 1, "HOUR_2": 2, "HOUR_3": 3, "HOUR_4": 4, "HOUR_6": 6, "HOUR_8": 8, "HOUR_12": 12,
}

func (i Interval) known() bool {
	_, hourly := intervalHours[i]
	return hourly || slices.Contains([]days.Unit{days.UnitDay, days.UnitWeek, days.UnitMonth}, days.Unit(i))
}

// Claim pays a gift, unless it was taken in this interval.
func (u *User) Claim(key string) (Outcome, error) {
	u.Settle()
	index, err := u.Program.giftIndex(key)
	if err != nil {
		return Outcome{}, err
	}
	gift := u.Program.Gifts[index]
	switch {
	case !u.openOn(u.Today):
		return Outcome{Status: StatusClosed}, nil
	case !u.qualifies(gift.Tag):
		return Outcome{Status: StatusNotEligible}, nil
	case u.claimedUntil(key) != nil:
		return Outcome{Status: StatusAlreadyClaimed}, nil
	}
	claim := u.claimFor(gift)
	u.Claims = append(slices.DeleteFunc(slices.Clone(u.Claims), func(old Claim) bool {
		offered := slices.ContainsFunc(u.Program.Gifts, func(g Gift) bool { return g.Key == old.Gift })
		return old.Gift == key || !offered && !old.Until.After(u.Now)
	}), claim)
	reward := u.pay(u.draw(gift.Reward, ticket{list: "gifts", index: index, day: claim.Day, turn: claim.Hours}))

	occasion := fmt.Sprintf("%s %d %s", claim.Day, claim.Hours, key)
	u.report(Event{Type: EventClaimed, Gift: &key, Reward: reward, Occasion: occasion})
	u.touch()
	return Outcome{Status: StatusClaimed, Reward: reward}, nil
}

// NextClaimAt returns when a gift can next be claimed, or nil if it can be now.
func (u *User) NextClaimAt(gift string) (*time.Time, error) {
	if _, err := u.Program.giftIndex(gift); err != nil {
		return nil, err
	}
	return u.claimedUntil(gift), nil
}

func (u *User) claimedUntil(key string) *time.Time {
	for _, claim := range u.Claims {
		if claim.Gift == key && claim.Until.After(u.Now) {
			return &claim.Until
		}
	}
	return nil
}

// claimFor returns the gift's interval that holds now.
func (u *User) claimFor(gift Gift) Claim {
	claim := Claim{Gift: gift.Key, Day: u.Program.Periods(days.Unit(gift.Every)).Period(u.Today).To}
	if step, hourly := intervalHours[gift.Every]; hourly {
		// Hours follow the wall clock even while a change of zone holds today's
		// date, or one interval would last for all of the difference.
		claim.Day, claim.Hours = u.timeline.WithoutChange().DayAt(u.Now), step
		for !u.endOf(claim).After(u.Now) {
			claim.Hours += step
		}
	}
	claim.Until = u.endOf(claim)
	return claim
}

// endOf returns when a claim's interval ends in the user's present zone.
func (u *User) endOf(claim Claim) time.Time {
	if claim.Hours == 0 {
		return u.timeline.End(claim.Day)
	}
	return u.timeline.Wall(claim.Day, claim.Hours)
}

// postponeClaims makes each claimed interval last until it has ended in the new
// zone too. That includes those that have run out, or a user could chase one
// hour westwards and take its gift again in every zone.
func (u *User) postponeClaims() {
	u.Claims = slices.Clone(u.Claims)
	for i, claim := range u.Claims {
		u.Claims[i].Until = days.Later(claim.Until, u.endOf(claim))
	}
}

func (p *Program) giftIndex(key string) (int, error) {
	index := slices.IndexFunc(p.Gifts, func(gift Gift) bool { return gift.Key == key })
	if index < 0 {
		return 0, fault.New(fault.NotFound, "gift: program %q has no gift %.64q", p.ID, key)
	}
	return index, nil
}
