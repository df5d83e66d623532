package layout

import (
	"encoding/binary"
	"math"

	"daymark/checkin"
)

// Standing is a user's place in the order of a board: a tie of 4 bytes, which is
// lowest for the best score, and then the user's id. Standings sort bytewise.
type Standing string

// TieWidth is the number of bytes before a Standing's user id.
const TieWidth = 4

// A board's standings lie between these.
const (
	FirstStanding Standing = "\x00\x00\x00\x00"
	LastStanding  Standing = "\x80\x00\x00\x00"
)

// StandingOf returns the standing that a score gives a user.
func StandingOf(by checkin.Ranking, score int, userID string) Standing {
	return standingAt(by, orderOf(by, score), userID)
}

// orderOf turns a score into a number that is lowest for the best, and back again.
func orderOf(by checkin.Ranking, score int) int {
	if by.LowestFirst() {
		return score
	}
	return -score
}

// TieBias is what a tie holds more than the whole part of a score in Redis, so
// that no tie is negative.
func TieBias(by checkin.Ranking) int {
	if by.LowestFirst() {
		return 0
	}
	return math.MaxInt32
}

func standingAt(by checkin.Ranking, order int, userID string) Standing {
	var tie [TieWidth]byte
	binary.BigEndian.PutUint32(tie[:], uint32(order+TieBias(by)))
	return Standing(string(tie[:]) + userID)
}

// UserID returns whose standing it is.
func (s Standing) UserID() string { return string(s[TieWidth:]) }

// Tie sorts before all who share s's score, and after all with a better one.
func (s Standing) Tie() Standing { return s[:TieWidth] }

// Score returns the score that the standing was made from.
func (s Standing) Score(by checkin.Ranking) int {
	return orderOf(by, int(binary.BigEndian.Uint32([]byte(s.Tie())))-TieBias(by))
}
