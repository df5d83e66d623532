// Package commit sends users' writes to Redis. Those that are waiting at the same
// moment go in one script, which costs Redis far less than one script each.
package commit

import (
	"strconv"
	"strings"
	"time"

	"daymark/store/internal/layout"
)

// Write is one user's new record, with all that must change in the same step.
// All of its keys lie in the user's partition.
type Write struct {
	partition layout.Partition
	revision  string
	userID    string
	recordKey string
	was       string
	number    int
	will      []byte
	chunkBits int

	checks []check
	events []any
	scores []score
	sums   sums
	// keys and args hold the steps, as commit.lua describes them.
	keys []string
	args []any
}

// check is a condition on a hash's field.
type check struct{ key, field, relation, value string }

// score is the user's in a sorted set.
type score struct {
	key   string
	value float64
}

// NewWrite returns a write that replaces a record, or deletes it if will is empty. It
// is made only while the record is as it was, and the fence holds the revision. For
// a user with no record, was.Number is the number that they would get now.
func NewWrite(part layout.Partition, revision, userID string, was *layout.StoredRecord, will []byte, chunkBits int) Write {
	const usualScores, usualSums = 8, 3
	w := Write{
		partition: part, revision: revision, userID: userID, recordKey: part.RecordKey(userID), was: was.Text, number: was.Number,
		will: will, chunkBits: chunkBits, scores: make([]score, 0, usualScores), sums: make(sums, 0, usualSums),
	}
	if len(will) > 0 && !w.isNewcomer() {
		w.will = strconv.AppendInt(will, int64(was.Number), 10)
	}
	return w
}

func (w *Write) isNewcomer() bool { return w.was == "" && len(w.will) > 0 }

// endOfNumbers is the end of the numbers that lie in the same block and chunk as the user's.
func (w *Write) endOfNumbers() int {
	endOf := func(size int) int { return (w.number/size + 1) * size }
	return min(endOf(layout.IDsPerBlock), endOf(w.chunkBits))
}

// Partition returns the user's partition.
func (w *Write) Partition() layout.Partition { return w.partition }

// Expect makes the write a conflict unless a hash's field has that value, where ""
// stands for none. It is for what a rule has read beside the record.
func (w *Write) Expect(key, field, value string) {
	w.checks = append(w.checks, check{key, field, "=", value})
}

// Count adds one to a hash's field, or fails the write with ErrLimit if it is at the limit.
func (w *Write) Count(key, field string, limit int) {
	w.checks = append(w.checks, check{key, field, "<", strconv.Itoa(limit)})
	w.Do("HINCRBY", key, field, 1)
}

// Report adds an event to the partition's stream.
func (w *Write) Report(event []byte) { w.events = append(w.events, event) }

// Rank gives the user's id a score in a sorted set.
func (w *Write) Rank(key string, value float64) { w.scores = append(w.scores, score{key, value}) }

// Add adds to a field of the hash that has this name in the user's partition.
func (w *Write) Add(name, field string, by int64) {
	w.sums = w.sums.with(sum{w.partition, name, field, by, false})
}

// AddAnywhere is Add for a hash that is only ever read as the sum of all partitions'.
// A batch then needs one command for all of its users.
func (w *Write) AddAnywhere(name, field string, by int64) {
	w.sums = w.sums.with(sum{w.partition, name, field, by, true})
}

// SetBit sets the user's bit to 0 or 1.
func (w *Write) SetBit(bitmap layout.Bitmap, bit int) {
	chunk := w.number / w.chunkBits
	key := bitmap.Key(w.partition, chunk)
	if chunk > 0 {
		// Redis doubles a string that it grows, so a chunk that will fill is made whole.
		w.step(key, "whole", w.chunkBits-1)
	}
	w.step(key, "bit", w.number%w.chunkBits, bit)
}

// SetID sets the user's entry in the id map, or removes it if the id is empty.
func (w *Write) SetID(id string) {
	key, place := w.partition.IDsKey(w.number/layout.IDsPerBlock), w.number%layout.IDsPerBlock
	if id == "" {
		w.Do("HDEL", key, place)
	} else {
		w.step(key, "cell", place, id)
	}
}

// Do adds any command on one key.
func (w *Write) Do(command, key string, args ...any) {
	w.step(key, "do", command, len(args))
	w.args = append(w.args, args...)
}

func (w *Write) step(key string, args ...any) {
	w.keys, w.args = append(w.keys, key), append(w.args, args...)
}

// FreeAfter leaves a key to upkeep.Expirer. Redis may evict a key with a TTL early.
func (w *Write) FreeAfter(key string, deadline time.Time) {
	w.Do("ZADD", w.partition.DeadlinesKey(), deadline.Unix(), strings.TrimPrefix(key, string(w.partition)))
}
