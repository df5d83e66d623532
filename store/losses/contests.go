package losses

import (
	"context"
	"fmt"
	"slices"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/contests"
)

// removedContests counts a league that anyone has played, since tiers outlast its results.
func removedContests(ctx context.Context, old *store.Program, next *checkin.Program) (lost []fault.Loss, err error) {
	for race := range old.Races() {
		if slices.ContainsFunc(next.Contests, func(c checkin.Contest) bool { return c.Key == race.Key }) {
			continue
		}
		played, err := contests.HasScores(ctx, old, race)
		if err == nil && !played && race.League != nil && race.Kept > old.DayAt(race.Since) {
			played, err = old.HasUsers(ctx)
		}
		if err != nil {
			return nil, err
		}
		if played {
			lost = append(lost, fault.Loss{Kind: "CONTEST", Name: race.Key, Text: fmt.Sprintf("the scores and results of contest %q", race.Key)})
		}
	}
	return lost, nil
}
