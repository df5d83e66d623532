package checkin

import (
	"slices"
	"time"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// Gift is anything that a user can claim: a free chest, a shop's article or a turn of a wheel.
type Gift struct {
	Key string `json:"key"`
	// Name is empty if it is the key.
	Name         string      `json:"name,omitempty"`
	Every        Interval    `json:"every"`
	Reward       Reward      `json:"reward"`
	Tag          *string     `json:"tag,omitempty"`
	Price        int         `json:"price,omitempty"`
	NeedsCheckIn bool        `json:"needsCheckIn,omitempty"`
	Stock        *int        `json:"stock,omitempty"`
	Prizes       []GiftPrize `json:"prizes,omitempty"`
}

// GiftPrize is one of the things that a claim can draw. A blank has no reward.
type GiftPrize struct {
	Key    string  `json:"key"`
	Weight int     `json:"weight"`
	Reward *Reward `json:"reward,omitempty"`
	Stock  *int    `json:"stock,omitempty"`
}

// Scarce reports whether the gift or any of its prizes has a stock.
func (g Gift) Scarce() bool {
	return g.Stock != nil || slices.ContainsFunc(g.Prizes, func(prize GiftPrize) bool { return prize.Stock != nil })
}

// isWheel reports whether the gift draws a prize, or draws points as often as the user pays.
func (g Gift) isWheel() bool { return len(g.Prizes) > 0 || g.Every == AnyTime && g.Reward.drawn() }

// pays reports whether the gift's own reward, or any prize, is of that kind.
func (g Gift) pays(kind func(Reward) bool) bool {
	return kind(g.Reward) || slices.ContainsFunc(g.Prizes, func(prize GiftPrize) bool { return prize.Reward != nil && kind(*prize.Reward) })
}

// Interval is a Unit, one of the keys of intervalHours, Once or AnyTime.
type Interval string

// The intervals that are no span of time.
const (
	Once    Interval = "ONCE"
	AnyTime Interval = "ANY_TIME"
)

var intervalHours = map[Interval]int{
	"HOUR_1": 1, "HOUR_2": 2, "HOUR_3": 3, "HOUR_4": 4, "HOUR_6": 6, "HOUR_8": 8, "HOUR_12": 12,
}

func (i Interval) known() bool {
	_, hourly := intervalHours[i]
	return hourly || i == Once || i == AnyTime || slices.Contains([]days.Unit{days.UnitDay, days.UnitWeek, days.UnitMonth}, days.Unit(i))
}

// never is the end of 2199, the last instant that the API can name.
var never = (days.Max + 1).Midnight().Add(-time.Millisecond)

// NextClaimAt returns when a gift can next be claimed, or nil if it can be now.
func (u *User) NextClaimAt(gift string) (*time.Time, error) {
	index, err := u.Program.giftIndex(gift)
	if err != nil {
		return nil, err
	}
	return u.claimedUntil(u.Program.Gifts[index]), nil
}

// claimedUntil holds a user to the interval that they claimed in, even if the gift's
// has changed since. Only a claim for ever ends with the rule that made it so.
func (u *User) claimedUntil(gift Gift) *time.Time {
	for _, claim := range u.Claims {
		lifted := gift.Every == AnyTime || claim.forEver() && gift.Every != Once
		if claim.Gift == gift.Key && claim.Until.After(u.Now) && !lifted {
			return &claim.Until
		}
	}
	return nil
}

func (c Claim) forEver() bool { return c.Until.Equal(never) }

// claimFor returns the gift's interval that holds now.
func (u *User) claimFor(gift Gift) Claim {
	if gift.Every == Once {
		return Claim{Gift: gift.Key, Until: never}
	}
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

// noteClaim keeps a claim in the place of the gift's last, and drops those of
// removed gifts that have run out.
func (u *User) noteClaim(claim Claim) {
	u.Claims = append(slices.DeleteFunc(slices.Clone(u.Claims), func(old Claim) bool {
		offered := slices.ContainsFunc(u.Program.Gifts, func(g Gift) bool { return g.Key == old.Gift })
		return old.Gift == claim.Gift || !offered && !old.Until.After(u.Now)
	}), claim)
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

// normalizeGifts drops each name that only repeats its key, which is how a client reads a missing one.
func (p *Program) normalizeGifts() {
	p.Gifts = slices.Clone(p.Gifts)
	for i, gift := range p.Gifts {
		if gift.Name == gift.Key {
			p.Gifts[i].Name = ""
		}
	}
}
