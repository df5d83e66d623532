package resolvers

import (
	"context"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/graph"
	"daymark/store"
)

func (m mutation) BuyFreeze(ctx context.Context, in graph.BuyFreezeInput) (*store.Result, error) {
	call, err := callFor(ctx, in.Program, in.UserID, &in.IdempotencyKey)
	if err != nil {
		return nil, err
	}
	return m.store.BuyFreeze(ctx, call, in.MaxPrice)
}

func (m mutation) AdjustBalance(ctx context.Context, in graph.AdjustBalanceInput) (*store.Result, error) {
	if in.IdempotencyKey == nil && in.Reference == nil {
		return nil, fault.Invalid("idempotencyKey", "is needed unless there is a reference")
	}
	call := store.Call{Program: in.Program, UserID: in.UserID, IdempotencyKey: in.IdempotencyKey}
	return m.store.Adjust(ctx, call, checkin.Adjustment{
		Points: in.Points, Freezes: in.Freezes, MakeUpCards: in.MakeUpCards, Reference: in.Reference, Category: in.Category, Note: in.Note,
	})
}

func (u user) Adjustment(ctx context.Context, of *checkin.User, reference string) (*checkin.Adjustment, error) {
	p, err := u.store.Program(ctx, of.Program.ID)
	if err != nil {
		return nil, err
	}
	return p.Adjustment(ctx, of, reference)
}
