package naive

import (
	"cmp"
	"slices"

	"daymark/checkin"
)

// result is how a round ended for a player.
type result struct {
	round       *Round
	seat        Seat
	rank, score int
	reward      *checkin.Reward
}

// Close pays the closed rounds of the contests with those keys, in turn.
func (m *Contests) Close(keys ...string) {
	for _, key := range keys {
		c := m.byKey[key]
		for _, round := range c.rounds {
			if round.terms != nil && !round.Paid {
				c.close(round)
				for _, player := range m.Players {
					c.seat(player)
				}
			}
		}
	}
}

func (c *contest) close(round *Round) {
	final := map[Seat][]line{}
	for _, seat := range round.Seats() {
		final[seat] = round.sorted(seat)
	}
	round.final, round.Paid = final, true
	for player := range round.seats {
		if round.total(player) > 0 {
			c.last[player] = nil
		}
	}
	for _, seat := range round.Seats() {
		for i, l := range final[seat] {
			c.place(l.player, &result{round: round, seat: seat, rank: i + 1, score: l.score})
			c.seat(l.player)
		}
	}
}

// Outcome returns what a rank at one of the round's tables wins, and the tier that it leads to.
func (r *Round) Outcome(seat Seat, rank int) (reward *checkin.Reward, tier int) {
	terms := cmp.Or(r.terms, &r.contest.Contest)
	league, tier := terms.League, seat.Tier
	for _, prize := range slices.Backward(terms.Prizes) {
		if rank <= prize.ToRank && (prize.Tier == nil || slices.Index(league.Tiers, *prize.Tier) == tier) {
			reward = &prize.Reward
		}
	}
	switch _, size := r.Table(seat); {
	case league == nil:
	case rank <= league.Promote:
		tier = min(tier+1, len(league.Tiers)-1)
	case max(league.Size, size)-rank+1 <= league.Demote:
		tier = max(tier-1, 0)
	}
	return reward, tier
}

func (c *contest) place(player *Player, r *result) {
	r.reward, c.tiers[player] = r.round.Outcome(r.seat, r.rank)
	c.last[player] = r
	if r.reward != nil {
		player.Won += r.reward.Points
	}
	if r.reward != nil || c.tiers[player] != r.seat.Tier {
		player.Placings = append(player.Placings, *c.placing(player))
	}
}

// seat gives a league's player the next free seat of their first unpaid round.
func (c *contest) seat(player *Player) {
	for _, round := range c.rounds {
		seat, entered := round.seats[player]
		if !entered || round.Paid {
			continue
		}
		if seat == nil {
			tier, size := c.tiers[player], cmp.Or(round.terms, &c.Contest).League.Size
			if cohorts := round.cohorts[tier]; len(cohorts) == 0 || cohorts[len(cohorts)-1] >= size {
				round.cohorts[tier] = append(cohorts, 0)
			}
			number := len(round.cohorts[tier])
			round.cohorts[tier][number-1]++
			round.seats[player] = &Seat{Tier: tier, Cohort: number}
		}
		return
	}
}

func (c *contest) placing(player *Player) *checkin.Placing {
	r := c.last[player]
	if r == nil {
		return nil
	}
	placing := &checkin.Placing{Contest: c.Key, From: r.round.From, Rank: r.rank, Score: r.score, Reward: r.reward}
	if c.Among == "GROUP" {
		placing.Group = &r.seat.Group
	}
	if c.League != nil {
		placing.Tier, placing.NextTier = &c.League.Tiers[r.seat.Tier], &c.League.Tiers[c.tiers[player]]
	}
	return placing
}

// Standing returns a player's tier, which is nil outside a league, and their last placing.
func (m *Contests) Standing(key string, player *Player) (tier *string, last *checkin.Placing) {
	c := m.byKey[key]
	if c.League != nil {
		tier = &c.League.Tiers[c.tiers[player]]
	}
	return tier, c.placing(player)
}
