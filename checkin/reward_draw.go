package checkin

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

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
		mac := hmac.New(sha256.New, []byte(u.Program.DrawSecret))
		mac.Write(fmt.Appendf(nil, "%s %d %d %d %s", t.list, t.index, t.day, t.turn, u.UserID))
		// There are at most 2^30 choices, so the remainder of 64 bits is even to within 2^-34.
		choices := uint64(*reward.PointsUpTo - reward.Points + 1)
		reward.Points += int(binary.BigEndian.Uint64(mac.Sum(nil)) % choices)
	case bestLuck:
		reward.Points = *reward.PointsUpTo
	case worstLuck:
	}
	reward.PointsUpTo = nil
	return reward
}
