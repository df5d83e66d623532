package conn

import (
	"context"
	"slices"
	"time"

	"daymark/store/internal/layout"

	"github.com/redis/go-redis/v9"
)

// Script is the source of a Lua script, which Redis knows by its hash.
type Script struct {
	source, hash string
	readOnly     bool
}

// NewScript returns a script that may write.
func NewScript(source string) Script {
	return Script{source: source, hash: redis.NewScript(source).Hash()}
}

// ReadOnly marks a script whose calls leave the users' data as it was, so that they
// run even while writes are refused.
func (sc Script) ReadOnly() Script {
	sc.readOnly = true
	return sc
}

// Call returns a command for Eval.
func (sc Script) Call(ctx context.Context, keys []string, args ...any) *redis.Cmd {
	all := append(make([]any, 0, 3+len(keys)+len(args)), "evalsha", sc.hash, len(keys))
	for _, key := range keys {
		all = append(all, key)
	}
	cmd := redis.NewCmd(ctx, append(all, args...)...)
	cmd.SetFirstKeyPos(3)
	return cmd
}

// Eval runs calls of one script as Do would.
func (c *Conn) Eval(ctx context.Context, sc Script, calls ...*redis.Cmd) error {
	return c.eval(ctx, sc, c.sendShared, calls...)
}

// SpansPartitions reports whether one script may use the keys of several partitions. A
// Cluster never allows it. An endpoint that shards behind one address shows itself by
// refusing the first such script.
func (c *Conn) SpansPartitions() bool { return c.cluster == nil && !c.sharded.Load() }

func spannedShards(err error) bool { return startsWith(err, []string{"CROSSSLOT"}) }

// EvalAcross runs a script that only reads over some partitions, as EvalAlone would, and
// returns its calls. One call takes them all, if a script can span them.
func (c *Conn) EvalAcross(ctx context.Context, sc Script, parts []layout.Partition, keys func([]layout.Partition) []string, args ...any) ([]*redis.Cmd, error) {
	together := len(parts)
	if !c.SpansPartitions() {
		together = 1
	}
	var calls []*redis.Cmd
	for some := range slices.Chunk(parts, together) {
		calls = append(calls, sc.Call(ctx, keys(some), args...))
	}
	err := c.EvalAlone(ctx, sc, calls...)
	if together > 1 && spannedShards(err) {
		return c.EvalAcross(ctx, sc, parts, keys, args...)
	}
	return calls, err
}

// EvalAlone runs calls of one script as Pipeline would.
func (c *Conn) EvalAlone(ctx context.Context, sc Script, calls ...*redis.Cmd) error {
	return c.eval(ctx, sc, c.sendAlone, calls...)
}

func (c *Conn) eval(ctx context.Context, sc Script, send sender, calls ...*redis.Cmd) error {
	cmds := make([]redis.Cmder, len(calls))
	for i, call := range calls {
		cmds[i] = call
	}
	run := c.call
	if sc.readOnly {
		run = c.sendInOrder
	}
	err := run(ctx, sc.through(send), cmds)
	if spannedShards(err) {
		c.sharded.Store(true)
	}
	return err
}

// through returns a sender for the script's calls. go-redis does not recover
// from NOSCRIPT in a pipeline, so a call that meets it goes again with the source.
func (sc Script) through(send sender) sender {
	return func(ctx context.Context, deadline time.Time, calls []redis.Cmder) {
		send(ctx, deadline, calls)
		var unknown []redis.Cmder
		for _, call := range calls {
			if err := call.Err(); err != nil && redis.HasErrorPrefix(err, "NOSCRIPT") {
				call.Args()[0], call.Args()[1] = "eval", sc.source
				call.SetErr(nil)
				unknown = append(unknown, call)
			}
		}
		if len(unknown) > 0 {
			send(ctx, deadline, unknown)
		}
	}
}
