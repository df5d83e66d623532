package resolvers

import (
	"context"

	"daymark/checkin"
	"daymark/graph"
	"daymark/store"
	"daymark/store/stock"
)

func (m mutation) Claim(ctx context.Context, in graph.ClaimInput) (*store.Result, error) {
	call, err := callFor(ctx, in.Program, in.UserID, in.IdempotencyKey)
	if err != nil {
		return nil, err
	}
	return stock.Claim(ctx, m.store, call, in.Gift, in.MaxPrice)
}

func (u user) ClaimStatus(ctx context.Context, of *checkin.User, gift string) (checkin.Status, error) {
	return stock.Status(ctx, u.store, *of, gift)
}

func (program) Gifts(ctx context.Context, p *store.Program) ([]stock.Gift, error) {
	return stock.Gifts(ctx, p)
}
