package embedded

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/alicebob/miniredis/v2/server"
)

// recorder sees each command that miniredis runs, also inside a script, and notes those
// that a replay needs. The engine's gate guards it.
type recorder struct {
	engine      *Engine
	journal     *journal
	worthSaving func(key string) bool
	// commands and keys are those that the client's present command has written.
	commands []byte
	keys     []string
	// expiring holds the keys that had a TTL when they were last written.
	expiring map[string]bool
	// millis and sequence are the latest id of any stream's entry.
	millis, sequence int64
}

// record makes a journal follow the engine from now on.
func (e *Engine) record(journal *journal, worthSaving func(string) bool, ends expiries) {
	e.gate.Lock()
	defer e.gate.Unlock()
	r := &recorder{engine: e, journal: journal, worthSaving: worthSaving, expiring: map[string]bool{}}
	for _, key := range e.redis.Keys() {
		if entries, _ := e.redis.Stream(key); len(entries) > 0 {
			r.noteEntryID(entries[len(entries)-1].ID)
		}
	}
	for key := range ends {
		r.expiring[key] = true
	}
	e.expire(ends)
	r.noteExpired()
	e.recorder = r
	e.journal.Store(journal)
	e.behind.SetPreHook(r.see)
}

func (r *recorder) see(_ *server.Peer, command string, args ...string) (done bool) {
	if r.engine.behind.IsReadOnlyCommand(command) || strings.HasPrefix(command, "EVAL") || command == "SCAN" {
		return false
	}
	written, before := args, len(r.keys)
	if command == "BITOP" && len(args) > 1 {
		written = args[1:2]
	}
	for _, key := range written {
		if r.worthSaving(key) {
			r.keys = append(r.keys, key)
		}
	}
	if len(r.keys) == before {
		return false
	}
	if command == "XADD" && len(args) > 1 {
		r.chooseEntryID(args)
	}
	r.commands = appendCommand(r.commands, append([]string{command}, args...)...)
	return false
}

// chooseEntryID puts an id in the place of an XADD's star, so that a replay gives the same.
func (r *recorder) chooseEntryID(args []string) {
	if r.noteEntryID(args[1]); strings.Contains(args[1], "-") {
		return
	}
	if star := slices.Index(args, "*"); star > 0 {
		r.sequence++
		r.noteEntryID(fmt.Sprint(time.Now().UnixMilli(), "-0"))
		args[star] = fmt.Sprint(r.millis, "-", r.sequence)
	}
}

func (r *recorder) noteEntryID(id string) {
	var millis, sequence int64
	_, _ = fmt.Sscanf(id, "%d-%d", &millis, &sequence)
	if millis > r.millis || millis == r.millis && sequence > r.sequence {
		r.millis, r.sequence = millis, sequence
	}
}

// commit hands the journal all that a client's command has written.
func (r *recorder) commit() {
	if len(r.keys) == 0 {
		return
	}
	for _, key := range r.keys {
		if left := r.engine.redis.TTL(key); left > 0 {
			r.commands, r.expiring[key] = appendExpiry(r.commands, key, time.Now().Add(left)), true
		}
	}
	r.journal.add(r.commands, true)
	r.commands, r.keys = r.commands[:0], r.keys[:0]
}

// noteExpired notes the keys that have expired. That can wait for the next save.
func (r *recorder) noteExpired() {
	for key := range r.expiring {
		if !r.engine.redis.Exists(key) {
			r.journal.add(appendCommand(nil, "DEL", key), false)
			delete(r.expiring, key)
		}
	}
}
