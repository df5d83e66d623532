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
	was       layout.StoredRecord
	will      []byte
	chunkBits int

	checks []check
	events []any
	// keys and args hold the steps, as commit.lua describes them.
	keys []string
	args []any
}

// check is a condition on a hash's field.
type check struct{ key, field, relation, value string }

// NewWrite returns a write that replaces a record, or deletes it if will is empty. It
// is made only while the record is as it was, and the fence holds the revision. For
// a user with no record, was.Number is the number that they would get now.
func NewWrite(part layout.Partition, revision, userID string, was layout.StoredRecord, will []byte, chunkBits int) Write {
	const usualSteps = 14
	w := Write{
		partition: part, revision: revision, userID: userID, recordKey: part.RecordKey(userID), was: was, will: will, chunkBits: chunkBits,
		keys: make([]string, 0, usualSteps), args: make([]any, 0, 3*usualSteps),
	}
	if len(will) > 0 && !w.isNewcomer() {
		w.will = strconv.AppendInt(will, int64(was.Number), 10)
	}
	return w
}

func (w *Write) isNewcomer() bool { return w.was.Text == "" && len(w.will) > 0 }

// endOfNumbers is the end of the numbers that lie in the same block and chunk as the user's.
func (w *Write) endOfNumbers() int {
	endOf := func(size int) int { return (w.was.Number/size + 1) * size }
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
	w.Add(key, field, 1)
}

// Report adds an event to the partition's stream.
func (w *Write) Report(event []byte) { w.events = append(w.events, event) }

// Rank gives the user's id a score in a sorted set.
func (w *Write) Rank(key string, score float64) { w.step(key, "rank", score) }

// Add adds to a hash's field.
func (w *Write) Add(key, field string, by int64) { w.step(key, "add", field, by) }

// SetBit sets the user's bit to 0 or 1.
func (w *Write) SetBit(bitmap layout.Bitmap, bit int) {
	chunk := w.was.Number / w.chunkBits
	key := bitmap.Key(w.partition, chunk)
	if chunk > 0 {
		// Redis doubles a string that it grows, so a chunk that will fill is made whole.
		w.step(key, "whole", w.chunkBits-1)
	}
	w.step(key, "bit", w.was.Number%w.chunkBits, bit)
}

// SetCell sets the user's value in a column, or removes it if the value is empty.
func (w *Write) SetCell(column layout.Column, value string) {
	key, place := w.partition.ColumnKey(column, w.was.Number/layout.IDsPerBlock), w.was.Number%layout.IDsPerBlock
	if value == "" {
		w.Do("HDEL", key, place)
	} else {
		w.step(key, "cell", place, value)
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
