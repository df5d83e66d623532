package resolvers

import (
	"context"
	"errors"
	"slices"

	"github.com/99designs/gqlgen/graphql"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/graph"
	"daymark/internal/auth"
	"daymark/store"
	"daymark/store/losses"
)

func (q query) Program(ctx context.Context, id string) (*store.Program, error) {
	if err := checkin.CheckProgramID("id", id); err != nil {
		return nil, err
	}
	return q.store.ProgramFor(ctx, id, auth.From(ctx).UserID)
}

func (q query) NewProgram(ctx context.Context) (*store.Program, error) {
	return q.store.NewProgram(ctx, "new"), nil
}

// Programs lists those that can be read, and reports any other beside them.
func (q query) Programs(ctx context.Context) ([]store.Program, error) {
	programs, err := q.store.Programs(ctx)
	caller := auth.From(ctx)
	programs = slices.DeleteFunc(programs, func(p store.Program) bool { return !caller.Sees(p.ID) })
	if _, unreadable := errors.AsType[*store.UnreadableError](err); unreadable {
		// The error names programs that may not be the caller's.
		if caller.Programs == nil {
			graphql.AddError(ctx, err)
		}
		return programs, nil
	}
	return programs, err
}

func (q query) PreviewRewards(ctx context.Context, in checkin.Settings, from *days.Day, days int, tags []string) ([]checkin.DayReward, error) {
	return q.store.PreviewRewards(ctx, saveOf(in), from, days, tags)
}

func (m mutation) SaveProgram(ctx context.Context, in checkin.Settings, ifRevision *string, ifNew bool, note *string, force bool) (*graph.ProgramPayload, error) {
	save := saveOf(in)
	save.IfRevision, save.IfNew, save.Note = ifRevision, ifNew, note
	saved, err := losses.Save(ctx, m.store, save, force)
	return &graph.ProgramPayload{Program: saved}, err
}

func (m mutation) ExcuseEveryone(ctx context.Context, in graph.ExcuseEveryoneInput) (*graph.ProgramPayload, error) {
	saved, err := m.store.ExcuseEveryone(ctx, in.Program, days.Range{From: in.From, To: in.To}, in.Excused, in.Note)
	return &graph.ProgramPayload{Program: saved}, err
}

func saveOf(in checkin.Settings) store.Save {
	return store.Save{Program: in["id"].(string), Edit: func(p *checkin.Program) error { return p.Set(in) }}
}

func (m mutation) DeleteProgram(ctx context.Context, in graph.DeleteProgramInput) (*graph.DeleteProgramPayload, error) {
	deleted, err := losses.DeleteProgram(ctx, m.store, in.ID, in.Force)
	return &graph.DeleteProgramPayload{Deleted: deleted}, err
}
