package store

import (
	"strconv"
	"strings"
	"sync"
	"time"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store/internal/layout"
)

const (
	// keysPerDay is how many idempotency keys a user's own token may use in a
	// program on one of its days. It bounds the memory that one user can take.
	keysPerDay = 500
	// quotaLife outlasts the day that is counted.
	quotaLife = 48 * time.Hour
)

var errKeysUsedUp = fault.New(fault.RateLimited, "idempotencyKey: a user's token may use %d new keys a day in each program", keysPerDay)

// receipt is what makes a write happen only once. Its guard stops the store's own
// resend, and its key, which may be nil, stops the caller's.
type receipt struct {
	guard *guard
	key   *idempotencyKey
}

// idempotencyKey is a caller's key, in the forms that are stored.
type idempotencyKey struct{ field, fingerprint, digest, arguments string }

// storedReceipts is what a write with a key has read: the key's receipt, the mark of
// its user's erasure, and the key's receipt from an earlier release.
type storedReceipts struct{ own, erasure, old string }

// life tells a user's calls from those before they were erased. A damaged mark voids nothing.
func (s storedReceipts) life() string {
	erasure, _ := layout.DecodeReceipt(s.erasure)
	return erasure.Life
}

func (c Change) newReceipt() (receipt, error) {
	if c.IdempotencyKey == nil {
		return receipt{}, nil
	}
	key := *c.IdempotencyKey
	return receipt{key: &idempotencyKey{
		field: layout.ReceiptField(c.UserID, c.Mutation, key), fingerprint: layout.Fingerprint(c.Mutation, key, c.Arguments),
		digest: layout.Digest(c.Mutation, c.UserID, key), arguments: c.Arguments,
	}}, checkin.CheckID("idempotencyKey", key)
}

func (r receipt) keyed() bool { return r.key != nil }

// writeID names the write, for its events that have no occasion of their own.
func (r receipt) writeID(stored storedReceipts) string {
	if r.keyed() {
		return r.key.digest + stored.life()
	}
	return r.guard.name + r.guard.number
}

// replay returns the outcome of an earlier call with the same key, if there was one.
func (r receipt) replay(stored storedReceipts, now time.Time) (outcome checkin.Outcome, found bool, err error) {
	kept, err := layout.DecodeReceipt(stored.own)
	if stored.own == "" && stored.old != "" {
		kept, err = layout.DecodeOldReceipt(stored.old, r.key.arguments, r.key.fingerprint)
	}
	switch life := stored.life(); {
	case err != nil || !now.Before(kept.Until) || life != "" && life != kept.Life:
		return outcome, false, err
	case kept.Fingerprint != r.key.fingerprint:
		return outcome, false, fault.New(fault.IdempotencyConflict, "idempotencyKey: it was used with other arguments, and is not free again until %s", kept.Until.Format(time.RFC3339))
	default:
		return kept.Outcome, true, nil
	}
}

// receipt adds the steps that count a token's key, store the outcome, and let the guard be freed.
func (c *Commit) receipt(r receipt, outcome checkin.Outcome, fromUser bool) error {
	if r.keyed() && fromUser {
		key, field := c.partition.QuotaKey(c.program.DayAt(c.User.Now), c.userID)
		c.step("quota", key, field, keysPerDay)
		c.freeAfter(key, time.Now().Add(quotaLife))
	}
	if !r.guard.listed[c.partition] {
		c.freeAfter(c.partition.SentKey(r.guard.name), r.guard.retiresAt.Add(guardLife))
	}
	if !r.keyed() {
		return nil
	}
	kept := layout.Receipt{Fingerprint: r.key.fingerprint, Until: c.User.Now.Add(layout.IdempotencyWindow), Life: c.receipts.life(), Outcome: outcome}
	if outcome.KeyUntil.After(kept.Until) {
		kept.Until = outcome.KeyUntil
	}
	kept.Outcome.KeyUntil = time.Time{}
	// A refusal leaves the record as it is, so the record alone would not show that another call came first.
	c.Expect(c.partition.ReceiptsKey(), r.key.field, c.receipts.own)
	if c.record.Text == "" {
		c.Expect(c.partition.ReceiptsKey(), layout.ErasureField(c.userID), c.receipts.erasure)
	}
	return c.keep(r.key.field, kept)
}

// voidKeys frees all of the user's idempotency keys, which cannot be listed, by a mark that outlasts them.
func (c *Commit) voidKeys() error {
	return c.keep(layout.ErasureField(c.userID), layout.Receipt{Life: layout.NewToken(), Until: c.User.Now.Add(checkin.LongestKeyLife)})
}

func (c *Commit) keep(field string, receipt layout.Receipt) error {
	text, err := receipt.Encode()
	c.Do("HSET", c.partition.ReceiptsKey(), field, text)
	return err
}

// freeAfter leaves a key to upkeep.Expirer.
func (c *Commit) freeAfter(key string, deadline time.Time) {
	c.Do("ZADD", c.partition.DeadlinesKey(), deadline.Unix(), strings.TrimPrefix(key, string(c.partition)))
}

// guardLife is how long a guard is used, and how long its keys are kept after that.
// It is far longer than any commit is resent for.
const guardLife = 30 * time.Minute

// guard numbers one write at a time. A commit stores the number in its partition,
// and does nothing if that number or a later one is there. Writes take guards over
// from each other, so there are only as many keys as there were writes at once.
type guard struct {
	name, number string
	writes       int
	retiresAt    time.Time
	// listed has the partitions in which the guard's key has its deadline.
	listed map[layout.Partition]bool
}

// guards holds those that are not in use.
type guards struct {
	mu    sync.Mutex
	spare []*guard
}

func (g *guards) take() *guard {
	g.mu.Lock()
	defer g.mu.Unlock()
	// The deadline goes by the wall clock, which also runs while a machine sleeps.
	now := time.Now().Round(0)
	var taken *guard
	for len(g.spare) > 0 && (taken == nil || now.After(taken.retiresAt)) {
		taken, g.spare = g.spare[len(g.spare)-1], g.spare[:len(g.spare)-1]
	}
	if taken == nil || now.After(taken.retiresAt) {
		taken = &guard{name: layout.NewToken(), retiresAt: now.Add(guardLife), listed: map[layout.Partition]bool{}}
	}
	taken.writes++
	taken.number = strconv.Itoa(taken.writes)
	return taken
}

func (g *guards) release(used *guard) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.spare = append(g.spare, used)
}
