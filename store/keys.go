package store

import (
	"crypto/rand"
	"strconv"
	"strings"

	"daymark/internal/checkin"
)

// Every key comes from a function in this file. Three are shared by all programs:

// programsKey is a hash of each program's definition, by id.
func (s *Store) programsKey() string { return s.prefix + ":{programs}" }

// trashKey is a sorted set of dead generations, by when their keys may go.
func (s *Store) trashKey() string { return s.prefix + ":{programs}:trash" }

// markKey is written just before a WAIT, in the Cluster slot of another key.
func (s *Store) markKey(key string) string {
	return s.prefix + ":wait:" + key[strings.Index(key, "{"):strings.Index(key, "}")+1]
}

// generationPrefix starts all other keys.
func (s *Store) generationPrefix(generation string) string {
	return s.prefix + ":" + generation + ":"
}

// newToken returns a random name for a generation, a revision or a memo.
func newToken() string { return strings.ToLower(rand.Text()[:10]) }

// partition is the start of the keys of one part of a program's users:
// prefix:generation:{tag}:. The tag keeps them in one Cluster slot.
type partition string

// fenceKey holds the revision of the rules that a commit must have followed.
func (p partition) fenceKey() string { return string(p) + "fence" }

// recordKey holds a user's record and then their number, in decimal.
func (p partition) recordKey(userID string) string { return string(p) + recordMark + userID }

const recordMark = "u:"

// nextKey holds the number that the next new user gets.
func (p partition) nextKey() string { return string(p) + "next" }

// idsPerBlock is the most fields for which Redis keeps a hash compact by default.
const idsPerBlock = 128

// idsKey is a hash of the user ids of a block of numbers, by place in the block.
func (p partition) idsKey(block int) string { return string(p) + "ids:" + strconv.Itoa(block) }

// dayKey is a bitmap, by number, of who checked in on a day.
func (p partition) dayKey(day checkin.Day, chunk int) string {
	return string(p) + "day:" + dayField(day) + ":" + strconv.Itoa(chunk)
}

// firstKey is a bitmap of who checked in for the first time on a day.
func (p partition) firstKey(day checkin.Day, chunk int) string {
	return string(p) + "first:" + dayField(day) + ":" + strconv.Itoa(chunk)
}

// everyoneKey is a bitmap of who has ever checked in.
func (p partition) everyoneKey(chunk int) string {
	return string(p) + "everyone:" + strconv.Itoa(chunk)
}

// countsKey is a hash of how many checked in, by dayField.
func (p partition) countsKey() string { return string(p) + "counts" }

func dayField(day checkin.Day) string { return strconv.Itoa(int(day)) }

// liveKey is a sorted set of the streaks whose loss is not yet reported.
func (p partition) liveKey() string { return string(p) + "live" }

// boardKey is a leaderboard's sorted set. Current streaks are read from the live set.
func (p partition) boardKey(board checkin.Board) string {
	if board.By == checkin.ByCurrentStreak {
		return p.liveKey()
	}
	return string(p) + "board:" + string(board.By) + ":" + dayField(board.Day)
}

// memoKey holds a token that changes whenever the bitmap of a past day does.
func (p partition) memoKey() string { return string(p) + "memo" }

// scratchKey holds a bitmap for the length of one script.
func (p partition) scratchKey(n int) string { return string(p) + "scratch:" + strconv.Itoa(n) }

// eventsKey is a stream of events.
func (p partition) eventsKey() string { return string(p) + "events" }

// trimmedKey holds the stream id of the last event that is no longer kept.
func (p partition) trimmedKey() string { return string(p) + "trimmed" }

// webhookKey is a hash whose field position is the stream id up to which every
// event has been delivered.
func (p partition) webhookKey() string { return string(p) + "webhook" }

// leaseKey names the server that is delivering the partition's events.
func (p partition) leaseKey() string { return string(p) + "lease" }

// receiptKey shows for a while that a commit was made.
func (p partition) receiptKey(name string) string { return string(p) + "r:" + name }

// globEscaper makes a key's start safe in a SCAN pattern.
var globEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`)
