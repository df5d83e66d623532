package store

import (
	"cmp"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"time"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

const (
	// resendWindow outlasts every resend of a commit whose reply was lost.
	resendWindow = 3 * conn.CallTimeout
	// keysPerDay is how many idempotency keys a user's own token may use in a
	// program on one of its days. It bounds the memory that one user can take.
	keysPerDay = 500
)

var errKeysUsedUp = fault.New(fault.RateLimited, "idempotencyKey: a user's token may use %d new keys a day in each program", keysPerDay)

// receipt is a key that a commit writes so that it is made only once: when
// the store resends it or, with an idempotency key, when the caller does.
type receipt struct {
	name string
	// fingerprint stands for the call's arguments. It is empty without a key.
	fingerprint string
	// token is the value of a receipt without a key.
	token string
}

// spareNames holds the names of receipts whose writes have returned. A write
// without a key takes one over, which spares Redis a key to add and expire. A
// late copy of the earlier commit then finds a receipt that it did not read.
var spareNames = sync.Pool{New: func() any { return randomText() }}

func randomText() string { return strconv.FormatUint(rand.Uint64(), 36) }

func (c Change) newReceipt() (receipt, error) {
	if c.IdempotencyKey == nil {
		return receipt{name: spareNames.Get().(string), token: randomText()}, nil
	}
	if err := checkin.CheckID("idempotencyKey", *c.IdempotencyKey); err != nil {
		return receipt{}, err
	}
	return receipt{name: layout.Digest(c.Mutation, c.UserID, *c.IdempotencyKey), fingerprint: layout.Digest(c.Arguments)}, nil
}

// release is called once the write has returned.
func (r receipt) release() {
	if !r.keyed() {
		spareNames.Put(r.name) //nolint:staticcheck // One small allocation is plainer than a pointer to a string.
	}
}

func (r receipt) keyed() bool { return r.fingerprint != "" }

// writeID names the write, for its events that have no occasion of their own.
func (r receipt) writeID() string { return cmp.Or(r.token, r.name) }

// replay returns the outcome of an earlier call with the same key, if there was
// one. It goes by the receipt's own end, as Redis's expiry ignores a test clock.
func (r receipt) replay(stored string, now time.Time) (outcome checkin.Outcome, found bool, err error) {
	if stored == "" || !r.keyed() {
		return outcome, false, nil
	}
	kept, err := layout.DecodeReceipt(stored)
	switch {
	case err != nil || !now.Before(kept.Until):
		return outcome, false, err
	case !strings.HasPrefix(r.fingerprint, kept.Fingerprint):
		return outcome, false, fault.New(fault.IdempotencyConflict, "idempotencyKey: it was used with other arguments, and is not free again until %s", kept.Until.Format(time.RFC3339))
	default:
		return kept.Outcome, true, nil
	}
}

// content returns what to store in the receipt, and for how long.
func (r receipt) content(p *Program, outcome checkin.Outcome, now time.Time) (string, time.Duration, error) {
	if !r.keyed() {
		return r.token, resendWindow, nil
	}
	keptFor := max(layout.IdempotencyWindow, outcome.KeyUntil.Sub(now))
	outcome.KeyUntil = time.Time{}
	stored, err := layout.Receipt{Fingerprint: r.fingerprint, Until: now.Add(keptFor), Outcome: outcome}.Encode()
	return stored, keptFor.Round(time.Second), err
}
