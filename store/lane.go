package store

import (
	"context"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/semaphore"
)

// lane lets one turn of heavy work at a time go to a node, from all of this
// process's requests. Redis runs whatever it has been sent before it turns to
// another client, so this is what keeps check-ins quick meanwhile.
type lane struct {
	store *Store
	turn  *semaphore.Weighted
}

// laneTo returns the lane to the node that holds a partition.
func (s *Store) laneTo(ctx context.Context, part partition) (*lane, error) {
	var address string
	if cluster, ok := s.client.(*redis.ClusterClient); ok {
		node, err := cluster.MasterForKey(ctx, part.fenceKey())
		if err != nil {
			return nil, failure(err)
		}
		address = node.Options().Addr
	}
	l, ok := s.lanes.Load(address)
	if !ok {
		l, _ = s.lanes.LoadOrStore(address, &lane{s, semaphore.NewWeighted(1)})
	}
	return l.(*lane), nil
}

// pipeline waits for its turn, and is then Store.pipeline.
func (l *lane) pipeline(ctx context.Context, queue func(redis.Pipeliner)) error {
	if err := l.turn.Acquire(ctx, 1); err != nil {
		return failure(err)
	}
	defer l.turn.Release(1)
	return l.store.pipeline(ctx, queue)
}

// eval runs calls of one script in one turn. They must be safe to run twice.
func (l *lane) eval(ctx context.Context, sc script, calls ...*redis.Cmd) error {
	queue := func(pipe redis.Pipeliner) {
		for _, call := range calls {
			_ = pipe.Process(ctx, call)
		}
	}
	err := l.pipeline(ctx, queue)
	if !redis.HasErrorPrefix(err, "NOSCRIPT") {
		return err
	}
	for _, call := range calls {
		call.Args()[0], call.Args()[1] = "eval", sc.source
		call.SetErr(nil)
	}
	return l.pipeline(ctx, queue)
}
