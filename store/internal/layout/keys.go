// Package layout is what Redis holds: keys, partitions, stored forms, and the
// entries that a record puts in the index. It does no I/O.
package layout

import (
	"crypto/rand"
	"strconv"
	"strings"

	"daymark/checkin/days"
)

// Keys is the prefix of every key. Its methods name the keys that all programs share.
type Keys string

// ProgramsKey is a hash of each program's definition, by id.
func (k Keys) ProgramsKey() string { return string(k) + ":{programs}" }

// TrashKey is a sorted set of dead generations, by when their keys may go.
func (k Keys) TrashKey() string { return string(k) + ":{programs}:trash" }

// ChangesKey is a hash of each program's list of changes, by id.
func (k Keys) ChangesKey() string { return k.ProgramsKey() + ":changes" }

// ActiveKey is a hash of a token for each program, by id, that servers replace
// every few seconds while they write to it.
func (k Keys) ActiveKey() string { return k.ProgramsKey() + ":active" }

// NewsField is the field of ActiveKey whose token is replaced with any other, and with
// each change of the programs. It is no program's id.
const NewsField = "*"

// OriginKey holds a token that tells this data from any other.
func (k Keys) OriginKey() string { return k.ProgramsKey() + ":origin" }

// RestoredKey is a hash whose fields are the origins of the files that were restored here.
func (k Keys) RestoredKey() string { return k.ProgramsKey() + ":restored" }

// LostKey holds the origin of data that has vanished, wholly or in part, until that is mended.
func (k Keys) LostKey() string { return k.ProgramsKey() + ":lost" }

// AcceptedKey is a set of the origins that LostKey has held.
func (k Keys) AcceptedKey() string { return k.ProgramsKey() + ":accepted" }

// FencedKey is a set of the generations that have had a fence in each partition.
func (k Keys) FencedKey() string { return k.ProgramsKey() + ":fenced" }

// DurableKey shows that a server has once found an append-only file or a replica for each master.
func (k Keys) DurableKey() string { return k.ProgramsKey() + ":durable" }

// MarkKey is written just before a WAIT, in the Cluster slot of another key.
func (k Keys) MarkKey(key string) string {
	return string(k) + ":wait:" + key[strings.Index(key, "{"):strings.Index(key, "}")+1]
}

// GenerationPrefix starts all other keys.
func (k Keys) GenerationPrefix(generation string) string {
	return string(k) + ":" + generation + ":"
}

// NewToken returns a random name for a generation, a revision or a memo.
func NewToken() string { return strings.ToLower(rand.Text()[:10]) }

// Partition is the start of the keys of one part of a program's users:
// prefix:generation:{tag}:. The tag keeps them in one Cluster slot.
type Partition string

// FenceKey holds the revision of the rules that a commit must have followed.
func (p Partition) FenceKey() string { return string(p) + "fence" }

// RecordKey holds a user's record and then their number, in decimal.
func (p Partition) RecordKey(userID string) string { return p.UserKey(RecordName, userID) }

// The names of the rows that the store reads and writes in ways of their own.
const (
	RecordName  = "u"
	HistoryName = "h"
)

// RecordMark starts the name of a record's key.
const RecordMark = RecordName + ":"

// NextKey holds the number that the next new user gets.
func (p Partition) NextKey() string { return string(p) + "next" }

// IDsPerBlock is the most fields for which Redis keeps a hash compact by default.
const IDsPerBlock = 128

// IDsKey is a block of the id map: a hash of the users' ids, by their number's place in the block.
func (p Partition) IDsKey(block int) string { return string(p) + idsName + ":" + strconv.Itoa(block) }

const idsName = "ids"

// CountsKey is a hash of how many checked in, by DayField.
func (p Partition) CountsKey() string { return string(p) + "counts" }

// DayField is a day as keys and fields spell it.
func DayField(day days.Day) string { return strconv.Itoa(int(day)) }

// MemoKey holds a token that changes whenever the bitmap of a past day does.
func (p Partition) MemoKey() string { return string(p) + "memo" }

// ScratchKey holds a bitmap for the length of one script.
func (p Partition) ScratchKey(n int) string { return string(p) + "scratch:" + strconv.Itoa(n) }

// EventsKey is a stream of events.
func (p Partition) EventsKey() string { return string(p) + "events" }

// TrimmedKey holds the stream id of the last event that is no longer kept.
func (p Partition) TrimmedKey() string { return string(p) + "trimmed" }

// WebhookKey is a hash whose field position is the stream id up to which every
// event has been delivered.
func (p Partition) WebhookKey() string { return string(p) + "webhook" }

// LeaseKey names the server that is delivering the partition's events.
func (p Partition) LeaseKey() string { return string(p) + "lease" }

// HistoryKey is a list of a user's latest events, newest first.
func (p Partition) HistoryKey(userID string) string { return p.UserKey(HistoryName, userID) }

// HistoryMark starts the name of a history's key.
const HistoryMark = "h:"

// TotalsKey is a hash of the sums that a day's commits have added up.
func (p Partition) TotalsKey(day days.Day) string { return string(p) + TotalsMark + DayField(day) }

// TotalsMark starts the name of the key of a day's totals.
const TotalsMark = "totals:"

// CatchUpKey holds how far catching up has come, as a Progress.
func (p Partition) CatchUpKey() string { return string(p) + "walk" }
