package transfer

import (
	"context"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/layout"
)

// keyWriter collects pieces of keys, and writes them in bulk.
type keyWriter struct {
	store *store.Store
	// waiting has the pieces of each Cluster slot, by the start of their keys.
	waiting map[layout.Partition][]placedKey
	fields  int
	last    placedKey
}

// placedKey is a piece with the key that it goes to.
type placedKey struct {
	Key
	key  string
	kind layout.Type
	// length counts a list's entries, up to the end of this piece.
	length int
}

// maxWaitingFields bounds the memory and the pipelines of a load.
const maxWaitingFields = 20_000

func (w *keyWriter) add(ctx context.Context, key string, kind layout.Type, k Key) error {
	piece := placedKey{Key: k, key: key, kind: kind, length: len(k.Fields)}
	if key == w.last.key {
		piece.length += w.last.length
	}
	if w.waiting == nil {
		w.waiting = map[layout.Partition][]placedKey{}
	}
	slot, _ := layout.SplitKey(key + ":")
	w.waiting[slot], w.last = append(w.waiting[slot], piece), piece
	if w.fields += 1 + len(k.Fields); w.fields < maxWaitingFields {
		return nil
	}
	return w.flush(ctx)
}

func (w *keyWriter) flush(ctx context.Context) error {
	waiting := w.waiting
	w.waiting, w.fields = nil, 0
	for _, pieces := range waiting {
		err := w.store.Redis.PipelineConfirmed(ctx, func(pipe redis.Pipeliner) {
			for _, piece := range pieces {
				piece.write(ctx, pipe)
			}
			// When the pipeline is sent again, Redis may refuse every command above. Too few
			// replicas are reported only through a command that succeeded, so here is one.
			pipe.Exists(ctx, pieces[0].key)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// write queues commands that are safe to send twice.
func (k placedKey) write(ctx context.Context, pipe redis.Pipeliner) {
	left := time.Until(k.ExpiresAt)
	if !k.ExpiresAt.IsZero() && left <= 0 {
		return
	}
	switch k.kind {
	case layout.String:
		pipe.Set(ctx, k.key, k.Text, 0)
	case layout.Hash:
		pipe.HSet(ctx, k.key, k.Fields)
	case layout.List:
		pipe.RPush(ctx, k.key, k.Fields)
		pipe.LTrim(ctx, k.key, 0, int64(k.length-1))
	case layout.UnsortedSet:
		pipe.SAdd(ctx, k.key, k.Fields)
	case layout.SortedSet:
		args := []any{"zadd", k.key}
		for pair := range slices.Chunk(k.Fields, 2) {
			args = append(args, pair[1], pair[0])
		}
		pipe.Do(ctx, args...)
	case layout.Stream:
		pipe.XAdd(ctx, &redis.XAddArgs{Stream: k.key, ID: k.EntryID, Values: k.Fields})
	}
	if !k.ExpiresAt.IsZero() {
		pipe.PExpire(ctx, k.key, max(left, time.Millisecond))
	}
}

// AddKey takes a key that has passed a KeyChecker, and puts it where its scope says.
func (l *Loader) AddKey(ctx context.Context, k Key) error {
	p := l.program
	row, _ := layout.PartitionRow(k.Name)
	put := func(part layout.Partition, k Key) error {
		return k.inPieces(row.Type, func(k Key) error { return l.keys.add(ctx, string(part)+k.Name, row.Type, k) })
	}
	switch row.Scope {
	case layout.OfUser:
		return put(p.PartitionOf(userOf(k)), k)
	case layout.OfPartition:
		if !l.keepsFeed {
			return nil
		}
		return put(p.Parts[k.Partition], k)
	case layout.ByUser:
		shares := map[layout.Partition][]string{}
		for entry := range slices.Chunk(k.Fields, stride(row.Type)) {
			part := p.Parts[row.PartitionIndex(entry[0], len(p.Parts))]
			shares[part] = append(shares[part], entry...)
		}
		for part, fields := range shares {
			if err := put(part, Key{Name: k.Name, Fields: fields, ExpiresAt: k.ExpiresAt}); err != nil {
				return err
			}
		}
		return nil
	default:
		return put(p.Parts[0], k)
	}
}
