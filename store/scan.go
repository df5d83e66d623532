package store

import (
	"context"
	"sync"

	"github.com/redis/go-redis/v9"
)

const scanBatch = 1000

// masters returns a client for each node that holds keys.
func (s *Store) masters(ctx context.Context) ([]redis.Cmdable, error) {
	cluster, ok := s.client.(*redis.ClusterClient)
	if !ok {
		return []redis.Cmdable{s.client}, nil
	}
	var mu sync.Mutex
	var nodes []redis.Cmdable
	err := cluster.ForEachMaster(ctx, func(_ context.Context, node *redis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		nodes = append(nodes, node)
		return nil
	})
	return nodes, failure(err)
}

// scan shows visit the keys that start with prefix, a batch at a time. As with
// SCAN itself, a key may come twice.
func (s *Store) scan(ctx context.Context, prefix string, visit func(keys []string) error) error {
	nodes, err := s.masters(ctx)
	if err != nil {
		return err
	}
	for _, node := range nodes {
		for cursor := uint64(0); ; {
			var keys []string
			if keys, cursor, err = node.Scan(ctx, cursor, globEscaper.Replace(prefix)+"*", scanBatch).Result(); err != nil {
				return failure(err)
			}
			if len(keys) > 0 {
				if err := visit(keys); err != nil {
					return err
				}
			}
			if cursor == 0 {
				break
			}
		}
	}
	return nil
}
