package store

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed program_registry.lua
var registrySource string

var registryScript = conn.NewScript(registrySource)

// revised returns a copy of the program's definition under a new revision.
func (p *Program) revised() *layout.Definition {
	next := *p.definition
	next.Revision, next.Pending = layout.NewToken(), nil
	return &next
}

// Amend lets a job change what it keeps beside the settings. That is no save, but as after
// one, no write that followed the old values can commit. It returns ErrConflict if p is no longer the program.
func (p *Program) Amend(ctx context.Context, edit func(*checkin.Program)) error {
	next := *p.definition
	next.Revision = p.SavedRevision() + "." + layout.NewToken()
	edit(&next.Rules)
	_, err := p.Store.replaceProgram(ctx, p, next)
	return err
}

// replaceProgram returns ErrConflict if old, which is nil for none, is no longer
// the program. Once it has succeeded, no write under old's rules can commit.
func (s *Store) replaceProgram(ctx context.Context, old *Program, next layout.Definition) (*Program, error) {
	var changes []byte
	var err error
	if next.Changes != nil {
		changes, err = json.Marshal(next.Changes)
	}
	audit := next.Audit
	next.Changes, next.Audit = nil, nil
	stored, encodeErr := json.Marshal(next)
	if err := errors.Join(err, encodeErr); err != nil {
		return nil, err
	}
	p := s.programOf(&next)
	p.stored = string(stored)
	change := swap{id: p.ID, text: p.stored, generation: next.Generation, changes: string(changes), partitions: len(p.Parts), audit: audit}
	if err := s.swapDefinition(ctx, old, change); err != nil {
		return nil, err
	}
	_ = s.Safety.CheckData(ctx) // The data may have got its origin just now.
	return p, p.AlignFences(ctx)
}

// swap is what takes the place of a definition. With only an id, nothing does.
type swap struct {
	id, text, generation, changes string
	partitions                    int
	audit                         *layout.AuditEntry
}

// trashDelay lets every server notice that a program is gone before its keys go.
const trashDelay = 2 * time.Second

func (s *Store) swapDefinition(ctx context.Context, old *Program, next swap) error {
	// After a loss the program may only seem to be new.
	if err := s.Safety.CheckData(ctx); err != nil {
		return err
	}
	var was, retired string
	if old != nil {
		was = old.stored
		if old.Generation() != next.generation {
			retired = old.Generation()
		}
	}
	keys := []string{
		s.Keys.ProgramsKey(), s.Keys.TrashKey(), s.Keys.ChangesKey(), s.Keys.ActiveKey(), s.Keys.OriginKey(),
		s.Keys.AuditKey(layout.RegistryTag), s.Keys.PartitionCountsKey(),
	}
	args := []any{next.id, was, next.text, next.generation, retired, time.Now().Add(trashDelay).UnixMilli(), next.changes, layout.NewToken(), layout.NewsField, next.partitions}
	defer s.sharedSurvey.outdated.Store(true)
	call := registryScript.Call(ctx, keys, append(args, next.audit.Members()...)...)
	if err := s.Redis.EvalConfirmed(ctx, registryScript, call); err != nil {
		return err
	}
	if call.Val() == int64(0) {
		return ErrConflict
	}
	if retired != "" {
		return old.dropFences(ctx)
	}
	return nil
}

// replaceIfEmpty is replaceProgram that returns refusal if the program has users.
// No script can see all partitions, so the change is first left pending, which
// stops writes until resolvePending has looked for users.
func (p *Program) replaceIfEmpty(ctx context.Context, next *layout.Definition, refusal error) (*Program, error) {
	used, err := p.HasUsers(ctx)
	if err != nil {
		return nil, err
	}
	if used {
		return nil, refusal
	}
	paused := p.revised()
	paused.Pending = next
	if _, err := p.Store.replaceProgram(ctx, p, *paused); err != nil {
		return nil, err
	}
	current, err := p.Store.findProgram(ctx, p.ID)
	if err == nil && (current == nil || current.Revision() != next.Revision) {
		return nil, ErrConflict
	}
	return current, err
}

// resolvePending is run by whoever finds the change, so a server that dies
// half-way leaves nothing stuck.
func (p *Program) resolvePending(ctx context.Context) error {
	if err := p.AlignFences(ctx); err != nil {
		return err
	}
	used, err := p.HasUsers(ctx)
	if err != nil {
		return err
	}
	next := p.definition.Pending
	if used {
		next = p.revised()
	}
	_, err = p.Store.replaceProgram(ctx, p, *next)
	return UnlessConflict(err)
}

// HasUsers reports whether any user has a record in the program.
func (p *Program) HasUsers(ctx context.Context) (bool, error) {
	populations, err := p.Populations(ctx)
	if err != nil {
		return false, err
	}
	for i, part := range p.Parts {
		for block := 0; block*layout.IDsPerBlock < populations[i]; block++ {
			exists := redis.NewIntCmd(ctx, "exists", part.IDsKey(block))
			if err := p.Store.Redis.Do(ctx, exists); err != nil || exists.Val() == 1 {
				return err == nil, err
			}
		}
	}
	return false, nil
}

// DeleteProgram reports whether there was such a program. Its data is out of
// reach at once, and Upkeep frees it.
func (s *Store) DeleteProgram(ctx context.Context, id string) (bool, error) {
	if err := checkin.CheckProgramID("id", id); err != nil {
		return false, err
	}
	return untilNoConflict(func() (bool, error) {
		old, err := s.findProgram(ctx, id)
		if _, unreadable := errors.AsType[*UnreadableError](err); unreadable && !ofAnotherRelease(err) {
			old, err = s.remainsOf(ctx, id)
		}
		if err != nil {
			return false, err
		}
		// The script runs even with no program. An earlier deletion may have failed
		// because too few replicas confirmed it, and this one waits for them again.
		return old != nil || id == checkin.DefaultProgram, s.swapDefinition(ctx, old, swap{id: id, audit: s.AuditEntry(ctx, id)})
	})
}

// remainsOf returns as much of a damaged program as deleting it needs.
func (s *Store) remainsOf(ctx context.Context, id string) (*Program, error) {
	stored, err := s.storedDefinition(ctx, id)
	d, _ := layout.DecodeDefinition(stored)
	if cached, ok := s.programs.Load(id); ok && d.Generation == "" {
		d = cached.(*Program).definition
	}
	remains := &Program{Store: s, definition: d, stored: stored}
	if n := d.Rules.Partitions; n >= 1 && n <= checkin.MaxPartitions {
		remains.Parts = s.Keys.Partitions(d.Generation, n)
	}
	return remains, err
}

// Purge frees the keys of a generation. It scans until it finds nothing, since a scan can miss a key that moves
// between a Cluster's nodes.
func (s *Store) Purge(ctx context.Context, generation string) error {
	for found := true; found; {
		found = false
		err := s.Redis.Scan(ctx, s.Keys.GenerationPrefix(generation)+"{", func(keys []string) error {
			found = true
			return s.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
				for _, key := range keys {
					pipe.Unlink(ctx, key)
				}
			})
		})
		if err != nil {
			return err
		}
	}
	if err := s.Safety.ForgetFenced(ctx, generation); err != nil {
		return err
	}
	return s.Redis.Do(ctx, redis.NewIntCmd(ctx, "zrem", s.Keys.TrashKey(), generation))
}

// Redefine lets a migration edit a stored definition, also one of an earlier layout.
// edit runs again if another server comes first.
func (s *Store) Redefine(ctx context.Context, id string, edit func(*layout.Definition) (changed bool, err error)) error {
	_, err := untilNoConflict(func() (*Program, error) {
		stored, err := s.storedDefinition(ctx, id)
		if err != nil || stored == "" {
			return nil, err
		}
		d, err := layout.DecodeDefinition(stored)
		if err != nil && !errors.Is(err, layout.ErrOlder) {
			return nil, err
		}
		if changed, err := edit(d); err != nil || !changed {
			return nil, err
		}
		d.Revision = layout.NewToken()
		return s.replaceProgram(ctx, &Program{Store: s, definition: d, stored: stored}, *d)
	})
	return err
}

// Migrating returns the number of the migration that the program's keys need next, or 0.
func (p *Program) Migrating() int { return p.definition.Migrating }
