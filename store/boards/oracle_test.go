package boards_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/boards"
	"daymark/store/verify"
)

const start = "2026-05-01T10:00:00Z"

// world is a default program whose users have ids of several kinds, in several zones.
type world struct {
	*testing.T
	store   *store.Store
	random  *rand.Rand
	userIDs []string
}

func newWorld(t *testing.T, engine storetest.Engine, users int, edit func(*checkin.Program)) *world {
	return newWorldIn(t, engine.OpenAt(t, start), users, edit)
}

func newWorldIn(t *testing.T, s *store.Store, users int, edit func(*checkin.Program)) *world {
	w := &world{T: t, store: s, random: rand.New(rand.NewPCG(1, 2))}
	storetest.SaveProgram(t, w.store, "default", func(p *checkin.Program) {
		p.Partitions, p.MaxFreezes = 2, 1
		edit(p)
	})
	// Ids that start alike have equal scores in Redis, and a locale would sort the last two otherwise.
	forms := []string{"%d", "google-oauth2|%d", "小明%d", "google-oauth2|a%d", "google-oauth2|B%d"}
	zones := []string{"", "Asia/Kathmandu", "America/Lima"}
	for i := range users {
		w.userIDs = append(w.userIDs, fmt.Sprintf(forms[i%len(forms)], i))
		w.update(w.userIDs[i], checkin.Profile{TimeZone: &zones[i%len(zones)], Hidden: new(i%17 == 0), DisplayName: new(fmt.Sprint("name ", i))})
	}
	return w
}

func (w *world) update(userID string, profile checkin.Profile) {
	_, err := w.store.UpdateUser(w.Context(), store.Call{Program: "default", UserID: userID}, profile)
	require.NoError(w, err)
}

func (w *world) wait(d time.Duration) {
	require.NoError(w, w.store.SetClock(w.store.Now(w.Context()).Add(d)))
}

// come checks in a share of the users.
func (w *world) come(share float64) {
	for _, userID := range w.userIDs {
		if w.random.Float64() < share {
			storetest.CheckIn(w.T, w.store, userID)
		}
	}
}

func (w *world) verify() {
	p, err := w.store.Program(w.Context(), "default")
	require.NoError(w, err)
	_, err = verify.Run(w.Context(), p, false, func(m verify.Mismatch) { w.Error(m) })
	require.NoError(w, err)
}

// want works a board out from what each user is told of themselves.
func (w *world) want(by checkin.Ranking, group *string) (entries []boards.Entry) {
	for _, userID := range w.userIDs {
		user, err := w.store.User(w.Context(), "default", userID)
		require.NoError(w, err)
		entry := boards.Entry{UserID: userID, Score: user.TotalDays(), DisplayName: &user.DisplayName}
		if by == checkin.ByCurrentStreak {
			entry.Score = user.Streak(days.UnitDay).Current
		}
		if user.OwnZone != "" {
			entry.TimeZone = &user.OwnZone
		}
		if entry.Score > 0 && !user.Hidden && (group == nil || *group == user.Group) {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b boards.Entry) int { return cmp.Or(b.Score-a.Score, cmp.Compare(a.UserID, b.UserID)) })
	for i := range entries {
		entries[i].Rank = 1 + slices.IndexFunc(entries, func(e boards.Entry) bool { return e.Score == entries[i].Score })
	}
	return entries
}

func (w *world) board(by checkin.Ranking, group *string) *boards.Leaderboard {
	board, err := boards.NewReader(w.store).Leaderboard(w.Context(), boards.Choice{Program: "default", By: by, Group: group})
	require.NoError(w, err)
	return board
}

// check reads a board in every way, and returns its size.
func (w *world) check(by checkin.Ranking, group *string) int {
	ctx, board, want := w.Context(), w.board(by, group), w.want(by, group)
	size, err := board.Size(ctx)
	require.NoError(w, err)
	require.Equal(w, len(want), size)

	var paged []boards.Entry
	var after *string
	for more, first := true, 1; more; first = 1 + w.random.IntN(40) {
		page, err := board.Entries(ctx, first, after)
		require.NoError(w, err)
		paged, more, after = append(paged, page.Nodes...), page.PageInfo.HasNextPage, page.PageInfo.EndCursor
		require.True(w, len(page.Nodes) == first || !more)
	}
	require.Equal(w, want, paged)

	for i := 0; i < len(want); i += 1 + len(want)/8 {
		each := []int{1, 2, 30}[w.random.IntN(3)]
		around, err := board.Around(ctx, want[i].UserID, each)
		require.NoError(w, err)
		require.Equal(w, want[max(0, i-each):min(len(want), i+each+1)], around)
	}

	var scores []boards.Score
	for _, e := range want {
		scores = append(scores, boards.Score{UserID: e.UserID, DisplayName: e.DisplayName, TimeZone: e.TimeZone, Score: e.Score})
	}
	require.ElementsMatch(w, scores, w.download(board, 50, func() {}))
	return size
}

func (w *world) download(board *boards.Leaderboard, first int, betweenPages func()) (scores []boards.Score) {
	var after *string
	for more := true; more; betweenPages() {
		page, err := board.Scores(w.Context(), first, after)
		require.NoError(w, err)
		scores, more, after = append(scores, page.Nodes...), page.PageInfo.HasNextPage, page.PageInfo.EndCursor
	}
	return scores
}
