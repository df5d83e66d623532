package conn

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/fault"
)

// replicaTimeout is how long one WAIT blocks. It must be below replyTimeout.
const replicaTimeout = replyTimeout / 2

// sendConfirmed is sendShared for commands on one slot whose replies a caller
// will be told. They fail unless as many replicas as were asked for hold
// all that the commands wrote, and all that they read.
func (c *Conn) sendConfirmed(ctx context.Context, deadline time.Time, cmds []redis.Cmder) {
	if c.waitReplicas == 0 {
		c.sendShared(ctx, deadline, cmds)
		return
	}
	key := c.keyOf(cmds[0])
	node, err := c.masterOf(ctx, key)
	if err == nil && c.waitRefused.Load() {
		err = c.checkWait(ctx, node)
	}
	if err != nil {
		setErr(cmds, err)
		return
	}
	// WAIT covers only what came before its connection's last write, and a commit
	// that is sent again, perhaps on a new connection, writes nothing.
	mark := redis.NewStatusCmd(ctx, "set", c.keys.MarkKey(key), "", "ex", 60)
	c.batchersOf(node).confirmed.run(ctx, deadline, append(slices.Clip(cmds), mark))
	withhold(cmds, mark.Err())
}

// EvalConfirmed is Eval for a script that writes what a caller will be told.
func (c *Conn) EvalConfirmed(ctx context.Context, sc Script, call *redis.Cmd) error {
	return c.eval(ctx, sc, c.sendConfirmed, call)
}

// PipelineConfirmed is Pipeline for writes to one partition that a caller will be told of.
func (c *Conn) PipelineConfirmed(ctx context.Context, queue func(redis.Pipeliner)) error {
	return c.call(ctx, acceptingResentEntries(c.sendBulkConfirmed), c.queued(queue))
}

func (c *Conn) sendBulkConfirmed(ctx context.Context, deadline time.Time, cmds []redis.Cmder) {
	if c.waitReplicas == 0 {
		c.sendAlone(ctx, deadline, cmds)
		return
	}
	c.sendConfirmed(ctx, deadline, cmds)
}

// WaitsForReplicas reports whether writes are confirmed by replicas.
func (c *Conn) WaitsForReplicas() bool { return c.waitReplicas > 0 }

// DoConfirmed is Do for reads of one partition whose values must be on the replicas too.
func (c *Conn) DoConfirmed(ctx context.Context, cmds ...redis.Cmder) error {
	return c.call(ctx, c.sendConfirmed, cmds)
}

// checkWait fails if writes must be confirmed and Redis does not offer WAIT, as
// some managed services do not. Until it passes again, no such write is sent.
func (c *Conn) checkWait(ctx context.Context, node target) error {
	if c.waitReplicas == 0 {
		return nil
	}
	wait := redis.NewIntCmd(ctx, "wait", 0, 1)
	roundTrip(ctx, node, []redis.Cmder{wait})
	// A replica refuses WAIT too, but only until the master is found.
	refused := Forbidden(wait.Err()) && !startsWith(wait.Err(), []string{"WAIT cannot be used with replica"})
	c.waitRefused.Store(refused)
	if refused {
		return &fault.Error{
			Code: fault.Unavailable, Cause: wait.Err(),
			Message: "Redis refuses WAIT, so no replica can confirm a write: allow WAIT, or wait for no replicas",
		}
	}
	return nil
}

// unconfirmed returns nil if enough replicas answered a WAIT.
func unconfirmed(wait *redis.IntCmd, replicas int) error {
	switch confirmed, err := wait.Result(); {
	case err != nil:
		// Not wrapped: whatever a master says as it steps down, its successor may do better.
		return fmt.Errorf("waiting for replicas: %s", err.Error())
	case confirmed < int64(replicas):
		return fmt.Errorf("%d replicas confirmed the write, and %d must", confirmed, replicas)
	default:
		return nil
	}
}

// withhold puts an error, if there is one, in the place of the commands' answers.
func withhold(cmds []redis.Cmder, err error) {
	for _, cmd := range cmds {
		if err != nil && answered(cmd.Err()) {
			cmd.SetErr(err)
		}
	}
}

// acceptingResentEntries lets a pipeline that adds stream entries with rising ids
// be sent again. Redis refuses each entry that an earlier try added, and that
// refusal is taken for success.
func acceptingResentEntries(send sender) sender {
	return func(ctx context.Context, deadline time.Time, cmds []redis.Cmder) {
		send(ctx, deadline, cmds)
		for _, cmd := range cmds {
			if startsWith(cmd.Err(), []string{"The ID specified in XADD is equal or smaller"}) {
				cmd.SetErr(nil)
			}
		}
	}
}
