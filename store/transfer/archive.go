// Package transfer moves programs out of a store and into one, for backups, restores
// and bulk loads. It follows the table of keys in package layout.
package transfer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/layout"
	"daymark/store/internal/safety"
)

// Archive takes all that cannot be derived: first the origins, then each program,
// followed by what belongs to it, and last the keys that belong to no program.
type Archive interface {
	Origins(origins []string) error
	Program(p Program) error
	User(user User) error
	Key(key Key) error
	Shared(key Key) error
}

// Program is a program apart from the Redis that held it.
type Program struct {
	Rules checkin.Program
	// Generation is set only if the program's feed follows.
	Generation string
	// Lineage is empty if the program's events may get new ids.
	Lineage string
	// TotalsFrom is nil for a program that has no daily totals yet.
	TotalsFrom *days.Day
	Changes    []checkin.ProgramChange
}

// User is a user's record, and their history as it is stored, newest first.
type User struct {
	ID      string
	Record  checkin.Record
	History []string
}

// Extent says whether an Archive gets the feeds: the kept keys whose scope is OfPartition.
// They agree with the records only if nothing is written meanwhile.
type Extent bool

// The extents.
const (
	WithoutFeeds Extent = false
	WithFeeds    Extent = true
)

// Save passes on every stored program, while writes go on. It goes past one whose
// definition is damaged, and returns the reasons as leftOut.
func Save(ctx context.Context, s *store.Store, extent Extent, to Archive) (leftOut, err error) {
	if err := s.Safety.CheckData(ctx); err != nil {
		return nil, err
	}
	programs, leftOut := s.StoredPrograms(ctx)
	if leftOut != nil && (len(programs) == 0 || !onlyDamaged(leftOut)) {
		return nil, leftOut
	}
	// The origins are read second. If Redis is emptied in between, reading the users fails.
	origins, err := Origins(ctx, s)
	if err != nil {
		return nil, err
	}
	if err := to.Origins(origins); err != nil {
		return nil, err
	}
	for _, p := range programs {
		if err := archiveProgram(ctx, &p, extent, to); err != nil {
			return nil, fmt.Errorf("program %q: %w", p.ID, err)
		}
	}
	if err := archiveShared(ctx, s, to); err != nil {
		return nil, err
	}
	return leftOut, s.Safety.CheckData(ctx)
}

// onlyDamaged reports whether every error in a tree of joined ones is about a
// damaged definition. A program of another release is sound, so it is not left out.
func onlyDamaged(err error) bool {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return !slices.ContainsFunc(joined.Unwrap(), func(err error) bool { return !onlyDamaged(err) })
	}
	_, unreadable := errors.AsType[*store.UnreadableError](err)
	return unreadable && !errors.Is(err, layout.ErrNewer) && !errors.Is(err, layout.ErrOlder)
}

func archiveProgram(ctx context.Context, p *store.Program, extent Extent, to Archive) error {
	changes := redis.NewStringCmd(ctx, "hget", p.Store.Keys.ChangesKey(), p.ID)
	if err := p.Store.Redis.Do(ctx, changes); err != nil {
		return err
	}
	archived := Program{Rules: *p.Program, Lineage: p.Lineage(), TotalsFrom: new(p.TotalsFrom())}
	if extent == WithFeeds {
		archived.Generation = p.Generation()
	}
	// A list that is missing or damaged is no reason to go without the users.
	_ = json.Unmarshal([]byte(changes.Val()), &archived.Changes)
	if err := to.Program(archived); err != nil {
		return err
	}
	if err := archiveUsers(ctx, p, to); err != nil {
		return err
	}
	if err := archiveKeys(ctx, p, extent, to); err != nil {
		return err
	}
	if _, err := p.Current(ctx); err != nil {
		return err
	}
	vanished, err := p.Vanished(ctx)
	if vanished {
		return safety.ErrLost
	}
	return err
}
