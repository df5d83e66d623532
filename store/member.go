package store

import (
	"encoding/binary"
	"math"
	"time"

	"daymark/internal/checkin"
)

// Every member of a board has the score 0, so Redis sorts them bytewise, and a
// place inside a tie of millions is found as quickly as any other.
//
//	a board's member:    standing
//	a live set's member: group, standing
//	standing:            score (4 bytes, the best lowest), user id
//	group:               expiry (5 bytes, Unix seconds), hidden (1 byte)
const (
	scoreWidth  = 4
	expiryWidth = 5
	groupWidth  = expiryWidth + 1
)

// standing is a user's place in the order of a board. Its first byte is below 0x80.
type standing string

func standingOf(by checkin.Ranking, score int, userID string) standing {
	if by != checkin.ByEarliest {
		score = math.MaxInt32 - score
	}
	var key [scoreWidth]byte
	binary.BigEndian.PutUint32(key[:], uint32(score))
	return standing(string(key[:]) + userID)
}

func (s standing) userID() string { return string(s[scoreWidth:]) }

// tie sorts before all who share s's score, and after all with a better one.
func (s standing) tie() standing { return s[:scoreWidth] }

func (s standing) score(by checkin.Ranking) int {
	score := int(binary.BigEndian.Uint32([]byte(s.tie())))
	if by != checkin.ByEarliest {
		return math.MaxInt32 - score
	}
	return score
}

// expiryPrefix starts the live set's members that expire in an instant's second.
func expiryPrefix(instant time.Time) string {
	var seconds [8]byte
	binary.BigEndian.PutUint64(seconds[:], uint64(max(0, instant.Unix())))
	return string(seconds[8-expiryWidth:])
}

// expiredBy is a bound just above the members that have expired by an instant.
func expiredBy(instant time.Time) string { return expiryPrefix(instant.Add(time.Second)) }

func expiryOf(liveMember string) time.Time {
	return time.Unix(int64(binary.BigEndian.Uint64([]byte("\x00\x00\x00"+liveMember[:expiryWidth]))), 0)
}

// memberOf returns the record's member of a board's sorted set, or "" for none.
func memberOf(board checkin.Board, userID string, r *checkin.Record) string {
	score, ranked := r.Score(board)
	if board.By != checkin.ByCurrentStreak {
		if !ranked || r.Hidden {
			return ""
		}
		return string(standingOf(board.By, score, userID))
	}
	// A half-erased record has no expiry. That puts it at the head of the live
	// set, where the sweeper finds and finishes it.
	if !ranked && !r.Erasing {
		return ""
	}
	hidden := "\x00"
	if r.Hidden {
		hidden = "\x01"
	}
	return expiryPrefix(r.ExpiresAt) + hidden + string(standingOf(board.By, score, userID))
}
