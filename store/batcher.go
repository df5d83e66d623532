package store

import (
	"context"

	"github.com/redis/go-redis/v9"
)

const (
	// Two batches in flight let Redis work on one while Go prepares the other.
	batchesInFlight = 2
	batchCommands   = 128
)

// batcher sends the commands of concurrent callers as one pipeline, which saves
// both sides a system call for each. It never waits for company: a batch is
// whatever arrived while the last one was away.
type batcher struct {
	client redis.UniversalClient
	jobs   chan job
	closed chan struct{}
}

type job struct {
	cmds []redis.Cmder
	done chan struct{}
}

func newBatcher(client redis.UniversalClient) *batcher {
	b := &batcher{client, make(chan job), make(chan struct{})}
	for range batchesInFlight {
		go b.work()
	}
	return b
}

func (b *batcher) close() { close(b.closed) }

// run returns when each command holds its reply or its error.
func (b *batcher) run(cmds []redis.Cmder) {
	j := job{cmds, make(chan struct{})}
	select {
	case b.jobs <- j:
		<-j.done
	case <-b.closed:
		for _, cmd := range cmds {
			cmd.SetErr(redis.ErrClosed)
		}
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

func (b *batcher) gather(first job) []job {
	jobs := []job{first}
	for size := len(first.cmds); size < batchCommands; {
		select {
		case next := <-b.jobs:
			jobs, size = append(jobs, next), size+len(next.cmds)
		default:
			return jobs
		}
	}
	return jobs
}

// send uses no caller's context: one who gives up must not cancel the others.
func (b *batcher) send(jobs []job) {
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	pipe := b.client.Pipeline()
	for _, j := range jobs {
		_ = pipe.BatchProcess(ctx, j.cmds...)
	}
	_, _ = pipe.Exec(ctx)
	for _, j := range jobs {
		close(j.done)
	}
}
