package store

import (
	"math/rand/v2"
	"strconv"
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

// receipt is what makes a call happen only once, however often its caller sends it.
// A call without a key has only a random name.
type receipt struct {
	key  *idempotencyKey
	name uint64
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
		return receipt{name: rand.Uint64()}, nil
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
	return strconv.FormatUint(r.name, 36)
}

// replay returns the outcome of an earlier call with the same key, if there was one.
func (r receipt) replay(stored storedReceipts, now time.Time) (outcome checkin.Outcome, found bool, err error) {
	if !r.keyed() {
		return outcome, false, nil
	}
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

// receipt adds the steps that count a token's key and store the outcome.
func (c *Commit) receipt(r receipt, outcome checkin.Outcome, fromUser bool) error {
	if r.keyed() && fromUser {
		key, field := c.partition.QuotaKey(c.program.DayAt(c.User.Now), c.userID)
		c.Count(key, field, keysPerDay)
		c.FreeAfter(key, time.Now().Add(quotaLife))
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
