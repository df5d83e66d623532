package transfer

import (
	"context"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/layout"
)

// SharedLoader adds keys that belong to no program to those that are there.
type SharedLoader struct {
	keys       keyWriter
	withAccess bool
	// AccessLeftOut is set once it has passed over a key that gives access.
	AccessLeftOut bool
}

// LoadShared returns a loader, which takes keys that give access only if it is told to.
func LoadShared(s *store.Store, withAccess bool) *SharedLoader {
	return &SharedLoader{keys: keyWriter{store: s}, withAccess: withAccess}
}

// Add takes a key that has passed a KeyChecker.
func (l *SharedLoader) Add(ctx context.Context, k Key) error {
	row, _ := layout.SharedRow(k.Name)
	if row.Scope == layout.OfAccess && !l.withAccess {
		l.AccessLeftOut = true
		return nil
	}
	key := string(l.keys.store.Keys) + ":" + k.Name
	if row.Name == layout.AuditName {
		var err error
		if k.Fields, err = l.missingEntries(ctx, key, k.Fields); err != nil {
			return err
		}
	}
	return k.inPieces(row.Type, func(k Key) error { return l.keys.add(ctx, key, row.Type, k) })
}

// missingEntries returns the fields of those entries of the audit that a key lacks. One that
// it has stays as it is, since its user may have been erased from it after the backup.
func (l *SharedLoader) missingEntries(ctx context.Context, key string, fields []string) (missing []string, err error) {
	var members []string
	var counts []*redis.IntCmd
	err = l.keys.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for pair := range slices.Chunk(fields, 2) {
			if member := pair[0]; strings.HasPrefix(member, string(layout.AllEntries)) {
				from, to := layout.BoundsOfEntry(layout.AllEntries.IDIn(member))
				members, counts = append(members, member), append(counts, pipe.ZLexCount(ctx, key, from, to))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	for i, member := range members {
		// Nothing can read a damaged entry, so it is left behind.
		if entry, err := layout.DecodeAuditEntry(member); err == nil && counts[i].Val() == 0 {
			for _, listing := range entry.Members() {
				missing = append(missing, listing.(string), "0")
			}
		}
	}
	return missing, nil
}

// Finish writes what is left.
func (l *SharedLoader) Finish(ctx context.Context) error { return l.keys.flush(ctx) }
