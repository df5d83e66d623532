package transfer

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/layout"
)

// Key is a kept key, or a piece of a large one. The pieces of a key follow one another.
type Key struct {
	// Partition matters only for a key whose scope is OfPartition.
	Partition int
	// Name is what follows the partition or, for a shared key, the prefix.
	Name string
	// EntryID is set for a stream, whose pieces are one entry each.
	EntryID string
	Text    string
	// Fields is a list's or a set's entries. For other types, names and values take
	// turns: a sorted set's members have their scores for values.
	Fields    []string
	ExpiresAt time.Time
}

// TotalsKey returns the Key of a day's totals.
func TotalsKey(day days.Day, sums map[string]int64) Key {
	return Key{Name: layout.Bare.TotalsKey(day), Fields: fieldsOfSums(sums)}
}

func fieldsOfSums(sums map[string]int64) (fields []string) {
	for _, field := range slices.Sorted(maps.Keys(sums)) {
		fields = append(fields, field, strconv.FormatInt(sums[field], 10))
	}
	return fields
}

// stride returns how many of a Key's Fields make one entry of a type.
func stride(t layout.Type) int {
	if t == layout.List || t == layout.UnsortedSet {
		return 1
	}
	return 2
}

// A piece stays below the limits of a file's line and of a hosted Redis's command.
const (
	pieceFields = 2 * loadBatchSize
	pieceBytes  = 1 << 20
)

// inPieces passes on a key in as many pieces as it needs.
func (k Key) inPieces(t layout.Type, to func(Key) error) error {
	for rest := k.Fields; len(rest) > 0; {
		n := 0
		for size := 0; n < min(len(rest), pieceFields) && size < pieceBytes || n%stride(t) != 0; n++ {
			size += len(rest[n])
		}
		k.Fields, rest = rest[:n], rest[n:]
		if err := to(k); err != nil {
			return err
		}
	}
	if t == layout.String {
		return to(k)
	}
	return nil
}

// WorthSaving reports whether a text is a key that the embedded engine has to save.
func WorthSaving(s *store.Store, key string) bool {
	if row, listed := s.Keys.RowOf(key); listed {
		return row.Life != layout.Temporary
	}
	return strings.HasPrefix(key, string(s.Keys)+":")
}

// KeyChecker refuses keys that no program can have held, in the order of a file.
type KeyChecker struct {
	// Partitions is the program's number of them.
	Partitions int
	last       Key
}

// Check takes one of a program's keys.
func (c *KeyChecker) Check(k Key) error {
	row, listed := layout.PartitionRow(k.Name)
	if k.Partition < 0 || k.Partition >= c.Partitions {
		return fmt.Errorf("the program has no partition %d", k.Partition)
	}
	if listed && row.Scope == layout.OfUser {
		if err := checkin.CheckID("user", userOf(k)); err != nil {
			return err
		}
	}
	return c.checkContent(k, row, listed && row.Name != layout.RecordName)
}

// CheckShared takes a key that belongs to no program.
func (c *KeyChecker) CheckShared(k Key) error {
	row, listed := layout.SharedRow(k.Name)
	return c.checkContent(k, row, listed && row.Scope != layout.OfRegistry && strings.Contains(k.Name, "{"))
}

func (c *KeyChecker) checkContent(k Key, row layout.Row, listed bool) error {
	last := c.last
	c.last = k
	switch id := layout.ParseStreamID(k.EntryID); {
	case !listed || row.Life != layout.Kept:
		return fmt.Errorf("no kept key is named %.64q", k.Name)
	case (row.Type == layout.String) != (len(k.Fields) == 0), (row.Type == layout.Stream) != (k.EntryID != ""):
		return fmt.Errorf("%.64q is not a %s", k.Name, row.Type)
	case len(k.Fields)%stride(row.Type) != 0:
		return errors.New("a field or its value is missing")
	case row.Type == layout.Stream && (id.String() != k.EntryID || id == layout.StreamID{} || k.continues(last) && !layout.ParseStreamID(last.EntryID).Before(id)):
		return fmt.Errorf("%.64q cannot be the stream's next id", k.EntryID)
	}
	for i := 1; i < len(k.Fields); i += 2 {
		if !fits(row, k.Fields[i]) {
			return fmt.Errorf("%.64q holds %.64q where a number must be", k.Name, k.Fields[i])
		}
	}
	return nil
}

// fits reports whether a field of the row can have the value.
func fits(row layout.Row, value string) bool {
	switch {
	case row.Scope == layout.Summed:
		_, err := strconv.ParseInt(value, 10, 64)
		return err == nil
	case row.Type == layout.SortedSet:
		score, err := strconv.ParseFloat(value, 64)
		return err == nil && !math.IsNaN(score)
	default:
		return true
	}
}

// continues reports whether k is a further piece of the same key.
func (k Key) continues(last Key) bool { return k.Name == last.Name && k.Partition == last.Partition }

func userOf(k Key) string {
	_, userID, _ := strings.Cut(k.Name, ":")
	return userID
}
