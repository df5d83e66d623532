package resolvers

import (
	"context"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/auth"
	"daymark/store/boards"
)

func (q query) Leaderboard(ctx context.Context, by checkin.Ranking, date *days.Day, program string, group *string) (*boards.Leaderboard, error) {
	return q.boards.Leaderboard(ctx, boards.Choice{Program: program, By: by, Date: date, Group: group, Viewer: viewerOf(ctx)})
}

func viewerOf(ctx context.Context) boards.Viewer {
	caller := auth.From(ctx)
	return boards.Viewer{TokenOf: caller.UserID, Public: caller.Role == auth.RoleDisplay}
}

type leaderboard struct{}

func (leaderboard) Entry(ctx context.Context, board *boards.Leaderboard, userID *string) (*boards.Entry, error) {
	id, err := auth.AnyUserID(ctx, userID)
	if err != nil {
		return nil, err
	}
	return board.Entry(ctx, id)
}

func (leaderboard) Around(ctx context.Context, board *boards.Leaderboard, userID *string, each int) ([]boards.Entry, error) {
	id, err := auth.AnyUserID(ctx, userID)
	if err != nil {
		return nil, err
	}
	return board.Around(ctx, id, each)
}
