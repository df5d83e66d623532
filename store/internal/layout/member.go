package layout

import (
	_ "embed"
	"encoding/binary"
	"math"
	"time"

	"daymark/checkin"
)

// A member of a sorted set is the user's id, so one ZADD moves them. Its score is
// a whole number and a fraction:
//
//	Ranks:     the board's score, negated if the highest leads
//	Expiries:  band × BandSize + (BandSize − 1 − the streak's length)
//	           band: the expiry in Unix minutes × 2, plus 1 for a hidden user
//	Reminders: Unix seconds
//	Lots:      the last day of the soonest lot
//	fraction:  the first bytes of the id, as many as the float has room for
//
// Redis sorts equal scores by member, so the fraction changes no order. But ties
// are huge here, since everyone starts on day 1, and with the fraction Redis finds
// a place inside one by score, without reading each member that it passes.
//
// The Roster is the exception. Its members are a group, a zero byte and the id,
// all with the score 0.

// Member is a user's entry in a sorted set.
type Member struct {
	// Score comes first, since it is what two members of one user mostly differ in.
	Score float64
	Set   Set
	Text  string
}

// BandSize is how far a band of Expiries reaches. The streaks in one end at the
// same instant, and are in the order of their board.
const BandSize = 1 << 16

// PlaceSource is Lua that finds a place in such a set, for scripts to start with.
//
//go:embed place.lua
var PlaceSource string

const endOfGroup = "\x00"

// Fraction is below 0.96 for an id in UTF-8, so rounding never makes it a whole 1.
func Fraction(userID string) float64 {
	var start [8]byte
	copy(start[:], userID)
	return float64(binary.BigEndian.Uint64(start[:])) / (1 << 64)
}

// StandingFrom returns the standing of a member of Ranks.
func StandingFrom(by checkin.Ranking, userID string, score float64) Standing {
	return standingAt(by, int(math.Floor(score)), userID)
}

// LiveFrom returns the lowest score in Expiries of a streak that outlasts an instant.
// Every zone's days end on a whole minute.
func LiveFrom(instant time.Time) int64 { return (minuteOf(instant) + 1) * 2 * BandSize }

// NextBand returns the lowest score in Expiries of the band after a score's.
func NextBand(score float64) float64 { return (math.Floor(score/BandSize) + 1) * BandSize }

// LengthAt returns the length of the streak with a score in Expiries.
func LengthAt(score float64) int { return BandSize - 1 - int(int64(score)%BandSize) }

func minuteOf(instant time.Time) int64 { return max(0, instant.Unix()/60) }

// RosterOf returns the bounds between which a group's members of the Roster lie.
func RosterOf(group string) (from, to string) { return group + endOfGroup, group + "\x01" }

// membersOf lists a record's members.
func membersOf(userID string, r *checkin.Record, kept KeptBoards) []Member {
	members, fraction := make([]Member, 0, 1+min(len(kept), 8)), Fraction(userID)
	add := func(set Set, whole int64) {
		members = append(members, Member{Score: float64(whole) + fraction, Set: set, Text: userID})
	}

	expiry, expires := expiryOf(r)
	if expires {
		add(Set{Kind: Expiries}, expiry)
	}
	if !r.RemindAt.IsZero() {
		add(Set{Kind: Reminders}, r.RemindAt.Unix())
	}
	if len(r.Lots) > 0 {
		add(Set{Kind: Lots}, int64(r.Lots[0].LastDay))
	}
	if r.Group != "" {
		members = append(members, Member{Set: Set{Kind: Roster}, Text: r.Group + endOfGroup + userID})
	}
	for _, board := range kept {
		if board.Contest != 0 {
			members = contestMembers(members, userID, r, board)
			continue
		}
		if r.OffBoards() || board.ForGroups && r.GroupOn(board.Board) == "" {
			continue
		}
		score, ranked := r.Score(board.Board)
		if !ranked {
			continue
		}
		set := Set{Kind: Ranks, Board: board.Board}
		if board.ForGroups {
			set.Group = r.GroupOn(board.Board)
		}
		add(set, int64(orderOf(board.By, score)))
		if board.ForGroups && board.By.Lapses() {
			add(Set{Kind: Expiries, Group: r.Group}, expiry)
		}
	}
	return members
}

// expiryOf returns the whole part of a record's score in Expiries, if it has one.
// A half-erased record has no expiry. That puts it at the head of the set, where
// the sweeper finds and finishes it.
func expiryOf(r *checkin.Record) (whole int64, expires bool) {
	length, ranked := r.Score(checkin.Board{By: checkin.ByCurrentStreak})
	band := minuteOf(r.ExpiresAt.Add(time.Minute-1)) * 2
	if r.OffBoards() || r.Erasing {
		band++
	}
	return band*BandSize + int64(max(0, BandSize-1-length)), ranked || r.Erasing
}
