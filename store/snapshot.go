package store

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"daymark/internal/checkin"
)

// Snapshot is a copy of the keys that cannot be derived, for an engine that has
// to keep them on disk itself.
type Snapshot map[string]Value

// Value is what a string, a hash or a stream holds.
type Value struct {
	Text string
	// Fields alternates a hash's names and values.
	Fields    []string
	Entries   []StreamEntry
	ExpiresAt time.Time
}

// StreamEntry is one entry of a stream. Its Fields alternate names and values.
type StreamEntry struct {
	ID     string
	Fields []string
}

// ShortLived is a partition's string or hash, or one entry of its stream. A data
// file holds it as JSON.
type ShortLived struct {
	Partition int       `json:"partition"`
	Name      string    `json:"name"`
	EntryID   string    `json:"entryId,omitempty"`
	Text      string    `json:"text,omitempty"`
	Fields    []string  `json:"fields,omitempty"`
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
}

// shortLivedType returns the type of a key that is neither a record nor derived,
// and has to outlast a restart. For any other key it returns "".
func shortLivedType(name string) string {
	const bare partition = ""
	switch name {
	case bare.eventsKey():
		return "stream"
	case bare.webhookKey():
		return "hash"
	case bare.trimmedKey():
		return "string"
	}
	// Only an idempotency key's receipt is named by a digest. The rest guard
	// against a resend, and none comes after a restart.
	if receipt, ok := strings.CutPrefix(name, bare.receiptKey("")); ok && len(receipt) == digestLength {
		return "string"
	}
	return ""
}

var digestLength = len(digest())

// ShortLivedChecker returns a check for a program's short-lived keys, in their
// order. It refuses what no program with that many partitions can have held.
func ShortLivedChecker(partitions int) func(ShortLived) error {
	newest := make([]streamID, partitions)
	return func(k ShortLived) error {
		shape := "string"
		if k.EntryID != "" {
			shape = "stream"
		} else if len(k.Fields) > 0 {
			shape = "hash"
		}
		switch id := parseStreamID(k.EntryID); {
		case k.Partition < 0 || k.Partition >= partitions:
			return fmt.Errorf("the program has no partition %d", k.Partition)
		case shortLivedType(k.Name) != shape:
			return fmt.Errorf("no short-lived %s is named %.64q", shape, k.Name)
		case shape != "string" && (len(k.Fields) == 0 || len(k.Fields)%2 != 0):
			return errors.New("a field or its value is missing")
		case shape == "stream" && (id.String() != k.EntryID || !newest[k.Partition].before(id)):
			return fmt.Errorf("%.64q cannot be the stream's next id", k.EntryID)
		case shape == "stream":
			newest[k.Partition] = id
		}
		return nil
	}
}

// splitKey returns a key's partition and its name there; both are empty for a
// key that lies in none.
func splitKey(key string) (part partition, name string) {
	const endOfTag = "}:"
	before, name, ok := strings.Cut(key, endOfTag)
	if !ok {
		return "", ""
	}
	return partition(key[:len(before)+len(endOfTag)]), name
}

// InSnapshot reports whether a Snapshot needs the key.
func (s *Store) InSnapshot(key string) bool {
	if !strings.HasPrefix(key, s.prefix) {
		return false
	}
	_, name := splitKey(key)
	return strings.HasPrefix(name, recordMark) || shortLivedType(name) != "" || key == s.programsKey()
}

// Archive takes programs, each followed by its users and its short-lived keys.
type Archive interface {
	Program(rules checkin.Program, generation string) error
	User(userID string, record checkin.Record) error
	ShortLived(key ShortLived) error
}

// Archive writes out a snapshot's programs. It does not touch Redis.
func (s *Store) Archive(snapshot Snapshot, to Archive) error {
	names := map[partition][]string{}
	for key := range snapshot {
		part, name := splitKey(key)
		names[part] = append(names[part], name)
	}
	for field := range slices.Chunk(snapshot[s.programsKey()].Fields, 2) {
		p, err := s.decodeProgram(field[1])
		if err == nil {
			err = to.Program(*p.Program, p.definition.Generation)
		}
		for i := 0; err == nil && i < len(p.partitions); i++ {
			part := p.partitions[i]
			if err = snapshot.archiveUsers(part, names[part], to); err == nil {
				err = snapshot.archiveShortLived(i, part, names[part], to)
			}
		}
		if err != nil {
			return fmt.Errorf("program %q: %w", field[0], err)
		}
	}
	return nil
}

// archiveUsers goes by number, so that users keep their order when they are loaded.
func (snapshot Snapshot) archiveUsers(part partition, names []string, to Archive) error {
	records := map[string]*storedRecord{}
	for _, name := range names {
		if userID, ok := strings.CutPrefix(name, recordMark); ok {
			record, err := decodeRecord(userID, snapshot[part.recordKey(userID)].Text)
			if err != nil {
				return err
			}
			records[userID] = &record
		}
	}
	byNumber := func(a, b string) int { return cmp.Compare(records[a].number, records[b].number) }
	for _, userID := range slices.SortedFunc(maps.Keys(records), byNumber) {
		if err := to.User(userID, records[userID].Record); err != nil {
			return err
		}
	}
	return nil
}

func (snapshot Snapshot) archiveShortLived(i int, part partition, names []string, to Archive) error {
	for _, name := range names {
		switch shortLivedType(name) {
		case "stream":
			for _, entry := range snapshot[string(part)+name].Entries {
				if err := to.ShortLived(ShortLived{Partition: i, Name: name, EntryID: entry.ID, Fields: entry.Fields}); err != nil {
					return err
				}
			}
		case "hash", "string":
			value := snapshot[string(part)+name]
			if err := to.ShortLived(ShortLived{i, name, "", value.Text, value.Fields, value.ExpiresAt}); err != nil {
				return err
			}
		}
	}
	return nil
}
