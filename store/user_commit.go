package store

import (
	"context"
	"errors"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/internal/commit"
	"daymark/store/internal/layout"
)

// Commit is what one pass through the write path stores.
type Commit struct {
	commit.Write
	*reading
	// User is as the rule left them.
	User *checkin.User
}

// commit writes what a rule did to a user, or returns ErrConflict.
func (s *Store) commit(ctx context.Context, change Change, read *reading, user *checkin.User, receipt receipt, outcome checkin.Outcome) error {
	c, err := newCommit(ctx, change, read, user, receipt, outcome)
	if err != nil {
		return err
	}
	if err := s.commits.Send(ctx, &c.Write); errors.Is(err, commit.ErrLimit) {
		return errKeysUsedUp
	} else if err != nil {
		return err
	}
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

	c := &Commit{commit.NewWrite(part, p.Revision(), read.userID, &read.record, encoded, p.Store.ChunkBits), read, user}
	for _, event := range events {
		stored, err := layout.EncodeEvent(event, read.userID, receipt.writeID(read.receipts))
		if err != nil {
			return nil, err
		}
		c.Report(stored)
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
	c.audit(ctx, change.erases)
	if change.Extend != nil {
		if err := change.Extend(c); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// index adds the steps that take the derived keys from one record's entries to the next one's.
func (c *Commit) index(before, after layout.Index, today days.Day) {
	added, removed := after.BitsBeyond(before), before.BitsBeyond(after)
	c.bits(removed, 0, -1)
	c.bits(added, 1, 1)
	if layout.ChangesPast(added, removed, today) {
		c.Do("SET", c.partition.MemoKey(), layout.NewToken())
	}
	if after.ID != before.ID {
		c.SetID(after.ID)
	}
	for _, member := range before.Members {
		if !after.Lists(member) {
			c.Do("ZREM", member.Set.Key(c.partition), member.Text)
		}
	}
	for _, member := range after.Members {
		if slices.Contains(before.Members, member) {
			continue
		}
		if key := member.Set.Key(c.partition); member.Text == c.userID {
			c.Rank(key, member.Score)
		} else {
			c.Do("ZADD", key, member.Score, member.Text)
		}
	}
}

func (c *Commit) bits(index layout.Index, bit int, count int64) {
	for bitmap := range index.Bitmaps() {
		c.SetBit(bitmap, bit)
		if bitmap.Counted() {
			c.Add(layout.Bare.CountsKey(), layout.DayField(bitmap.Day), count)
		}
	}
}

// totals counts what a rule did in the daily totals and the ledger.
func (c *Commit) totals(user *checkin.User) {
	for _, event := range user.Events {
		for _, increment := range layout.IncrementsOf(event) {
			c.AddAnywhere(layout.Bare.TotalsKey(increment.Day), increment.Field, increment.By)
		}
	}
	for _, movement := range user.Movements {
		field, points := layout.LedgerEntry(movement)
		c.AddAnywhere(layout.Bare.LedgerKey(), field, points)
	}
}
