package layout

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// An entry of the audit is written by the script that makes its change, so it must lie
// in the same Cluster slot. The audit is therefore one sorted set for each slot's tag,
// outside every generation. All scores are 0, and a member is an index's name and an
// entry's id. In AllEntries, the entry itself follows.

// AuditName is the row of the audit.
const AuditName = "audit"

// AuditKey holds the entries that were written in the slot of a tag, braces included.
func (k Keys) AuditKey(tag string) string { return string(k) + ":" + AuditName + ":" + tag }

// PartitionCountsKey is a set of the numbers of partitions that programs have had. They
// give the tags that may have an AuditKey, and the few that may hold one user's entries.
func (k Keys) PartitionCountsKey() string { return k.ProgramsKey() + ":audited" }

// RegistryTag is the tag of the keys that all programs share.
const RegistryTag = "{programs}"

// Tag returns the partition's Cluster tag, braces included.
func (p Partition) Tag() string { return string(p[strings.Index(string(p), "{") : len(p)-1]) }

// AuditEntry is one change, with who made it.
type AuditEntry struct {
	At      time.Time `json:"at"`
	Actor   string    `json:"actor"`
	Action  string    `json:"action"`
	Program *string   `json:"program,omitempty"`
	UserID  *string   `json:"userId,omitempty"`
	Detail  string    `json:"detail"`
	// Order tells apart the entries of one millisecond, or of a stopped clock.
	Order int64 `json:"order,string"`
}

// AuditIndex starts the members that list some entries in the order of their ids.
type AuditIndex string

// AfterAuditIDs sorts after every id, and after all that follows one in a member.
const AfterAuditIDs = "~"

// BoundsOfEntry returns the range of AllEntries that holds only the entry with that id.
func BoundsOfEntry(id string) (from, to string) {
	from = "[" + string(AllEntries) + id
	return from, from + AfterAuditIDs
}

// AllEntries lists every entry, and holds it.
const AllEntries AuditIndex = "e"

// EntriesOfProgram lists the entries about a program.
func EntriesOfProgram(id string) AuditIndex { return AuditIndex("p" + Digest(id)[:11]) }

// EntriesOfUser lists the entries about a user, in any program.
func EntriesOfUser(id string) AuditIndex { return AuditIndex("u" + Digest(id)[:11]) }

// EntriesOfActor lists what one key or person has done.
func EntriesOfActor(name string) AuditIndex { return AuditIndex("a" + Digest(name)[:11]) }

const auditIDLength = 27

// AuditID returns an id, which sorts by time.
func AuditID(at time.Time, order int64) string {
	return fmt.Sprintf("%011x%016x", max(0, at.UnixMilli()), order)
}

// IDIn returns the id of the entry that a member of the index lists.
func (i AuditIndex) IDIn(member string) string {
	return member[len(i):min(len(member), len(i)+auditIDLength)]
}

// Members returns all members that stand for the entry, or none for nil.
func (e *AuditEntry) Members() []any {
	if e == nil {
		return nil
	}
	id := AuditID(e.At, e.Order)
	text, _ := json.Marshal(e) // No field can fail.
	members := []any{string(AllEntries) + id + string(text), string(EntriesOfActor(e.Actor)) + id}
	if e.Program != nil {
		members = append(members, string(EntriesOfProgram(*e.Program))+id)
	}
	if e.UserID != nil {
		members = append(members, string(EntriesOfUser(*e.UserID))+id)
	}
	return members
}

// Scored returns Members as ZADD takes them.
func (e *AuditEntry) Scored() (args []any) {
	for _, member := range e.Members() {
		args = append(args, 0, member)
	}
	return args
}

// DecodeAuditEntry reads a member of AllEntries.
func DecodeAuditEntry(member string) (entry AuditEntry, err error) {
	if err := json.Unmarshal([]byte(member[len(AllEntries)+len(AllEntries.IDIn(member)):]), &entry); err != nil {
		return entry, fmt.Errorf("an entry of the audit is damaged: %w", err)
	}
	return entry, nil
}
