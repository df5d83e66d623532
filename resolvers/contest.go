package resolvers

import (
	"context"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/graph"
	"daymark/store/boards"
	"daymark/store/contests"
)

func (q query) contests() contests.Reader { return contests.Reader{Store: q.store, Boards: q.boards} }

func (q query) Standings(ctx context.Context, contest string, date *days.Day, userID, group, tier *string, cohort *int, program string) (*contests.Standings, error) {
	return q.contests().Standings(ctx, contests.Choice{
		PeriodChoice: contests.PeriodChoice{Program: program, Contest: contest, Date: date, Viewer: viewerOf(ctx)},
		TableChoice:  checkin.TableChoice{Group: group, Tier: tier, Cohort: cohort},
		UserID:       userID,
	})
}

func (q query) ContestTables(ctx context.Context, contest string, date *days.Day, tier *string, first int, after *string, program string) (*contests.Tables, error) {
	return q.contests().Tables(ctx, contests.PeriodChoice{Program: program, Contest: contest, Date: date, Viewer: viewerOf(ctx)}, tier, first, after)
}

type standings struct{}

func (root) Standings() graph.StandingsResolver { return standings{} }

func (standings) Entry(ctx context.Context, table *contests.Standings, userID *string) (*boards.Entry, error) {
	return leaderboard{}.Entry(ctx, table.Table, userID)
}
