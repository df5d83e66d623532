package layout

import (
	"slices"
	"strings"
)

// Table has a row for every key. Backups, restores, the embedded engine, verify and
// erasing follow it, so a new key needs nothing else. A test fails on a key without one.
var Table = []Row{
	// Programs.
	{"{programs}", Hash, Kept, OfRegistry},
	{"changes", Hash, Kept, OfRegistry},
	{"origin", String, Kept, OfRegistry},
	{"restored", Hash, Kept, OfRegistry},
	{"lost", String, Kept, OfRegistry},
	{"accepted", UnsortedSet, Kept, OfRegistry},
	{"fenced", UnsortedSet, Kept, OfRegistry},
	{"durable", String, Kept, OfRegistry},
	{"trash", SortedSet, Kept, OfRegistry},
	{"active", Hash, Temporary, OfAll},
	{"wait", String, Temporary, OfAll},
	{"fence", String, Derived, OfPartition},
	{"walk", String, Derived, OfPartition},

	// Users.
	{RecordName, String, Kept, OfUser},
	{HistoryName, List, Kept, OfUser},
	{"next", String, Derived, OfPartition},
	{idsName, Hash, Derived, OfPartition},

	// Staff.
	{"access", Hash, Kept, OfAccess},
	{AuditName, SortedSet, Kept, OfAll},
	{"audited", UnsortedSet, Kept, OfAll},

	// Analytics.
	{"day", String, Derived, OfPartition},
	{"first", String, Derived, OfPartition},
	{"everyone", String, Derived, OfPartition},
	{"tag", String, Derived, OfPartition},
	{"counts", Hash, Derived, OfPartition},
	{"memo", String, Derived, OfPartition},
	{"scratch", String, Temporary, OfPartition},
	{"totals", Hash, Kept, Summed},

	// Points and stock.
	{LedgerName, Hash, Kept, Summed},
	{"filed", Hash, Saved, OfPartition},
	{"filings", String, Derived, OfPartition},
	{"refs", Hash, Kept, OfUser},
	{"lots", SortedSet, Derived, OfPartition},
	{StockName, Hash, Kept, OfProgram},
	{"reserved", Hash, Saved, OfPartition},
	{"verdict", Hash, Saved, OfPartition},

	// Boards.
	{"rank", SortedSet, Derived, OfPartition},
	{"expiry", SortedSet, Derived, OfPartition},
	{"remind", SortedSet, Derived, OfPartition},
	{"roster", SortedSet, Derived, OfPartition},

	// Contests.
	{"table", SortedSet, Derived, OfPartition},
	{"waiting", SortedSet, Derived, OfPartition},
	{"groups", SortedSet, Kept, OfProgram},
	{"seats", Hash, Kept, OfProgram},
	{"results", Hash, Kept, OfProgram},
	{"seat", Hash, Temporary, OfProgram},
	{"paid", UnsortedSet, Temporary, OfProgram},

	// Receipts.
	{receiptsName, Hash, Kept, ByUser},
	{"r", String, Kept, OfPartition},
	{"sent", String, Temporary, OfPartition},
	{"deadlines", SortedSet, Saved, OfPartition},
	{"expired", String, Temporary, OfPartition},
	{"quota", Hash, Temporary, OfPartition},

	// Events.
	{"events", Stream, Kept, OfPartition},
	{"trimmed", String, Kept, OfPartition},
	{"webhook", Hash, Kept, OfPartition},
	{"lease", String, Temporary, OfPartition},
	{"parked", SortedSet, Kept, OfPartition},
	{"erased", Hash, Kept, OfPartition},
	{"delivering", String, Temporary, OfAll},
	{"retentions", SortedSet, Temporary, OfAll},
}

// Row describes all keys whose name is Name, or starts with Name and a colon.
type Row struct {
	Name  string
	Type  Type
	Life  Life
	Scope Scope
}

// Type is a key's type, as Redis's TYPE spells it.
type Type string

// The types.
const (
	String      Type = "string"
	Hash        Type = "hash"
	List        Type = "list"
	UnsortedSet Type = "set"
	SortedSet   Type = "zset"
	Stream      Type = "stream"
)

// Life says what it takes to lose a key.
type Life int

const (
	// Derived keys are built again from the records and the rules.
	Derived Life = iota
	// Temporary keys can be lost with no harm, so the embedded engine does not save them.
	Temporary
	// Kept keys cannot be derived, so backups hold them.
	Kept
	// Saved keys cannot be derived either, but only the embedded engine saves them. What a
	// restore needs of them, a backup works into a kept key.
	Saved
)

// Scope says whose a key is, and so where it lies and where a restore puts it.
type Scope int

const (
	// OfUser is NAME:ID in that user's partition. A backup reads it at the same moment
	// as the record, and erasing the user removes it. It has no TTL.
	OfUser Scope = iota
	// ByUser is a hash, a set or a sorted set in each partition, whose fields or members
	// are its users' ids. A restore puts each of them in its user's partition.
	ByUser
	// Summed is a hash of whole numbers in each partition, which readers add up. A
	// restore puts the sums in the first partition.
	Summed
	// OfProgram lies in the program's first partition. A backup reads it after the users.
	OfProgram
	// OfPartition means something only where it lies, as events and receipts do. Only a
	// data file holds it, and a restore with other partitions leaves it behind.
	OfPartition
	// OfAll belongs to no program, and outlives them. Its key is prefix:{programs}:NAME,
	// or prefix:NAME:{tag} to lie beside a partition. A restore adds to what is there.
	OfAll
	// OfAccess is OfAll that a restore brings back only on request.
	OfAccess
	// OfRegistry is OfAll that a backup does not copy, since it is about this Redis, or a restore writes it anew.
	OfRegistry
)

// Shared reports whether keys of the scope lie outside every program.
func (s Scope) Shared() bool { return s >= OfAll }

// rowFor goes by the first word of a name.
func rowFor(name string) (Row, bool) {
	first, _, _ := strings.Cut(name, ":")
	if i := slices.IndexFunc(Table, func(row Row) bool { return row.Name == first }); i >= 0 {
		return Table[i], true
	}
	return Row{}, false
}

// KeptRows returns the rows of the kept keys of a scope.
func KeptRows(scope Scope) []Row {
	return slices.DeleteFunc(slices.Clone(Table), func(row Row) bool { return row.Life != Kept || row.Scope != scope })
}

// UserKey returns a user's key of a row whose scope is OfUser.
func (p Partition) UserKey(name, userID string) string { return string(p) + name + ":" + userID }

// PartitionRow returns the row of a key, given its name in a partition.
func PartitionRow(name string) (Row, bool) {
	row, ok := rowFor(name)
	return row, ok && !row.Scope.Shared()
}

// SharedRow returns the row of a key outside every program, given what follows the prefix.
func SharedRow(name string) (Row, bool) {
	row, ok := rowFor(strings.TrimPrefix(name, "{programs}:"))
	return row, ok && row.Scope.Shared()
}

// RowOf returns the row of a whole key.
func (k Keys) RowOf(key string) (Row, bool) {
	rest, ok := strings.CutPrefix(key, string(k)+":")
	if !ok {
		return Row{}, false
	}
	if row, ok := SharedRow(rest); ok {
		return row, true
	}
	_, name := SplitKey(rest)
	return PartitionRow(name)
}
