package resolvers

import (
	"context"

	"daymark/internal/auth"
	"daymark/internal/checkin"
	"daymark/store"
)

func (q query) Leaderboard(ctx context.Context, by checkin.Ranking, date *checkin.Day, program string) (*store.Leaderboard, error) {
	return q.store.Leaderboard(ctx, program, by, date)
}

type leaderboard struct{}

func (leaderboard) Entry(ctx context.Context, board *store.Leaderboard, userID *string) (*store.Entry, error) {
	id, err := auth.AnyUserID(ctx, userID)
	if err != nil {
		return nil, err
	}
	return board.Entry(ctx, id)
}

func (leaderboard) Around(ctx context.Context, board *store.Leaderboard, userID *string, each int) ([]store.Entry, error) {
	id, err := auth.AnyUserID(ctx, userID)
	if err != nil {
		return nil, err
	}
	return board.Around(ctx, id, each)
}
