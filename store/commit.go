package store

import (
	"context"
	_ "embed"
	"time"

	"daymark/internal/checkin"
)

//go:embed commit.lua
var commitSource string

var commitScript = newScript(commitSource)

// commit is the keys and arguments of commit.lua, which describes them.
type commit struct {
	*reading
	keys []string
	args []any
}

func newCommit(read *reading, user *checkin.User, receipt receipt, outcome checkin.Outcome, rewritesPast bool) (*commit, error) {
	kept, keptFor, err := receipt.content(outcome, user.Now)
	if err != nil {
		return nil, err
	}
	// A refusal leaves only its receipt, whatever was settled on the way to it.
	before, after, events := &read.record.Record, &user.Record, user.Events
	if !user.Changed {
		after, events = before, nil
	}
	var encoded []byte
	if !after.WrittenAt.IsZero() {
		encoded = after.Encode()
	}

	part := read.partition
	c := &commit{read, make([]string, 0, 16), make([]any, 0, 40)}
	c.keys = append(c.keys, part.fenceKey(), part.recordKey(read.userID), part.receiptKey(receipt.name),
		part.nextKey(), part.countsKey(), part.eventsKey())
	c.args = append(c.args, read.program.definition.Revision, read.record.text, encoded, read.receipt, kept,
		int(keptFor/time.Second), read.record.number, read.program.store.chunkBits, idsPerBlock, len(events))
	for _, event := range events {
		stored, err := encodeEvent(event, read.userID, receipt)
		if err != nil {
			return nil, err
		}
		c.args = append(c.args, stored)
	}
	if user.Changed {
		c.index(before, after, read.program.timeline.DayAt(user.Now))
	}
	if user.Changed && rewritesPast {
		c.step("memo", part.memoKey(), newToken())
	}
	return c, nil
}

// step adds a change to a derived key.
func (c *commit) step(kind, key string, args ...any) {
	c.keys, c.args = append(c.keys, key), append(append(c.args, kind), args...)
}

// commit reports false if another write came first.
func (s *Store) commit(ctx context.Context, c *commit) (bool, error) {
	call := commitScript.call(ctx, c.keys, c.args...)
	if err := s.evalConfirmed(ctx, commitScript, call); err != nil {
		return false, err
	}
	if damage, ok := call.Val().(string); ok {
		s.log.ErrorContext(ctx, "a derived key is damaged; run daymark verify --repair", "program", c.program.ID, "error", damage)
	}
	return call.Val() != int64(0), nil
}
