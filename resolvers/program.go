package resolvers

import (
	"context"
	"slices"

	"daymark/graph"
	"daymark/internal/checkin"
	"daymark/store"
)

func (q query) Program(ctx context.Context, id string) (*store.Program, error) {
	if err := checkin.CheckProgramID("id", id); err != nil {
		return nil, err
	}
	return q.store.Program(ctx, id)
}

func (q query) Programs(ctx context.Context) ([]store.Program, error) { return q.store.Programs(ctx) }

func (m mutation) SaveProgram(ctx context.Context, in graph.ProgramInput) (*graph.ProgramPayload, error) {
	saved, err := m.store.SaveProgram(ctx, in.ID, func(p *checkin.Program) {
		set(&p.Name, in.Name)
		set(&p.TimeZone, in.TimeZone)
		set(&p.DayStartHour, in.DayStartHour)
		set(&p.Partitions, in.Partitions)
		set(&p.MakeUp, in.MakeUp)
		set(&p.MaxFreezes, in.MaxFreezes)
		setList(&p.Leaderboards, withoutRepeats(in.Leaderboards))
		setList(&p.Cycle, in.Cycle)
		setList(&p.Milestones, in.Milestones)
		setList(&p.Gifts, in.Gifts)
		if price, given := in.FreezePrice.ValueOK(); given {
			p.FreezePrice = price
		}
	})
	return &graph.ProgramPayload{Program: saved}, err
}

func set[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}

func setList[T any](setting *[]T, given []T) {
	if given != nil {
		*setting = given
	}
}

func withoutRepeats(rankings []checkin.Ranking) []checkin.Ranking {
	unique := rankings[:0:0]
	for _, by := range rankings {
		if !slices.Contains(unique, by) {
			unique = append(unique, by)
		}
	}
	return unique
}

func (m mutation) DeleteProgram(ctx context.Context, in graph.DeleteProgramInput) (*graph.DeleteProgramPayload, error) {
	deleted, err := m.store.DeleteProgram(ctx, in.ID)
	return &graph.DeleteProgramPayload{Deleted: deleted}, err
}
