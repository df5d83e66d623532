package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/internal/fault"
)

const (
	// replyTimeout is how long a reply may take before its command is sent again.
	replyTimeout = 2 * time.Second
	// callTimeout is how long a round trip may take with all its resends.
	callTimeout = 5 * time.Second
)

// do runs a few small commands in order, in a round trip that it shares with
// other callers. A missing key is not an error.
func (s *Store) do(ctx context.Context, cmds ...redis.Cmder) error {
	if err := ctx.Err(); err != nil {
		return failure(err)
	}
	s.batcher.run(cmds)
	return firstFailure(cmds)
}

// pipeline runs commands in a round trip of their own, for work that is large
// enough to keep others waiting. A missing key is not an error.
func (s *Store) pipeline(ctx context.Context, queue func(redis.Pipeliner)) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	cmds, _ := s.client.Pipelined(ctx, func(pipe redis.Pipeliner) error {
		queue(pipe)
		return nil
	})
	return firstFailure(cmds)
}

// script is the source of a Lua script, which Redis knows by its hash.
type script struct{ source, hash string }

func newScript(source string) script { return script{source, redis.NewScript(source).Hash()} }

// call returns a command for eval.
func (sc script) call(ctx context.Context, keys []string, args ...any) *redis.Cmd {
	all := append(make([]any, 0, 3+len(keys)+len(args)), "evalsha", sc.hash, len(keys))
	for _, key := range keys {
		all = append(all, key)
	}
	cmd := redis.NewCmd(ctx, append(all, args...)...)
	cmd.SetFirstKeyPos(3)
	return cmd
}

// eval runs calls of one script as do would. go-redis does not recover from
// NOSCRIPT in a pipeline, so a call that meets it goes again with the source.
func (s *Store) eval(ctx context.Context, sc script, calls ...*redis.Cmd) error {
	cmds := make([]redis.Cmder, len(calls))
	for i, call := range calls {
		cmds[i] = call
	}
	err := s.do(ctx, cmds...)
	if err == nil || !redis.HasErrorPrefix(err, "NOSCRIPT") {
		return err
	}
	var unknown []redis.Cmder
	for _, call := range calls {
		if redis.HasErrorPrefix(call.Err(), "NOSCRIPT") {
			call.Args()[0], call.Args()[1] = "eval", sc.source
			call.SetErr(nil)
			unknown = append(unknown, call)
		}
	}
	s.batcher.run(unknown)
	return firstFailure(cmds)
}

func firstFailure(cmds []redis.Cmder) error {
	for _, cmd := range cmds {
		if err := failure(cmd.Err()); err != nil {
			return err
		}
	}
	return nil
}

// refusals start the replies of a Redis that is up but cannot serve for now.
var refusals = []string{
	"LOADING", "BUSY", "OOM", "MISCONF", "READONLY", "MASTERDOWN", "NOREPLICAS", "CLUSTERDOWN",
	"TRYAGAIN", "MOVED", "ASK", "NOAUTH", "WRONGPASS", "max number of clients",
}

// failure turns an error from go-redis into Unavailable, unless it is a reply
// that shows a fault of Daymark's or of its data.
func failure(err error) error {
	if err == nil || errors.Is(err, redis.Nil) {
		return nil
	}
	_, replied := errors.AsType[redis.Error](err)
	refused := slices.ContainsFunc(refusals, func(prefix string) bool { return redis.HasErrorPrefix(err, prefix) })
	if replied && !refused || errors.Is(err, context.Canceled) {
		return err
	}
	return &fault.Error{Code: fault.Unavailable, Message: "Redis is unavailable", Cause: err}
}
