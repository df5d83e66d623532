package boards_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/boards"
	"daymark/store/transfer"
	"daymark/store/upkeep"
)

const day = 24 * time.Hour

func onRedis(t *testing.T) storetest.Engine { return storetest.On(redistest.New(t)) }

func TestLapsedStreaksLeaveTheBoardBeforeTheyAreSwept(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		w := newWorld(t, engine, 300, func(*checkin.Program) {})
		w.come(0.9)
		w.wait(day)
		w.come(0.6)
		all := w.check(checkin.ByCurrentStreak, nil)
		w.wait(16 * time.Hour)
		require.Less(t, w.check(checkin.ByCurrentStreak, nil), all)

		// So few are left that long stretches of the board hold nobody.
		w.wait(2 * day)
		require.Zero(t, w.check(checkin.ByCurrentStreak, nil))
		w.come(0.02)
		few := w.check(checkin.ByCurrentStreak, nil)
		require.Greater(t, few, 2)

		require.NoError(t, storetest.Sweep(t.Context(), w.store))
		require.Equal(t, few, w.check(checkin.ByCurrentStreak, nil))
		w.verify()
	})
}

func TestBoardsOnAClusterWithMorePartitionsThanOneTurnReads(t *testing.T) {
	connection := store.Connection{URLs: []string{redistest.NewCluster(t).Masters[0].URL()}, Mode: store.Cluster}
	s, err := store.Open(t.Context(), connection, store.Options{Clock: clock.StoppedAt(storetest.Instant(t, start))})
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	w := newWorldIn(t, s, 100, func(p *checkin.Program) { p.Partitions = 20 })
	w.come(0.9)
	w.wait(day)
	w.come(0.6)
	w.wait(16 * time.Hour)
	require.NotZero(t, w.check(checkin.ByCurrentStreak, nil))
}

// A reader first asks each partition for only a part of the page.
func TestAPageMayLieInOnePartition(t *testing.T) {
	w := newWorld(t, onRedis(t), 400, func(p *checkin.Program) { p.Partitions = 8 })
	w.come(1)
	w.wait(day)
	p, err := w.store.Program(t.Context(), "default")
	require.NoError(t, err)
	for _, userID := range w.userIDs {
		if p.PartitionOf(userID) == p.Parts[3] {
			storetest.CheckIn(t, w.store, userID)
		}
	}
	w.check(checkin.ByTotalDays, nil)
}

var groupRankings = []checkin.Ranking{checkin.ByCurrentStreak, checkin.ByTotalDays}

func TestUsersTakeTheirScoresFromGroupToGroup(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		w := newWorld(t, engine, 60, func(p *checkin.Program) { p.Leaderboards, p.GroupLeaderboards = nil, groupRankings })
		groups := []string{"red", "red:0}:{x}", ""}
		for range 3 {
			for _, userID := range w.userIDs {
				w.update(userID, checkin.Profile{Group: &groups[w.random.IntN(len(groups))]})
			}
			w.come(0.7)
			w.wait(day)
			for _, by := range groupRankings {
				require.NotZero(t, w.check(by, &groups[0]))
				require.NotZero(t, w.check(by, &groups[1]))
			}
		}
		require.Zero(t, w.check(checkin.ByTotalDays, new("nobody's")))
		w.verify()

		for _, userID := range w.userIDs {
			_, err := w.store.EraseUser(t.Context(), "default", userID)
			require.NoError(t, err)
		}
		for _, pattern := range []string{"*:rank:*", "*:expiry*", "*:roster"} {
			assert.Empty(t, storetest.Keys(t, engine.Client(t), pattern))
		}
	})
}

func TestAGroupBoardThatComesBackOnFillsAndHoldsNothingStale(t *testing.T) {
	rankGroups := func(by []checkin.Ranking) func(*checkin.Program) {
		return func(p *checkin.Program) { p.GroupLeaderboards = by }
	}
	w := newWorld(t, onRedis(t), 300, rankGroups(groupRankings))
	for _, userID := range w.userIDs {
		w.update(userID, checkin.Profile{Group: new("red")})
	}
	w.come(1)
	storetest.SaveProgram(t, w.store, "default", rankGroups(nil))
	w.update(w.userIDs[1], checkin.Profile{Group: new("blue")})
	storetest.SaveProgram(t, w.store, "default", rankGroups(groupRankings))
	w.verify()
	require.NoError(t, upkeep.CatchUp{Store: w.store}.Run(t.Context()))
	for _, by := range groupRankings {
		assert.Greater(t, w.check(by, new("red")), 2*128, "a partition should take more than one step")
		assert.Equal(t, 1, w.check(by, new("blue")))
	}
	w.verify()
}

func TestADownloadHoldsEachUserOnceWhileScoresChange(t *testing.T) {
	w := newWorld(t, onRedis(t), 300, func(p *checkin.Program) { p.GroupLeaderboards = groupRankings })
	for _, userID := range w.userIDs {
		w.update(userID, checkin.Profile{Group: new("red"), Hidden: new(false)})
	}
	w.come(1)
	for _, group := range []*string{nil, new("red")} {
		var userIDs []string
		for _, score := range w.download(w.board(checkin.ByTotalDays, group), 70, func() { w.wait(day); w.come(0.3) }) {
			userIDs = append(userIDs, score.UserID)
		}
		assert.ElementsMatch(t, w.userIDs, userIDs)
	}
}

func TestScoresKeepTheirOrderAtTheLimitsOfTheirRange(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, s := t.Context(), engine.OpenAt(t, "2026-05-01T10:00:00Z")
		loader, err := transfer.Load(ctx, s, checkin.NewProgram("default"))
		require.NoError(t, err)
		var want []string
		for _, points := range []int{1<<31 - 1, 1<<31 - 2, 1} {
			for _, start := range []string{" ", "~", "\U0010FFFF\U0010FFFF"} {
				userID := fmt.Sprint(start, points)
				require.NoError(t, loader.Add(ctx, userID, checkin.Record{WrittenAt: s.Now(ctx), PointsEarned: points}))
				want = append(want, fmt.Sprint(userID, "=", points))
			}
		}
		require.NoError(t, loader.Publish(ctx))
		board, err := boards.NewReader(s).Leaderboard(ctx, boards.Choice{Program: "default", By: checkin.ByPoints})
		require.NoError(t, err)
		entries, err := board.Around(ctx, "~2147483646", 4)
		require.NoError(t, err)
		var got []string
		for _, entry := range entries {
			got = append(got, fmt.Sprint(entry.UserID, "=", entry.Score))
		}
		assert.Equal(t, want, got)
	})
}
