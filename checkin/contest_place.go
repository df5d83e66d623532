package checkin

import (
	"fmt"
	"slices"

	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// Place is a user's line in a final table.
type Place struct {
	Contest     ContestID
	Period      Period
	Table       Table
	Rank, Score int
	// Size is how many users the table ranks.
	Size int
}

// Placing is how a period ended for a user.
type Placing struct {
	Contest  string   `json:"contest"`
	From     days.Day `json:"from"`
	Rank     int      `json:"rank"`
	Score    int      `json:"score"`
	Group    *string  `json:"group"`
	Tier     *string  `json:"tier"`
	NextTier *string  `json:"nextTier"`
	Reward   *Reward  `json:"reward"`
}

// Place pays a user for their place and moves them to their next tier, unless that has
// been done. It is false if the place is not this record's, since its user was erased.
func (u *User) Place(place Place) bool {
	race, ok := u.Program.RaceByID(place.Contest)
	if !ok {
		return true
	}
	c := u.contestant(race)
	entry, entered := c.Entry(place.Period.Key)
	if !entered || entry.Placed {
		_, tookPart := c.TableIn(place.Period.Key)
		return tookPart
	}
	u.Settle()

	terms, tier := race.TermsOf(place.Period.Key), 0
	if terms.League != nil {
		tier, _ = place.Table.Cohort()
	}
	c.Tier, c.Last = tier, lastPlacing{From: place.Period.From, Table: place.Table, Rank: place.Rank, Score: place.Score}
	for _, move := range race.Moves(terms, place.Table, place.Size) {
		if move.FromRank <= place.Rank && place.Rank <= move.ToRank {
			c.Tier = move.tier
		}
	}
	for _, prize := range terms.PrizesAt(place.Table) {
		if place.Rank <= prize.ToRank {
			c.Last.Reward = u.pay(u.draw(prize.Reward, ticket{list: "contests", index: int(race.ID), day: place.Period.Key}))
			break
		}
	}
	entry.Placed, entry.Parts = true, nil
	u.setContestant(c.with(entry))

	if c.Last.Reward != nil || c.Tier != tier {
		u.report(Event{Type: EventPlaced, Reward: c.Last.Reward, Placing: race.placing(c), Occasion: fmt.Sprint(race.ID, ":", place.Period.Key)})
	}
	u.touch()
	return true
}

func (r Race) placing(c Contestant) *Placing {
	if c.Last.Rank == 0 {
		return nil
	}
	group, tier := r.Describe(c.Last.Table)
	return &Placing{
		Contest: r.Key, From: c.Last.From, Rank: c.Last.Rank, Score: c.Last.Score,
		Group: group, Tier: tier, NextTier: r.tierName(c.Tier), Reward: c.Last.Reward,
	}
}

// Tier returns the user's tier in a league, and nil in any other contest.
func (u *User) Tier(contest string) (*string, error) {
	race, err := u.Program.Race(contest)
	if err != nil {
		return nil, err
	}
	return race.tierName(u.contestant(race).Tier), nil
}

// LastPlacing returns how the user's last closed period ended, if they were placed in it.
func (u *User) LastPlacing(contest string) (*Placing, error) {
	race, err := u.Program.Race(contest)
	if err != nil {
		return nil, err
	}
	return race.placing(u.contestant(race)), nil
}

// TableChoice is what a caller may say to pick a table, other than by a user.
type TableChoice struct {
	Group, Tier *string
	Cohort      *int
}

// Choose returns the table that a caller names. It is false if they name none.
func (c *Contest) Choose(choice TableChoice) (table Table, chosen bool, err error) {
	switch {
	case choice.Group != nil && c.Among != AmongGroup:
		return "", false, fault.Invalid("group", "contest %q is not among groups", c.Key)
	case (choice.Tier == nil) != (choice.Cohort == nil):
		return "", false, fault.Invalid("cohort", "goes together with tier")
	case choice.Tier != nil:
		tier, err := c.TierNumber(*choice.Tier)
		if err != nil {
			return "", false, err
		}
		return Cohort(tier, *choice.Cohort), true, fault.Between("cohort", *choice.Cohort, 1, MaxBalance)
	case choice.Group != nil:
		return Table(*choice.Group), true, checkName("group", *choice.Group)
	default:
		return "", c.Among == AmongEveryone, nil
	}
}

// TierNumber returns the place, from 0, of a tier that a caller names.
func (c *Contest) TierNumber(name string) (int, error) {
	if c.League == nil || !slices.Contains(c.League.Tiers, name) {
		return 0, fault.Invalid("tier", "%.64q is not a tier of contest %q", name, c.Key)
	}
	return slices.Index(c.League.Tiers, name), nil
}
