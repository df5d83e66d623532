package store

import (
	"context"
	_ "embed"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed user_commit.lua
var commitSource string

var commitScript = conn.NewScript(commitSource)

// Commit is what one write sends to user_commit.lua, which describes the keys and arguments.
type Commit struct {
	*reading
	// User is as the rule left them.
	User *checkin.User
	// expected holds a key, a field and a value for each call of Expect.
	expected [][3]string
	keys     []string
	args     []any
}

// Partition returns the user's partition, in which all keys of the commit must lie.
func (c *Commit) Partition() layout.Partition { return c.partition }

// Expect makes the write start again unless a hash's field has that value, where
// "" stands for none. It is for what a rule has read beside the record.
func (c *Commit) Expect(key, field, value string) {
	c.expected = append(c.expected, [3]string{key, field, value})
}

// Do adds a command on one key.
func (c *Commit) Do(command, key string, args ...any) {
	c.step("do", key, append([]any{command, len(args)}, args...)...)
}

// commit writes what a rule did to a user, or returns ErrConflict.
func (s *Store) commit(ctx context.Context, change Change, read *reading, user *checkin.User, receipt receipt, outcome checkin.Outcome) error {
	c, err := newCommit(ctx, change, read, user, receipt, outcome)
	if err != nil {
		return err
	}
	call := commitScript.Call(ctx, c.keys, c.args...)
	if err := s.Redis.EvalConfirmed(ctx, commitScript, call); err != nil {
		return err
	}
	switch call.Val() {
	case int64(0):
		return ErrConflict
	case int64(1):
	case int64(2):
		return errKeysUsedUp
	default:
		s.Log.ErrorContext(ctx, "a derived key is damaged; run daymark verify --repair", "program", c.program.ID, "error", call.Val())
	}
	receipt.guard.listed[c.partition] = true
	if s.activity.note(c.program.ID) {
		s.WritesBegan.send()
	}
	return nil
}

func newCommit(ctx context.Context, change Change, read *reading, user *checkin.User, receipt receipt, outcome checkin.Outcome) (*Commit, error) {
	p, part := read.program, read.partition
	// A refusal leaves only its receipt, whatever was settled on the way to it.
	before, after, events := &read.record.Record, &user.Record, user.Events
	if !user.Changed {
		after, events = before, nil
	}
	var encoded []byte
	if !after.WrittenAt.IsZero() {
		encoded = after.Encode()
	}

	// A check-in takes a few steps, and one more for each board.
	steps := 5 + len(p.Leaderboards) + 2*len(p.GroupLeaderboards)
	c := &Commit{reading: read, User: user, keys: make([]string, 0, 6+steps), args: make([]any, 0, 14+2*steps)}
	c.keys = append(c.keys, part.FenceKey(), part.RecordKey(read.userID), part.SentKey(receipt.guard.name),
		part.NextKey(), part.CountsKey(), part.EventsKey())
	c.args = append(c.args, p.Revision(), read.record.Text, encoded, receipt.guard.number,
		read.record.Number, p.Store.ChunkBits, layout.IDsPerBlock, read.userID, len(events))
	for _, event := range events {
		stored, err := layout.EncodeEvent(event, read.userID, receipt.writeID(read.receipts))
		if err != nil {
			return nil, err
		}
		c.args = append(c.args, stored)
	}

	today := p.DayAt(user.Now)
	if err := c.receipt(receipt, outcome, change.FromUser); err != nil {
		return nil, err
	}
	boards := p.KeptBoards(today)
	had, has := layout.IndexOf(read.userID, &read.record.Record, boards), layout.IndexOf(read.userID, after, boards)
	if change.Reindex {
		had = had.WithoutShared(has)
	}
	c.index(had, has, user.Today)
	if user.Changed {
		c.totals(user)
	}
	if err := c.history(after, events, receipt, change.Reindex); err != nil {
		return nil, err
	}
	if err := c.audit(ctx, change.erases); err != nil {
		return nil, err
	}
	if change.Extend != nil {
		if err := change.Extend(c); err != nil {
			return nil, err
		}
	}
	for _, expected := range c.expected {
		c.keys, c.args = append(c.keys, expected[0]), append(c.args, expected[1], expected[2])
	}
	c.args = append(c.args, len(c.expected))
	return c, nil
}

// index adds the steps that take the derived keys from one record's entries to the next one's.
func (c *Commit) index(before, after layout.Index, today days.Day) {
	added, removed := after.Minus(before), before.Minus(after)
	c.bits(removed, "left", "0")
	c.bits(added, "came", "1")
	if layout.ChangesPast(added, removed, today) {
		c.step("memo", c.partition.MemoKey(), layout.NewToken())
	}
	for _, column := range layout.Columns {
		if value := after.Cell(column); value != before.Cell(column) {
			c.step("cell", c.partition.ColumnKey(column, c.record.Number/layout.IDsPerBlock), value)
		}
	}
	for _, member := range removed.Members {
		if !added.Lists(member) {
			c.step("drop", member.Set.Key(c.partition), member.Text)
		}
	}
	for _, member := range added.Members {
		if key := member.Set.Key(c.partition); member.Text == c.userID {
			c.step("rank", key, member.Score)
		} else {
			c.Do("zadd", key, member.Score, member.Text)
		}
	}
}

func (c *Commit) bits(index layout.Index, countingStep, bit string) {
	chunk := c.record.Number / c.program.Store.ChunkBits
	for bitmap := range index.Bitmaps() {
		if key := bitmap.Key(c.partition, chunk); bitmap.Counted() {
			c.step(countingStep, key, layout.DayField(bitmap.Day))
		} else {
			c.step("bit", key, bit)
		}
	}
}

// step adds a change to a derived key.
func (c *Commit) step(kind, key string, args ...any) {
	c.keys, c.args = append(c.keys, key), append(append(c.args, kind), args...)
}

// totals adds the steps that count what a rule did in the daily totals and the ledger. Each field
// takes one step, since a repair can have hundreds of events that add to the same.
func (c *Commit) totals(user *checkin.User) {
	var sums []layout.Increment
	for _, event := range user.Events {
		for _, next := range layout.IncrementsOf(event) {
			i := slices.IndexFunc(sums, func(sum layout.Increment) bool { return sum.Day == next.Day && sum.Field == next.Field })
			if i < 0 {
				sums = append(sums, next)
			} else {
				sums[i].By += next.By
			}
		}
	}
	for _, sum := range sums {
		c.step("add", c.partition.TotalsKey(sum.Day), sum.Field, sum.By)
	}
	for _, entry := range layout.LedgerEntries(user.Movements) {
		c.step("add", c.partition.LedgerKey(), entry.Field.String(), entry.Points)
	}
}
