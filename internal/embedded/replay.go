package embedded

import (
	"bufio"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alicebob/miniredis/v2/server"

	"daymark/internal/backup"
)

// expiries has the end of each key with a TTL.
type expiries map[string]time.Time

// replayed is what a replay has learned of a file.
type replayed struct {
	// size is that of the file's sound part, and firstSize runs to the end of its first batch.
	size, firstSize int
	// expiries are yet to be applied, since each command has to find the keys that it first found.
	expiries expiries
}

// replay runs a data file's commands on an empty engine.
func (e *Engine) replay(content []byte) (replayed, error) {
	batches, size, err := soundBatches(content)
	if err != nil {
		return replayed{}, err
	}
	e.gate.Lock()
	defer e.gate.Unlock()
	peer, ends := server.NewPeer(bufio.NewWriter(io.Discard)), expiries{}
	for _, batch := range batches {
		for line := range strings.Lines(string(batch)) {
			words, err := parseCommand(line)
			if err != nil {
				return replayed{}, err
			}
			if words[0] != expiresCommand || len(words) != 3 {
				// A command that fails here failed the first time too.
				e.behind.Dispatch(peer, words)
				continue
			}
			millis, _ := strconv.ParseInt(words[2], 10, 64)
			ends[words[1]] = time.UnixMilli(millis)
			e.redis.SetTTL(words[1], time.Hour)
		}
	}
	// A later command may have taken the TTL away.
	maps.DeleteFunc(ends, func(key string, _ time.Time) bool { return e.redis.TTL(key) == 0 })
	return replayed{size, len(backup.DataFileHeader) + len(batches[0]) + len(lastLineOf(nil)), ends}, nil
}

// expire gives the keys their TTLs, and drops those that have ended.
func (e *Engine) expire(ends expiries) {
	for key, end := range ends {
		if left := time.Until(end); left > 0 {
			e.redis.SetTTL(key, left)
		} else {
			e.redis.Del(key)
		}
	}
}

func (e *Engine) expiries() expiries {
	ends := expiries{}
	for _, key := range e.redis.Keys() {
		if left := e.redis.TTL(key); left > 0 {
			ends[key] = time.Now().Add(left)
		}
	}
	return ends
}

// dump returns the commands that build the chosen keys. Nothing may write meanwhile.
func (e *Engine) dump(chosen func(key string) bool, ends expiries) (text []byte) {
	for _, key := range e.redis.Keys() {
		if !chosen(key) {
			continue
		}
		for _, command := range e.commandsFor(key) {
			text = appendCommand(text, command...)
		}
		if end, expires := ends[key]; expires {
			text = appendExpiry(text, key, end)
		}
	}
	return text
}

func appendExpiry(text []byte, key string, end time.Time) []byte {
	return appendCommand(text, expiresCommand, key, strconv.FormatInt(end.UnixMilli(), 10))
}

// commandsFor asks for a key's type first, so no read of it fails.
func (e *Engine) commandsFor(key string) (commands [][]string) {
	var command []string
	switch e.redis.Type(key) {
	case "string":
		value, _ := e.redis.Get(key)
		command = []string{"SET", key, value}
	case "hash":
		names, _ := e.redis.HKeys(key)
		command = []string{"HSET", key}
		for _, name := range names {
			command = append(command, name, e.redis.HGet(key, name))
		}
	case "list":
		entries, _ := e.redis.List(key)
		command = append([]string{"RPUSH", key}, entries...)
	case "set":
		members, _ := e.redis.Members(key)
		command = append([]string{"SADD", key}, members...)
	case "zset":
		scores, _ := e.redis.SortedSet(key)
		command = []string{"ZADD", key}
		for _, member := range slices.Sorted(maps.Keys(scores)) {
			command = append(command, strconv.FormatFloat(scores[member], 'g', -1, 64), member)
		}
	default:
		entries, _ := e.redis.Stream(key)
		for _, entry := range entries {
			commands = append(commands, append([]string{"XADD", key, entry.ID}, entry.Values...))
		}
		return commands
	}
	return [][]string{command}
}
