package access

import (
	"context"
	"time"

	"daymark/checkin/days"
	"daymark/store/internal/layout"
)

const (
	// trustedFor keeps the promise that a revoked key is refused within five seconds.
	trustedFor = 3 * time.Second
	// checkGap bounds what callers with wrong keys can make a server ask of Redis.
	checkGap = 20 * time.Millisecond
	// rereadAfter covers a restore, which can bring back a version that was seen before.
	rereadAfter = time.Minute
)

// knownKeys is a server's copy of every key. Only a request brings it up to date.
type knownKeys struct {
	byDigest map[string]knownKey
	version  string
	// Both times are from just before Redis was asked.
	readAt, checkedAt time.Time
}

type knownKey struct {
	storedKey
	holder *Access
}

func (k *knownKeys) holderOf(digest string) *Access {
	if key := k.byDigest[digest]; !key.expired() {
		return key.holder
	}
	return nil
}

// Find returns who holds a key, or nil. A key that is not in the copy may just have
// been made on another server, so Redis is asked before it is refused. If Redis
// does not answer, the error comes with whoever last held the key.
func (d *Directory) Find(ctx context.Context, key string) (*Access, error) {
	digest, known, since := digestOf(key), d.known.Load(), time.Now()
	if known.holderOf(digest) != nil {
		since = days.Later(since.Add(-trustedFor), *d.changedAt.Load())
	}
	for known.checkedAt.Before(since) {
		select {
		case check := <-d.checks.DoChan("", func() (any, error) { return nil, d.check(context.WithoutCancel(ctx)) }):
			if check.Err != nil {
				return known.holderOf(digest), check.Err
			}
		case <-ctx.Done():
			return known.holderOf(digest), ctx.Err()
		}
		known = d.known.Load()
	}
	return known.holderOf(digest), nil
}

// check reads the keys again if their version has changed.
func (d *Directory) check(ctx context.Context) error {
	next := *d.known.Load()
	time.Sleep(time.Until(next.checkedAt.Add(checkGap)))
	next.checkedAt = time.Now()
	version, err := d.field(ctx, layout.AccessVersionField)
	if err == nil && version == "" {
		// After a loss of data the keys only seem to be revoked, and their holders should try again.
		err = d.store.Safety.CheckData(ctx)
	}
	if err == nil && (version != next.version || time.Since(next.readAt) > rereadAfter) {
		var all []*stored
		all, next.version, err = d.readAll(ctx)
		next.readAt, next.byDigest = next.checkedAt, map[string]knownKey{}
		for _, one := range all {
			for _, key := range one.Keys {
				next.byDigest[key.Digest] = knownKey{key, &one.Access}
			}
		}
	}
	if err == nil {
		d.known.Store(&next)
	}
	return err
}
