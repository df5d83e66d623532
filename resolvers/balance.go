package resolvers

import (
	"context"

	"daymark/checkin"
	"daymark/graph"
	"daymark/store"
)

func (m mutation) Claim(ctx context.Context, in graph.ClaimInput) (*store.Result, error) {
	call, err := callFor(ctx, in.Program, in.UserID, in.IdempotencyKey)
	if err != nil {
		return nil, err
	}
	return m.store.Claim(ctx, call, in.Gift)
}

func (m mutation) BuyFreeze(ctx context.Context, in graph.BuyFreezeInput) (*store.Result, error) {
	call, err := callFor(ctx, in.Program, in.UserID, &in.IdempotencyKey)
	if err != nil {
		return nil, err
	}
	return m.store.BuyFreeze(ctx, call)
}

func (m mutation) AdjustBalance(ctx context.Context, in graph.AdjustBalanceInput) (*store.Result, error) {
	call := store.Call{Program: in.Program, UserID: in.UserID, IdempotencyKey: &in.IdempotencyKey}
	return m.store.Adjust(ctx, call, checkin.Adjustment{Points: in.Points, Freezes: in.Freezes, MakeUpCards: in.MakeUpCards, Note: in.Note})
}
