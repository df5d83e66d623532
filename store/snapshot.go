package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"daymark/checkin/days"
	"daymark/store/internal/layout"
)

// Snapshot is a copy of the keys that cannot be derived, for an engine that has
// to keep them on disk itself.
type Snapshot map[string]Value

// Value is what a string, a hash, a list or a stream holds.
type Value struct {
	Text string
	// Fields is a list's entries, or a hash's names and values in turn.
	Fields    []string
	Entries   []StreamEntry
	ExpiresAt time.Time
}

// StreamEntry is one entry of a stream. Its Fields alternate names and values.
type StreamEntry struct {
	ID     string
	Fields []string
}

func (v Value) hash() map[string]string {
	hash := map[string]string{}
	for field := range slices.Chunk(v.Fields, 2) {
		hash[field[0]] = field[1]
	}
	return hash
}

// InSnapshot reports whether a Snapshot needs the key.
func (s *Store) InSnapshot(key string) bool {
	if !strings.HasPrefix(key, string(s.Keys)) {
		return false
	}
	_, name := layout.SplitKey(key)
	for _, mark := range []string{layout.RecordMark, layout.HistoryMark, layout.TotalsMark} {
		if strings.HasPrefix(name, mark) {
			return true
		}
	}
	return shortLivedType(name) != "" ||
		key == s.Keys.ProgramsKey() || key == s.Keys.ChangesKey() || key == s.Keys.OriginKey() || key == s.Keys.RestoredKey()
}

// ArchiveSnapshot is Archive for a snapshot, with the generations and the
// short-lived keys. It does not touch Redis.
func (s *Store) ArchiveSnapshot(snapshot Snapshot, to Archive) error {
	restored := slices.Collect(maps.Keys(snapshot[s.Keys.RestoredKey()].hash()))
	if err := to.Origins(listOrigins(snapshot[s.Keys.OriginKey()].Text, restored)); err != nil {
		return err
	}
	names := map[layout.Partition][]string{}
	for key := range snapshot {
		part, name := layout.SplitKey(key)
		names[part] = append(names[part], name)
	}
	changes := snapshot[s.Keys.ChangesKey()].hash()
	for field := range slices.Chunk(snapshot[s.Keys.ProgramsKey()].Fields, 2) {
		id, stored := field[0], field[1]
		p, err := s.decodeProgram(stored)
		if err == nil {
			err = programSnapshot{Program: p, values: snapshot, names: names}.archive(changes[id], to)
		}
		if err != nil {
			return fmt.Errorf("program %q: %w", id, err)
		}
	}
	return nil
}

// programSnapshot is a Snapshot seen from one program.
type programSnapshot struct {
	*Program
	values Snapshot
	// names lists the keys of each partition.
	names map[layout.Partition][]string
}

func (p programSnapshot) archive(changes string, to Archive) error {
	archived := p.archived(changes)
	archived.Generation = p.Generation()
	if err := to.Program(archived); err != nil {
		return err
	}
	for i, part := range p.Parts {
		if err := p.archiveUsers(part, to); err != nil {
			return err
		}
		if err := p.archiveShortLived(i, part, to); err != nil {
			return err
		}
	}
	return p.archiveTotals(to)
}

// archiveUsers goes by number, so that users keep their order when they are loaded.
func (p programSnapshot) archiveUsers(part layout.Partition, to Archive) error {
	records := map[string]*layout.StoredRecord{}
	for _, name := range p.names[part] {
		if userID, ok := strings.CutPrefix(name, layout.RecordMark); ok {
			record, err := layout.DecodeRecord(userID, p.values[part.RecordKey(userID)].Text)
			if err != nil {
				return err
			}
			records[userID] = &record
		}
	}
	byNumber := func(a, b string) int { return cmp.Compare(records[a].Number, records[b].Number) }
	for _, userID := range slices.SortedFunc(maps.Keys(records), byNumber) {
		history := p.values[part.HistoryKey(userID)].Fields
		user := ArchivedUser{ID: userID, Record: records[userID].Record, History: history[:min(len(history), p.HistoryLength)]}
		if err := to.User(user); err != nil {
			return err
		}
	}
	return nil
}

func (p programSnapshot) archiveTotals(to Archive) error {
	days := map[days.Day]DayTotals{}
	for _, part := range p.Parts {
		for _, name := range p.names[part] {
			day, ok := totalsDay(name)
			if !ok {
				continue
			}
			if days[day].Sums == nil {
				days[day] = DayTotals{Day: day, Sums: map[string]int64{}}
			}
			if err := days[day].add(p.values[part.TotalsKey(day)].hash()); err != nil {
				return err
			}
		}
	}
	for _, day := range slices.Sorted(maps.Keys(days)) {
		if err := to.Totals(days[day]); err != nil {
			return err
		}
	}
	return nil
}

func (p programSnapshot) archiveShortLived(i int, part layout.Partition, to Archive) error {
	for _, name := range p.names[part] {
		switch shortLivedType(name) {
		case "stream":
			for _, entry := range p.values[string(part)+name].Entries {
				if err := to.ShortLived(ShortLived{Partition: i, Name: name, EntryID: entry.ID, Fields: entry.Fields}); err != nil {
					return err
				}
			}
		case "hash", "string":
			value := p.values[string(part)+name]
			key := ShortLived{Partition: i, Name: name, Text: value.Text, Fields: value.Fields, ExpiresAt: value.ExpiresAt}
			if err := to.ShortLived(key); err != nil {
				return err
			}
		}
	}
	return nil
}
