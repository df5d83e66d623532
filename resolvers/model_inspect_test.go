package resolvers_test

import (
	"slices"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/apitest"
	"daymark/internal/testing/naive"
	"daymark/internal/testing/redistest"
)

const wholeEvent = "userId type at date streak gift pointsAfter reason note reference category prize " + wholeReward

func (a *modelledAPI) Events(userID string, awaited func([]checkin.Event) bool) []checkin.Event {
	redistest.Await(a.t, "the program has caught up", func() bool {
		var data struct{ Program struct{ CatchUp any } }
		a.client().Into(a.t, &data, `query($program: ID!) { program(id: $program) { catchUp { done } } }`, apitest.Vars{"program": a.program})
		return data.Program.CatchUp == nil
	})
	// Losses and reminders come from the sweeper, a moment after the clock has moved.
	a.readFeed()
	for deadline := time.Now().Add(30 * time.Second); awaited(a.feed[userID]) && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
		a.readFeed()
	}
	return a.feed[userID]
}

func (a *modelledAPI) readFeed() {
	for more := true; more; {
		var data struct {
			Events struct {
				Events  []checkin.Event
				Cursor  *string
				HasMore bool
			}
		}
		a.client().Into(a.t, &data, `query($program: ID!, $after: String) {
			events(program: $program, after: $after, first: 25) { events { id `+wholeEvent+` } cursor hasMore }
		}`, apitest.Vars{"program": a.program, "after": a.cursor})
		for _, event := range data.Events.Events {
			for _, earlier := range a.sinceErasure(event.UserID) {
				require.NotEqual(a.t, earlier.ID, event.ID, "%+v has the id of an earlier event", event)
			}
			a.feed[event.UserID] = append(a.feed[event.UserID], event)
		}
		a.cursor, more = data.Events.Cursor, data.Events.HasMore
	}
}

// sinceErasure returns a user's events since they were last erased, newest first.
func (a *modelledAPI) sinceErasure(userID string) (events []checkin.Event) {
	for _, event := range slices.Backward(a.feed[userID]) {
		if event.Type == checkin.EventUserErased {
			break
		}
		events = append(events, event)
	}
	return events
}

// inspect compares what is derived from all users together, once their events agree.
func (a *modelledAPI) inspect(world *naive.World) {
	for _, board := range world.Boards() {
		if slices.Contains(world.Program.Leaderboards, board.By) {
			a.compareBoard(world.Users, board, nil)
		}
		if slices.Contains(world.Program.GroupLeaderboards, board.By) {
			for _, group := range naive.Groups {
				a.compareBoard(world.Users, board, &group)
			}
		}
	}
	a.compareCounts(world)
	a.compareTotals(world)
	a.compareLedger(world)
	for i, user := range world.Users {
		a.compareHistory(user.ID, world.Program.HistoryLength)
		a.compareSharedStreak(user, world.Users[(i+1)%len(world.Users)])
	}
}

func (a *modelledAPI) compareSharedStreak(user, friend *naive.User) {
	var data struct {
		User struct{ StreakWith checkin.Streak }
	}
	a.client().Into(a.t, &data, `query($program: ID!, $userId: ID, $friend: ID!) {
		user(program: $program, userId: $userId) { streakWith(userId: $friend) { current longest } }
	}`, apitest.Vars{"program": a.program, "userId": user.ID, "friend": friend.ID})
	current, longest := user.StreakWith(friend)
	require.Equal(a.t, checkin.Streak{Current: current, Longest: longest}, data.User.StreakWith, "%s with %s", user.ID, friend.ID)
}

func (a *modelledAPI) compareBoard(users []*naive.User, board checkin.Board, group *string) {
	vars := apitest.Vars{"program": a.program, "by": board.By, "group": group}
	if board.Day != 0 {
		vars["date"] = board.Day
	}
	members := func(users []*naive.User) []*naive.User {
		return slices.DeleteFunc(slices.Clone(users), func(user *naive.User) bool { return group != nil && user.GroupOn(board) != *group })
	}
	type view struct {
		Size    int
		Entries struct {
			Nodes    []naive.Entry
			PageInfo struct{ EndCursor *string }
		}
		Entry         *naive.Entry
		Around, Among []naive.Entry
	}
	entries, friends := naive.Rank(board, members(users)), users[a.calls%len(users):]
	want := view{Size: len(entries), Around: []naive.Entry{}, Among: naive.Rank(board, members(friends))}
	if i := slices.IndexFunc(entries, func(e naive.Entry) bool { return e.UserID == friends[0].ID }); i >= 0 {
		want.Entry, want.Around = &entries[i], entries[max(0, i-2):min(len(entries), i+3)]
	}
	userIDs := []string{"a stranger"}
	for _, friend := range friends {
		userIDs = append(userIDs, friend.ID)
	}
	vars["userId"], vars["userIds"] = friends[0].ID, userIDs

	for from := 0; from == 0 || from < len(entries); from += 2 {
		var data struct{ Leaderboard view }
		a.client().Into(a.t, &data, `query($program: ID!, $by: Ranking!, $date: Date, $group: String, $after: String, $userId: ID, $userIds: [ID!]!) {
			leaderboard(program: $program, by: $by, date: $date, group: $group) {
				size entries(first: 2, after: $after) { nodes { ...entry } pageInfo { endCursor } }
				entry(userId: $userId) { ...entry } around(userId: $userId, each: 2) { ...entry } among(userIds: $userIds) { ...entry }
			}
		}
		fragment entry on LeaderboardEntry { rank score userId }`, vars)
		want.Entries.Nodes, want.Entries.PageInfo = entries[from:min(len(entries), from+2)], data.Leaderboard.Entries.PageInfo
		require.Equal(a.t, want, data.Leaderboard, "%v", vars)
		vars["after"] = data.Leaderboard.Entries.PageInfo.EndCursor
	}
}

// compareCounts asks for the same figures each time, so it would meet one that a server remembers too long.
func (a *modelledAPI) compareCounts(world *naive.World) {
	for day := world.Today() - 8; day <= world.Today()+2; day++ {
		var data struct {
			DailyCount int
			Analytics  struct{ ActiveUsers int }
		}
		a.client().Into(a.t, &data, `query($program: ID!, $date: Date!) {
			dailyCount(program: $program, date: $date) analytics(program: $program) { activeUsers(from: $date, to: $date) }
		}`, apitest.Vars{"program": a.program, "date": day})
		want := world.DailyCount(day)
		require.Equal(a.t, []int{want, want}, []int{data.DailyCount, data.Analytics.ActiveUsers}, "on %s", day)
	}
	for _, tag := range world.Program.Tags {
		var data struct{ Analytics struct{ TotalUsers int } }
		a.client().Into(a.t, &data, `query($program: ID!, $tag: String!) { analytics(program: $program, where: {tag: $tag}) { totalUsers } }`,
			apitest.Vars{"program": a.program, "tag": tag})
		require.Equal(a.t, world.Tagged(tag), data.Analytics.TotalUsers, "users with the tag %s", tag)
	}
}

// compareTotals sums the daily totals, which erasures and backups must leave whole.
func (a *modelledAPI) compareTotals(world *naive.World) {
	type payout struct{ PointsPaid, PointsSpent, PointsAdjusted float64 }
	var want, got payout
	var held float64
	for _, user := range world.Users {
		held += float64(a.Read(user.ID, days.Range{}).Points)
		for _, event := range a.feed[user.ID] {
			switch {
			case event.Reward == nil, event.Reason != nil && *event.Reason == "EXPIRY":
			case event.Reason == nil:
				want.PointsPaid += float64(event.Reward.Points)
			case *event.Reason == "ADJUSTMENT":
				want.PointsAdjusted += float64(event.Reward.Points)
			default:
				want.PointsSpent -= float64(event.Reward.Points)
			}
		}
	}
	var data struct {
		Analytics struct {
			PointsHeld float64
			Payouts    []payout
		}
	}
	a.client().Into(a.t, &data, `query($program: ID!, $from: Date!, $to: Date!) {
		analytics(program: $program) { pointsHeld payouts(from: $from, to: $to) { pointsPaid pointsSpent pointsAdjusted } }
	}`, apitest.Vars{"program": a.program, "from": world.Today() - 360, "to": world.Today() + 2})
	for _, day := range data.Analytics.Payouts {
		got.PointsPaid += day.PointsPaid
		got.PointsSpent += day.PointsSpent
		got.PointsAdjusted += day.PointsAdjusted
	}
	require.Equal(a.t, want, got)
	require.Equal(a.t, held, data.Analytics.PointsHeld)
}

func (a *modelledAPI) compareLedger(world *naive.World) {
	var data struct {
		Analytics struct {
			PointsHeld int
			Ledger     struct {
				Opening, Closing int
				Lines            []naive.Line
			}
		}
	}
	from := world.Today() - days.Day(a.calls%40)
	a.client().Into(a.t, &data, `query($program: ID!, $from: Date!, $to: Date!) {
		analytics(program: $program) { pointsHeld ledger(from: $from, to: $to) { opening closing lines { kind category credited debited } } }
	}`, apitest.Vars{"program": a.program, "from": from, "to": world.Today()})
	opening, lines := world.Ledger(from)
	got := data.Analytics.Ledger
	require.ElementsMatch(a.t, lines, got.Lines)
	require.Equal(a.t, []int{opening, data.Analytics.PointsHeld}, []int{got.Opening, got.Closing})
}

// compareHistory leaves out the ids, which change in a restore.
func (a *modelledAPI) compareHistory(userID string, length int) {
	var history []checkin.Event
	vars := apitest.Vars{"program": a.program, "userId": userID}
	for more := true; more; {
		var data struct {
			User struct {
				History struct {
					Nodes    []checkin.Event
					PageInfo struct {
						HasNextPage bool
						EndCursor   *string
					}
				}
			}
		}
		a.client().Into(a.t, &data, `query($program: ID!, $userId: ID, $after: String) { user(program: $program, userId: $userId) {
			history(first: 5, after: $after) { nodes { `+wholeEvent+` } pageInfo { hasNextPage endCursor } }
		} }`, vars)
		page := data.User.History
		history, vars["after"], more = append(history, page.Nodes...), page.PageInfo.EndCursor, page.PageInfo.HasNextPage
	}
	var want []checkin.Event
	for _, event := range a.sinceErasure(userID) {
		event.ID = ""
		if len(want) < length {
			want = append(want, event)
		}
	}
	require.Equal(a.t, want, history, "the history of %s", userID)
}
