package store

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

const scanBatch = 1000

// keyOf returns the first key that a command names, or "" if it names none.
func (s *Store) keyOf(cmd redis.Cmder) string {
	for _, arg := range cmd.Args() {
		if key, _ := arg.(string); strings.HasPrefix(key, s.prefix+":") {
			return key
		}
	}
	return ""
}

// masterOf returns a client for the node that holds a key.
func (s *Store) masterOf(ctx context.Context, key string) (redis.Cmdable, error) {
	if s.cluster == nil {
		return s.client, nil
	}
	return s.cluster.MasterForKey(ctx, key)
}

// slotKeys has a key in each of a Cluster's slots.
var slotKeys = sync.OnceValue(func() []partition { return new(Store).partitionsOf("", clusterSlots) })

// masters returns a client for each node that holds keys. go-redis's own list
// also has the masters that failed and were replaced, for as long as they are down.
func (s *Store) masters(ctx context.Context) ([]redis.Cmdable, error) {
	if s.cluster == nil {
		return []redis.Cmdable{s.client}, nil
	}
	// This is go-redis's only way to wait for a fresh map of the slots.
	if err := s.cluster.ForEachMaster(ctx, func(context.Context, *redis.Client) error { return nil }); err != nil {
		return nil, err
	}
	var nodes []redis.Cmdable
	for _, key := range slotKeys() {
		node, err := s.masterOf(ctx, string(key))
		if err != nil {
			return nil, err
		}
		if !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}

// scan shows visit the keys that start with prefix, a batch at a time. A key may
// come twice: after a failure the scan starts again, since a cursor means
// nothing to a node that has taken over.
func (s *Store) scan(ctx context.Context, prefix string, visit func(keys []string) error) error {
	var (
		nodes  []redis.Cmdable
		cursor uint64
		keys   []string
	)
	next := func(time.Time) (err error) {
		if nodes == nil {
			if nodes, err = s.masters(ctx); err != nil {
				return err
			}
		}
		if keys, cursor, err = nodes[0].Scan(ctx, cursor, globEscaper.Replace(prefix)+"*", scanBatch).Result(); err != nil {
			nodes, cursor = nil, 0
		} else if cursor == 0 {
			nodes = nodes[1:]
		}
		return err
	}
	for {
		err := s.persist(ctx, next)
		if err == nil && len(keys) > 0 {
			err = visit(keys)
		}
		if err != nil || len(nodes) == 0 {
			return err
		}
	}
}
