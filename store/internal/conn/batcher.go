package conn

import (
	"context"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// Several small batches let Redis work on one while Go prepares another. With
	// large ones, all callers soon travel together, and the two take turns to idle.
	batchesInFlight = 4
	batchCommands   = 16
)

// batchers are one node's. Each node has its own, so that one which hangs holds
// up nobody else, and reads never queue behind a wait for replicas.
type batchers struct{ plain, confirmed *batcher }

func (c *Conn) batchersOf(node target) *batchers {
	if known, ok := c.batchers.Load(node); ok {
		return known.(*batchers)
	}
	made := &batchers{
		plain:     &batcher{node: node, jobs: make(chan job), closed: c.closed},
		confirmed: &batcher{node: node, replicas: c.waitReplicas, jobs: make(chan job), closed: c.closed},
	}
	known, loaded := c.batchers.LoadOrStore(node, made)
	for i := 0; !loaded && i < batchesInFlight; i++ {
		go made.plain.work()
		go made.confirmed.work()
	}
	return known.(*batchers)
}

// batcher sends the commands of concurrent callers as one pipeline, which saves
// both sides a system call for each. It never waits for company: a batch is
// whatever arrived while the last one was away.
type batcher struct {
	node target
	// replicas is how many must confirm each batch.
	replicas int
	jobs     chan job
	closed   <-chan struct{}
}

type job struct {
	cmds     []redis.Cmder
	deadline time.Time
	done     chan struct{}
}

var errBacklog = errors.New("too many commands are waiting for it")

// run is a sender.
func (b *batcher) run(ctx context.Context, deadline time.Time, cmds []redis.Cmder) {
	j := job{cmds, deadline, make(chan struct{})}
	select {
	case b.jobs <- j:
		<-j.done
	case <-ctx.Done():
		setErr(cmds, ctx.Err())
	case <-b.closed:
		setErr(cmds, redis.ErrClosed)
	}
}

func (b *batcher) work() {
	for {
		select {
		case first := <-b.jobs:
			b.send(b.gather(first))
		case <-b.closed:
			return
		}
	}
}

// gather drops the jobs that are too late, so a queue drains even while the node
// hangs, and no commit is resent after its receipt has expired.
func (b *batcher) gather(next job) (jobs []job, cmds []redis.Cmder) {
	for now := time.Now(); ; {
		if now.Before(next.deadline) {
			jobs, cmds = append(jobs, next), append(cmds, next.cmds...)
		} else {
			setErr(next.cmds, errBacklog)
			close(next.done)
		}
		if len(cmds) >= batchCommands {
			return jobs, cmds
		}
		select {
		case next = <-b.jobs:
		default:
			return jobs, cmds
		}
	}
}

// send uses no caller's context: one who gives up must not cancel the others.
func (b *batcher) send(jobs []job, cmds []redis.Cmder) {
	ctx := context.Background()
	if b.replicas == 0 || len(jobs) == 0 {
		roundTrip(ctx, b.node, cmds)
	} else {
		wait := redis.NewIntCmd(ctx, "wait", b.replicas, replicaTimeout.Milliseconds())
		roundTrip(ctx, b.node, append(cmds, wait))
		withhold(cmds, unconfirmed(wait, b.replicas))
	}
	for _, j := range jobs {
		close(j.done)
	}
}
