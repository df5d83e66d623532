package store

import (
	"context"
	"crypto/rand"
	"slices"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/checkin/fault"
	"daymark/store/internal/layout"
)

// Save is a change to a program's rules.
type Save struct {
	Program string
	// Edit gets the present rules, or the defaults, and runs again if another save
	// comes first. It must replace a list, not write to it.
	Edit func(*checkin.Program) error
	Note *string
	// IfRevision and IfNew make the save fail with Conflict unless the program has
	// that revision, or is not stored yet.
	IfRevision *string
	IfNew      bool
	// MustExist keeps the save from creating a program.
	MustExist bool
	// Guard, if it is set, can refuse the rules that are about to replace a stored program's.
	Guard func(ctx context.Context, old *Program, next *checkin.Program) error
}

// SaveProgram creates a program or changes it, with no conditions.
func (s *Store) SaveProgram(ctx context.Context, id string, edit func(*checkin.Program)) (*Program, error) {
	return s.Save(ctx, Save{Program: id, Edit: func(p *checkin.Program) error {
		edit(p)
		return nil
	}})
}

// ExcuseEveryone excuses dates, or withdraws that. The users follow by catching up.
func (s *Store) ExcuseEveryone(ctx context.Context, id string, days days.Range, excused bool, note *string) (*Program, error) {
	return s.Save(ctx, Save{Program: id, Note: note, MustExist: true, Edit: func(p *checkin.Program) error {
		return p.ExcuseEveryone(days, excused, s.Now(ctx))
	}})
}

// PreviewRewards returns what a new user would be paid on each day if the save
// were made. Without a date it starts on the first day that is open, from today on.
func (s *Store) PreviewRewards(ctx context.Context, save Save, from *days.Day, days int, tags []string) ([]checkin.DayReward, error) {
	_, rules, err := s.draft(ctx, save)
	if err != nil {
		return nil, err
	}
	if from == nil {
		from = new(rules.Timeline().DayAt(s.Now(ctx)))
		if rules.OpensOn != nil {
			*from = max(*from, *rules.OpensOn)
		}
	}
	return rules.PreviewRewards(*from, days, tags)
}

// Save creates a program or changes it.
func (s *Store) Save(ctx context.Context, save Save) (*Program, error) {
	if err := checkin.CheckNote(save.Note); err != nil {
		return nil, err
	}
	if save.IfNew && save.IfRevision != nil {
		return nil, fault.Invalid("ifNew", "cannot be combined with ifRevision, since a new program has no revision")
	}
	saved, err := untilNoConflict(func() (*Program, error) { return s.trySave(ctx, save) })
	if err != nil {
		return nil, err
	}
	s.RulesChanged.send()
	return saved, nil
}

func (s *Store) trySave(ctx context.Context, save Save) (*Program, error) {
	old, rules, err := s.draft(ctx, save)
	if err != nil {
		return nil, err
	}
	next, err := s.successor(ctx, old, rules)
	if err != nil {
		return nil, err
	}
	if next.Changes, err = s.changesWith(ctx, old, next, save.Note); err != nil {
		return nil, err
	}
	if next.Audit, err = s.auditOfSave(ctx, old, &next.Rules); err != nil {
		return nil, err
	}
	if old == nil {
		return s.replaceProgram(ctx, nil, *next)
	}
	if save.Guard != nil {
		if err := save.Guard(ctx, old, &rules); err != nil {
			return nil, err
		}
	}
	if err := old.pruneBefore(ctx, &rules); err != nil {
		return nil, err
	}
	if field := old.FixedChange(&rules); field != "" {
		next.CatchUp = layout.CatchUp{}
		return old.replaceIfEmpty(ctx, next, errFixed(field, rules.ID))
	}
	saved, err := s.replaceProgram(ctx, old, *next)
	if err != nil || next.CatchUp == old.definition.CatchUp {
		return saved, err
	}
	return saved, saved.skipEmptyPartitions(ctx)
}

// draft returns the stored program, if there is one, and the rules that a save
// would give it. It stores nothing.
func (s *Store) draft(ctx context.Context, save Save) (old *Program, rules checkin.Program, err error) {
	argument := "id"
	if save.MustExist {
		argument = "program"
	}
	if err := checkin.CheckProgramID(argument, save.Program); err != nil {
		return nil, rules, err
	}
	if old, err = s.findProgram(ctx, save.Program); err != nil {
		return nil, rules, err
	}
	if err := save.checkConditions(old); err != nil {
		return nil, rules, err
	}
	rules = rulesOf(old, save.Program)
	if err := save.Edit(&rules); err != nil {
		return nil, rules, err
	}
	if err := rules.Check(); err != nil {
		return nil, rules, err
	}
	return old, rules, rules.CheckContestChanges(new(rulesOf(old, save.Program)), s.Now(ctx))
}

// programExists reports whether there is a program with the id, given the stored one or nil.
func programExists(stored *Program, id string) bool {
	return stored != nil || id == checkin.DefaultProgram
}

func rulesOf(p *Program, id string) checkin.Program {
	if p == nil {
		return checkin.NewProgram(id)
	}
	return *p.Program
}

func (save Save) checkConditions(old *Program) error {
	var revision string
	if old != nil {
		revision = old.SavedRevision()
	} else if save.Program == checkin.DefaultProgram {
		revision = layout.FirstRevision
	}
	switch {
	case save.MustExist && revision == "":
		return checkin.ErrNoProgram(save.Program)
	case save.IfNew && old != nil:
		return fault.New(fault.Conflict, "ifNew: program %q exists already", save.Program)
	case save.IfRevision != nil && revision == "":
		return fault.New(fault.Conflict, "ifRevision: there is no program %q, so it may have been deleted", save.Program)
	case save.IfRevision != nil && *save.IfRevision != revision:
		return fault.New(fault.Conflict, "ifRevision: program %q has changed since that revision", save.Program)
	default:
		return nil
	}
}

// successor returns the definition that gives old, which may be nil, new rules.
func (s *Store) successor(ctx context.Context, old *Program, rules checkin.Program) (*layout.Definition, error) {
	if old == nil {
		rules.PrepareSave(nil, s.Now(ctx), rand.Text())
		return s.newDefinition(ctx, rules, layout.NewToken()), nil
	}
	unfinished, err := old.CatchUp(ctx)
	if err != nil {
		return nil, err
	}
	next := old.revised()
	touchesEveryone := rules.PrepareSave(old.Program, s.Now(ctx), rand.Text())
	if unfinished == nil {
		rules.TrimLog(old.LogEnd)
	}
	next.Rules = rules
	if rules.Partitions != old.Partitions {
		next.Generation = layout.NewToken()
	}
	if old.FixedChange(&rules) != "" {
		// In another zone, today may be an earlier date.
		next.TotalsFrom = min(next.TotalsFrom, rules.Timeline().DayAt(s.Now(ctx)))
	}
	reindex := needsReindex(old.Program, &rules)
	if touchesEveryone || reindex {
		next.CatchUp = layout.CatchUp{Token: layout.NewToken(), Reindex: reindex || unfinished != nil && next.CatchUp.Reindex}
	}
	return next, nil
}

// needsReindex reports whether keys must change even for users whose records do not.
func needsReindex(old, next *checkin.Program) bool {
	return next.HistoryLength < old.HistoryLength || slices.ContainsFunc(checkin.Rankings, func(by checkin.Ranking) bool {
		return next.Ranks(by) && !old.Ranks(by) || next.RanksGroups(by) && !old.RanksGroups(by)
	})
}

// storeDefault stores the default program as it reads, unless someone else has stored one.
func (p *Program) storeDefault(ctx context.Context) error {
	next := *p.definition
	next.Generation, next.Changes = layout.NewToken(), []checkin.ProgramChange{}
	_, err := p.Store.replaceProgram(ctx, nil, next)
	return UnlessConflict(err)
}
