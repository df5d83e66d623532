package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// replicaTimeout is how long one WAIT blocks. It must be below replyTimeout.
const replicaTimeout = replyTimeout / 2

// sendConfirmed is sendShared for commands on one slot whose replies a caller
// will be told. With --wait-replicas they fail unless that many replicas hold
// all that the commands wrote, and all that they read.
func (s *Store) sendConfirmed(ctx context.Context, deadline time.Time, cmds []redis.Cmder) {
	if s.waitReplicas == 0 {
		s.sendShared(ctx, deadline, cmds)
		return
	}
	key := s.keyOf(cmds[0])
	node, err := s.masterOf(ctx, key)
	if err != nil {
		setErr(cmds, err)
		return
	}
	// WAIT covers only what came before its connection's last write, and a commit
	// that is sent again, perhaps on a new connection, writes nothing.
	mark := redis.NewStatusCmd(ctx, "set", s.markKey(key), "", "ex", 60)
	s.batchersOf(node).confirmed.run(ctx, deadline, append(slices.Clip(cmds), mark))
	withhold(cmds, mark.Err())
}

// evalConfirmed is eval for a script that writes what a caller will be told.
func (s *Store) evalConfirmed(ctx context.Context, sc script, call *redis.Cmd) error {
	return s.call(ctx, sc.through(s.sendConfirmed), []redis.Cmder{call})
}

// pipelineConfirmed is pipeline for writes to one partition that a caller will be told of.
func (s *Store) pipelineConfirmed(ctx context.Context, queue func(redis.Pipeliner)) error {
	return s.call(ctx, s.sendBulkConfirmed, s.queued(queue))
}

func (s *Store) sendBulkConfirmed(ctx context.Context, deadline time.Time, cmds []redis.Cmder) {
	if s.waitReplicas == 0 {
		s.sendAlone(ctx, deadline, cmds)
		return
	}
	s.sendConfirmed(ctx, deadline, cmds)
}

// confirm reports whether what a write read is still there, and on the replicas.
// A repeat acknowledges a check-in as much as the first answer would have, and
// the first may have failed for want of replicas.
func (s *Store) confirm(ctx context.Context, read *reading, receipt receipt) (bool, error) {
	if s.waitReplicas == 0 {
		return true, nil
	}
	get := redis.NewStringSliceCmd(ctx, "mget", read.partition.recordKey(read.userID), read.partition.receiptKey(receipt.name))
	err := s.call(ctx, s.sendConfirmed, []redis.Cmder{get})
	return err == nil && get.Val()[0] == read.record.text && get.Val()[1] == read.receipt, err
}

// unconfirmed returns nil if enough replicas answered a WAIT.
func unconfirmed(wait *redis.IntCmd, replicas int) error {
	switch confirmed, err := wait.Result(); {
	case err != nil:
		// Not wrapped: whatever a master says as it steps down, its successor may do better.
		return fmt.Errorf("waiting for replicas: %s", err.Error())
	case confirmed < int64(replicas):
		return fmt.Errorf("%d replicas confirmed the write, and --wait-replicas is %d", confirmed, replicas)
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
