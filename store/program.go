package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/internal/layout"
	"daymark/store/internal/tables"
)

// Program is a program's rules and keys as they were when it was read.
type Program struct {
	*checkin.Program
	// Store and Parts, its partitions, are for the packages below this one.
	Store *Store
	Parts []layout.Partition

	definition *layout.Definition
	// stored is the registry's text, to compare against when it is replaced.
	stored   string
	timeline days.Timeline
}

// Generation is in each of the program's keys.
func (p *Program) Generation() string { return p.definition.Generation }

// Revision is new at each change of the definition, and is what the fences hold.
func (p *Program) Revision() string { return p.definition.Revision }

// SavedRevision is the revision that admins see, which Amend leaves as it is.
func (p *Program) SavedRevision() string {
	saved, _, _ := strings.Cut(p.Revision(), ".")
	return saved
}

// ContestHome returns where the program's contests keep their seats and results.
func (p *Program) ContestHome() tables.Home {
	return tables.Home{Redis: p.Store.Redis, Seats: p.Store.seats, Part: p.Parts[0]}
}

// Stored is false for the default program before anything is written to it.
func (p *Program) Stored() bool { return p.Generation() != layout.UnstoredGeneration }

// TotalsFrom returns the day since which the daily totals have been counted.
func (p *Program) TotalsFrom() days.Day { return p.definition.TotalsFrom }

// PartitionOf returns the partition that holds a user.
func (p *Program) PartitionOf(userID string) layout.Partition {
	return p.Parts[layout.PartitionIndex(userID, len(p.Parts))]
}

// KeptBoards returns the boards that writes keep up on a day of the program.
func (p *Program) KeptBoards(today days.Day) layout.KeptBoards {
	return layout.BoardsKeptOn(p.Program, today)
}

// DayAt returns the date of an instant in the program's zone.
func (p *Program) DayAt(instant time.Time) days.Day { return p.timeline.DayAt(instant) }

// Today returns the date in the program's zone.
func (p *Program) Today(ctx context.Context) days.Day { return p.DayAt(p.Store.Now(ctx)) }

// DayEndsAt returns the end of Today.
func (p *Program) DayEndsAt(ctx context.Context) time.Time { return p.timeline.End(p.Today(ctx)) }

// Program reads a program from Redis. The default one always exists.
func (s *Store) Program(ctx context.Context, id string) (*Program, error) {
	if err := checkin.CheckProgramID("program", id); err != nil {
		return nil, err
	}
	if p, err := s.findProgram(ctx, id); p != nil || err != nil {
		return p, err
	}
	// After a loss of data, the program only seems to be missing.
	if err := s.Safety.CheckData(ctx); err != nil {
		return nil, err
	}
	if id != checkin.DefaultProgram {
		return nil, checkin.ErrNoProgram(id)
	}
	return s.NewProgram(ctx, id), nil
}

// ProgramFor is Program for a caller who may be a user with their own token. For
// any other, tokenOf is nil.
func (s *Store) ProgramFor(ctx context.Context, id string, tokenOf *string) (*Program, error) {
	p, err := s.Program(ctx, id)
	if err != nil {
		return nil, err
	}
	return p, p.Admit(ctx, tokenOf)
}

// Admit hides a program for members from the token of a user who has no record in it.
func (p *Program) Admit(ctx context.Context, tokenOf *string) error {
	if tokenOf == nil || !p.MembersOnly {
		return nil
	}
	user, err := p.Store.User(ctx, p.ID, *tokenOf)
	if err != nil {
		return err
	}
	return user.Permit()
}

// NewProgram returns a program with the default settings, and does not store it.
func (s *Store) NewProgram(ctx context.Context, id string) *Program {
	d := s.newDefinition(ctx, checkin.NewProgram(id), layout.UnstoredGeneration)
	d.Revision = layout.FirstRevision
	return s.programOf(d)
}

// newDefinition is for a program that is created or restored.
func (s *Store) newDefinition(ctx context.Context, rules checkin.Program, generation string) *layout.Definition {
	rules.DrawSecret = cmp.Or(rules.DrawSecret, rand.Text())
	return &layout.Definition{
		Layout: layout.Current, Rules: rules, Generation: generation, Revision: layout.NewToken(),
		TotalsFrom: rules.Timeline().DayAt(s.Now(ctx)),
	}
}

// Programs returns every program: the default one, and then the others by id.
// If some cannot be read, it returns the rest with an error that names them.
func (s *Store) Programs(ctx context.Context) ([]Program, error) {
	registry, err := s.Registry(ctx)
	if err == nil && len(registry) == 0 {
		err = s.Safety.CheckData(ctx)
	}
	if err != nil {
		return nil, err
	}
	programs, failures := s.openAll(ctx, registry)
	if registry[checkin.DefaultProgram] != "" {
		return programs, failures
	}
	return append([]Program{*s.NewProgram(ctx, checkin.DefaultProgram)}, programs...), failures
}

// StoredPrograms is Programs without a default one that is not stored yet.
func (s *Store) StoredPrograms(ctx context.Context) ([]Program, error) {
	registry, err := s.Registry(ctx)
	if err != nil {
		return nil, err
	}
	return s.openAll(ctx, registry)
}

// Registry returns each stored definition by its program's id.
func (s *Store) Registry(ctx context.Context) (map[string]string, error) {
	all := redis.NewMapStringStringCmd(ctx, "hgetall", s.Keys.ProgramsKey())
	err := s.Redis.Do(ctx, all)
	return all.Val(), err
}

func (s *Store) openAll(ctx context.Context, registry map[string]string) (programs []Program, failures error) {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(registry)), func(id string) bool { return id == checkin.DefaultProgram })
	for _, id := range append([]string{checkin.DefaultProgram}, others...) {
		p, err := s.openProgram(ctx, id, registry[id])
		failures = errors.Join(failures, err)
		if p != nil {
			programs = append(programs, *p)
		}
	}
	return programs, failures
}

// Unused reports that no program is stored under the prefix.
func (s *Store) Unused(ctx context.Context) (bool, error) {
	exists := redis.NewIntCmd(ctx, "exists", s.Keys.ProgramsKey())
	err := s.Redis.Do(ctx, exists)
	return err == nil && exists.Val() == 0, err
}

// cachedProgram saves a round trip for a caller that goes on to check the fence.
func (s *Store) cachedProgram(ctx context.Context, id string) (*Program, error) {
	if p, ok := s.programs.Load(id); ok {
		return p.(*Program), nil
	}
	return s.Program(ctx, id)
}

// findProgram returns nil if no such program is stored.
func (s *Store) findProgram(ctx context.Context, id string) (*Program, error) {
	stored, err := s.storedDefinition(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.openProgram(ctx, id, stored)
}

func (s *Store) storedDefinition(ctx context.Context, id string) (string, error) {
	get := redis.NewStringCmd(ctx, "hget", s.Keys.ProgramsKey(), id)
	err := s.Redis.Do(ctx, get)
	return get.Val(), err
}

// UnreadableError says that a stored program cannot be read.
type UnreadableError struct {
	Program string
	cause   error
}

func (e *UnreadableError) Error() string { return fmt.Sprintf("program %q: %v", e.Program, e.cause) }

func (e *UnreadableError) Unwrap() error { return e.cause }

// ofAnotherRelease tells a program that is sound, but not in this release's layout, from a damaged one.
func ofAnotherRelease(err error) bool {
	return errors.Is(err, layout.ErrNewer) || errors.Is(err, layout.ErrOlder)
}

// openProgram makes a Program of the registry's text, or nil of none. It first
// finishes a change that was left pending.
func (s *Store) openProgram(ctx context.Context, id, stored string) (*Program, error) {
	if cached, ok := s.programs.Load(id); ok && cached.(*Program).stored == stored {
		return cached.(*Program), nil
	}
	if stored == "" {
		s.programs.Delete(id)
		return nil, nil
	}
	p, err := s.decodeProgram(stored)
	if err != nil {
		return nil, &UnreadableError{id, err}
	}
	if p.definition.Pending != nil {
		if err := p.resolvePending(ctx); err != nil {
			return nil, err
		}
		return s.findProgram(ctx, id)
	}
	s.programs.Store(id, p)
	return p, nil
}

func (s *Store) decodeProgram(stored string) (*Program, error) {
	d, err := layout.DecodeDefinition(stored)
	if err != nil {
		return nil, err
	}
	p := s.programOf(d)
	p.stored = stored
	return p, nil
}

func (s *Store) programOf(d *layout.Definition) *Program {
	return &Program{
		Program:    &d.Rules,
		Store:      s,
		Parts:      s.Keys.Partitions(d.Generation, d.Rules.Partitions),
		definition: d,
		timeline:   d.Rules.Timeline(),
	}
}
