package commit

import (
	"context"
	_ "embed"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed commit.lua
var source string

var script = conn.NewScript(source)

const (
	// maxWrites bounds how long one script holds Redis.
	maxWrites = 32
	// maxArguments is below the few thousand that some hosted services take in a command.
	maxArguments = 2500
)

// batch is the writes of one script.
type batch struct {
	writes    []*Write
	arguments int
}

// add takes a write if it fits. The script checks all before it writes any, so no
// two may depend on the same thing.
func (b *batch) add(w *Write) bool {
	arguments := b.arguments + 15 + 4*len(w.checks) + len(w.events) + 2*len(w.scores) + 3*len(w.sums) + len(w.keys) + len(w.args)
	if len(b.writes) > 0 && (len(b.writes) == maxWrites || arguments > maxArguments || slices.ContainsFunc(b.writes, w.overlaps)) {
		return false
	}
	b.writes, b.arguments = append(b.writes, w), arguments
	return true
}

func (w *Write) overlaps(other *Write) bool {
	if w.partition != other.partition {
		return false
	}
	return w.userID == other.userID || w.revision != other.revision || slices.ContainsFunc(w.checks, func(a check) bool {
		return slices.ContainsFunc(other.checks, func(b check) bool { return a.key == b.key && a.field == b.field })
	})
}

// call lays the batch out as commit.lua describes.
func (b *batch) call(ctx context.Context, guardKey string, guardNumber int) *redis.Cmd {
	const lists = 5
	keys, args := append(make([]string, 0, b.arguments/3), guardKey), make([]any, 1+lists, b.arguments)
	args[0] = guardNumber
	// list adds the entries of all writes to the next list, and notes how many there were.
	counted := 0
	list := func(entries func(number int, w *Write)) {
		before := len(keys)
		for i, w := range b.writes {
			entries(i+1, w)
		}
		counted++
		args[counted] = len(keys) - before
	}

	list(func(_ int, w *Write) { keys, args = append(keys, w.recordKey), append(args, w.was) })
	var fenced []layout.Partition
	list(func(_ int, w *Write) {
		if !slices.Contains(fenced, w.partition) {
			fenced, keys, args = append(fenced, w.partition), append(keys, w.partition.FenceKey()), append(args, w.revision)
		}
	})
	list(func(_ int, w *Write) {
		for _, c := range w.checks {
			keys, args = append(keys, c.key), append(args, c.field, c.relation, c.value)
		}
	})
	list(func(number int, w *Write) {
		if w.isNewcomer() {
			keys, args = append(keys, w.partition.NextKey()), append(args, number, w.number, w.endOfNumbers())
		}
	})
	list(func(_ int, w *Write) {
		if len(w.events) > 0 {
			keys, args = append(keys, w.partition.EventsKey()), append(append(args, len(w.events)), w.events...)
		}
	})
	for _, w := range b.writes {
		args = append(args, w.will)
	}
	var all sums
	for _, w := range b.writes {
		all = all.with(w.sums...)
		args = append(args, w.userID, len(w.scores), len(w.keys))
		for _, score := range w.scores {
			keys, args = append(keys, score.key), append(args, score.value)
		}
		keys, args = append(keys, w.keys...), append(args, w.args...)
	}
	for _, sum := range all {
		keys, args = append(keys, string(sum.part)+sum.name), append(args, sum.field, sum.by)
	}
	return script.Call(ctx, keys, args...)
}
