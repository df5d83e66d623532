package layout

import (
	"encoding/json"
	"errors"
	"fmt"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/checkin/fault"
)

// Current is the version of a program's keys and of its definition.
const Current = 3

// Definition is a program as the registry holds it, in JSON.
type Definition struct {
	Layout int             `json:"layout"`
	Rules  checkin.Program `json:"rules"`
	// Generation is in every key, so a deleted program's keys are out of reach at once.
	Generation string `json:"generation"`
	// Lineage is the generation that a restored program first had.
	Lineage string `json:"lineage,omitempty"`
	// Revision is new at each save, and each partition's fence holds a copy.
	Revision string `json:"revision"`
	// Pending replaces this definition if the program turns out to have no users.
	Pending *Definition `json:"pending,omitempty"`
	// CatchUp is the latest change that touched every user.
	CatchUp CatchUp `json:"walk,omitzero"`
	// TotalsFrom is the day since which the daily totals have been counted.
	TotalsFrom days.Day `json:"totalsFrom"`
	// Migrating is the number of the next migration to finish, or 0 if none is left.
	Migrating int `json:"migrating,omitempty"`
	// Changes is set on a definition that is yet to be stored, to replace the
	// program's list of changes. The list is long and seldom read, so it is kept apart.
	Changes []checkin.ProgramChange `json:"changes,omitzero"`
	// Audit is likewise set only until the definition is stored, in the same step.
	Audit *AuditEntry `json:"audit,omitempty"`
}

// CatchUp is one pass over a program's users that brings them up to its rules.
type CatchUp struct {
	Token string `json:"token"`
	// Reindex is set if the index lacks entries even for records that do not change.
	Reindex bool `json:"reindex,omitempty"`
}

// The default program has these until it is stored. It keeps the revision then,
// since its rules do not change.
const (
	UnstoredGeneration = "unstored"
	FirstRevision      = "first"
)

// ErrNewer is the end of the message about something that only a later release can read.
var ErrNewer = errors.New("upgrade Daymark")

// ErrOlder is the end of the message about something that is yet to be migrated.
var ErrOlder = errors.New("run daymark upgrade, or start a server")

// DecodeDefinition checks only what finding the keys and the date depends on. The
// limits on input are not applied again: the release that stored the rules may
// have had others. With an error it still returns what it could read.
func DecodeDefinition(text string) (*Definition, error) {
	var d Definition
	err := json.Unmarshal([]byte(text), &d)
	if d.Layout > Current {
		return &d, fmt.Errorf("it has layout %d, and this release reads up to %d: %w", d.Layout, Current, ErrNewer)
	}
	if err == nil && d.Layout > 0 && d.Layout < Current {
		return &d, fmt.Errorf("it was stored by an earlier release: %w", ErrOlder)
	}
	if err == nil {
		_, err = days.LoadZone(d.Rules.TimeZone)
	}
	if err == nil {
		err = fault.Between("partitions", d.Rules.Partitions, 1, checkin.MaxPartitions)
	}
	if err != nil {
		// The cause is not wrapped, since it is no fault of a caller's input.
		return &d, fmt.Errorf("its definition is damaged: %s", err.Error())
	}
	return &d, nil
}
