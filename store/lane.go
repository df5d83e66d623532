package store

import (
	"context"
	"time"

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
	if s.cluster != nil {
		node, err := s.cluster.MasterForKey(ctx, part.fenceKey())
		if err != nil {
			return nil, failure(err)
		}
		address = node.Options().Addr
	}
	l, _ := s.lanes.LoadOrStore(address, &lane{s, semaphore.NewWeighted(1)})
	return l.(*lane), nil
}

// send takes a turn for each try, so that a slot which is moving holds up no other.
func (l *lane) send(ctx context.Context, deadline time.Time, cmds []redis.Cmder) {
	if err := l.turn.Acquire(ctx, 1); err != nil {
		setErr(cmds, err)
		return
	}
	defer l.turn.Release(1)
	l.store.sendAlone(ctx, deadline, cmds)
}

// pipeline is Store.pipeline in one turn.
func (l *lane) pipeline(ctx context.Context, queue func(redis.Pipeliner)) error {
	return l.store.call(ctx, l.send, l.store.queued(queue))
}

// eval is Store.eval in one turn.
func (l *lane) eval(ctx context.Context, sc script, calls ...*redis.Cmd) error {
	cmds := make([]redis.Cmder, len(calls))
	for i, call := range calls {
		cmds[i] = call
	}
	return l.store.call(ctx, sc.through(l.send), cmds)
}
