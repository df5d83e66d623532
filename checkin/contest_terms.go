package checkin

import "slices"

// TierMove is the places of a cohort that lead to another tier.
type TierMove struct {
	FromRank, ToRank int
	Up               bool
	// NextTier has today's name, and tier is its place in the league.
	NextTier string
	tier     int
}

// Moves returns the places that go up from a table that ranks size users, and then those that
// go down, where it has any. A cohort that was seated before Size was lowered holds more than
// Size, and still sends only Demote down.
func (c *Contest) Moves(terms Terms, table Table, size int) (moves []TierMove) {
	l := terms.League
	if l == nil {
		return nil
	}
	tier, _ := table.Cohort()
	if l.Promote > 0 && tier+1 < len(l.Tiers) {
		moves = append(moves, TierMove{FromRank: 1, ToRank: l.Promote, Up: true, NextTier: *c.tierName(tier + 1), tier: tier + 1})
	}
	if last := max(l.Size, size); l.Demote > 0 && tier > 0 {
		moves = append(moves, TierMove{FromRank: last - l.Demote + 1, ToRank: last, NextTier: *c.tierName(tier - 1), tier: tier - 1})
	}
	return moves
}

// PrizesAt returns the prizes that a table's users can win. They name no tier, since it may
// have been renamed.
func (t Terms) PrizesAt(table Table) (prizes []ContestPrize) {
	tier, _ := table.Cohort()
	for _, prize := range t.Prizes {
		if prize.Tier == nil || slices.Index(t.League.Tiers, *prize.Tier) == tier {
			prizes = append(prizes, ContestPrize{ToRank: prize.ToRank, Reward: prize.Reward})
		}
	}
	return prizes
}
