package resolvers

import (
	"context"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/graph"
	"daymark/store"
)

func (m mutation) CheckIn(ctx context.Context, in graph.CheckInInput) (*store.Result, error) {
	call, err := callFor(ctx, in.Program, in.UserID, in.IdempotencyKey)
	if err != nil {
		return nil, err
	}
	return m.store.CheckIn(ctx, call, checkin.Visit{At: in.At, Amount: in.Amount})
}

func (m mutation) MakeUp(ctx context.Context, in graph.MakeUpInput) (*store.Result, error) {
	call, err := callFor(ctx, in.Program, in.UserID, in.IdempotencyKey)
	if err != nil {
		return nil, err
	}
	return m.store.MakeUp(ctx, call, in.Date, checkin.MakeUpTerms{Free: in.Free, MaxPrice: in.MaxPrice})
}

func (m mutation) RepairStreak(ctx context.Context, in graph.RepairStreakInput) (*store.Result, error) {
	call, err := callFor(ctx, in.Program, in.UserID, in.IdempotencyKey)
	if err != nil {
		return nil, err
	}
	return m.store.RepairStreak(ctx, call, checkin.MakeUpTerms{MaxPrice: in.MaxPrice, From: in.From})
}

func (m mutation) UndoDay(ctx context.Context, in graph.UndoDayInput) (*store.Result, error) {
	call := store.Call{Program: in.Program, UserID: in.UserID, IdempotencyKey: in.IdempotencyKey}
	return m.store.UndoDay(ctx, call, in.Date, in.KeepReward)
}

func (m mutation) ExcuseUser(ctx context.Context, in graph.ExcuseUserInput) (*store.Result, error) {
	call := store.Call{Program: in.Program, UserID: in.UserID}
	return m.store.ExcuseUser(ctx, call, days.Range{From: in.From, To: in.To}, in.Excused)
}

func (r user) StreakWith(ctx context.Context, u *checkin.User, userID string, since *days.Day) (*checkin.Streak, error) {
	friend, err := r.store.User(ctx, u.Program.ID, userID)
	if err != nil {
		return nil, err
	}
	return new(u.SharedStreak(friend, since)), nil
}
