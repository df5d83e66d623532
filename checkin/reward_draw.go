package checkin

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"time"

	"daymark/checkin/days"
)

// ticket names one of a user's draws: the reward's place in the rules, and the
// day or interval that it is paid for.
type ticket struct {
	list  string
	index int
	day   days.Day
	// turn tells apart one day's draws of a reward: a gift's hours, or a milestone's multiples.
	turn int
	// began is set for a gift, if the record has it.
	began time.Time
}

// forPrize returns the ticket for one of the two draws that concern a prize. It goes by
// keys, so that putting gifts or prizes in another order draws nothing again.
func (t ticket) forPrize(draw string, gift Gift, prize GiftPrize) ticket {
	t.list, t.index = fmt.Sprintf("%s %q %q", draw, gift.Key, prize.Key), 0
	return t
}

// luck says how draws come out. Only a preview sets it.
type luck int

const (
	realLuck luck = iota
	worstLuck
	bestLuck
)

// draw settles a reward's points. The same ticket always gives the same points,
// so no retry, undo or restore draws again, and the secret keeps a user from
// working them out.
func (u *User) draw(reward Reward, t ticket) Reward {
	if !reward.drawn() {
		return reward
	}
	switch u.luck {
	case realLuck:
		// There are at most 2^30 choices, so the remainder of 64 bits is even to within 2^-34.
		choices := uint64(*reward.PointsUpTo - reward.Points + 1)
		reward.Points += int(u.roll(t) % choices)
	case bestLuck:
		reward.Points = *reward.PointsUpTo
	case worstLuck:
	}
	reward.PointsUpTo = nil
	return reward
}

// roll returns a ticket's 64 random bits.
func (u *User) roll(t ticket) uint64 {
	mac := hmac.New(sha256.New, []byte(u.Program.DrawSecret))
	if !t.began.IsZero() {
		mac.Write(fmt.Appendf(nil, "%d ", t.began.UnixMilli()))
	}
	mac.Write(fmt.Appendf(nil, "%s %d %d %d %s", t.list, t.index, t.day, t.turn, u.UserID))
	return binary.BigEndian.Uint64(mac.Sum(nil))
}

// drawPrizes lets the prizes race. Each takes a random time that is exponential, at a
// rate of its weight. So among any that are left, each is first as often as its weight says.
func (u *User) drawPrizes(gift Gift, claim ticket) []GiftPrize {
	times := map[string]float64{}
	for _, prize := range gift.Prizes {
		uniform := (float64(u.roll(claim.forPrize("place", gift, prize))) + 1) / (1 << 64)
		times[prize.Key] = -math.Log(uniform) / float64(prize.Weight)
	}
	return slices.SortedFunc(slices.Values(gift.Prizes), func(a, b GiftPrize) int { return cmp.Compare(times[a.Key], times[b.Key]) })
}
