package demo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/demo"
	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store/ledger"
	"daymark/store/verify"
)

const now = "2026-06-30T18:00:00Z"

func TestTheSampleHasSomethingForEveryViewAndAddsUp(t *testing.T) {
	var got struct {
		Program struct {
			Sample  bool
			CatchUp *struct{}
			Excused []days.Range
			Changes []struct{ Date, Note string }
			Gifts   []struct {
				Key         string
				Stock, Left int
			}
		}
		League, Monthly struct {
			Tiers []struct{ Seats int }
			Nodes []struct {
				Final bool
				Size  int
			}
		}
		DailyCount int
		User       struct {
			Tags    []string
			History struct{ Nodes []struct{ ID string } }
		}
		A, B      struct{ TotalUsers int }
		Analytics struct {
			TotalUsers int
			Hourly     []int
			PointsHeld float64
			Ledger     ledger.Ledger
			Payouts    []struct {
				PointsPaid, PointsSpent, PointsAdjusted float64
				MakeUps                                 int
				Items                                   []struct{ Name string }
			}
		}
	}
	apitest.Start(t, "demo", "--test-clock", now).Into(t, &got, `{
		program { sample catchUp { done } excused { from to } changes { date note } gifts { key stock left } }
		league: contestTables(contest: "league", date: "2026-06-22") { tiers { seats } nodes { final size } }
		monthly: contestTables(contest: "monthly", date: "2026-05-31") { nodes { final size } }
		dailyCount
		user(userId: "user-0001") { tags history { nodes { id } } }
		a: analytics(where: {tag: "rewards-a"}) { totalUsers }
		b: analytics(where: {tag: "rewards-b"}) { totalUsers }
		analytics {
			totalUsers hourly(date: "2026-06-30") pointsHeld
			ledger(from: "2026-01-01", to: "2026-06-30") { opening closing lines { kind category credited debited } }
			payouts(from: "2026-01-01", to: "2026-06-30") { pointsPaid pointsSpent pointsAdjusted makeUps items { name } }
		}
	}`, nil)

	assert.True(t, got.Program.Sample)
	assert.Nil(t, got.Program.CatchUp)
	outage := days.Date(2026, 6, 19)
	assert.Equal(t, []days.Range{{From: outage, To: outage}}, got.Program.Excused)
	assert.Len(t, got.Program.Changes, 4)
	assert.Positive(t, got.League.Tiers[1].Seats)
	assert.Equal(t, 30, got.League.Nodes[0].Size)
	require.Len(t, got.Monthly.Nodes, 5)
	assert.True(t, got.Monthly.Nodes[0].Final)
	assert.Len(t, got.User.Tags, 2)
	assert.NotEmpty(t, got.User.History.Nodes)
	assert.Equal(t, got.Analytics.TotalUsers, got.A.TotalUsers+got.B.TotalUsers)
	assert.InEpsilon(t, got.A.TotalUsers, got.B.TotalUsers, 0.2)

	var checkIns, makeUps, items int
	for _, count := range got.Analytics.Hourly {
		checkIns += count
	}
	assert.Equal(t, got.DailyCount, checkIns)
	var paid, spent, adjusted float64
	for _, day := range got.Analytics.Payouts {
		paid, spent, adjusted = paid+day.PointsPaid, spent+day.PointsSpent, adjusted+day.PointsAdjusted
		makeUps, items = makeUps+day.MakeUps, items+len(day.Items)
	}
	var kinds []checkin.LedgerKind
	lines := got.Analytics.Ledger.Lines
	for _, line := range lines {
		kinds = append(kinds, line.Kind)
	}
	require.Equal(t, []checkin.LedgerKind{"REWARD", "PURCHASE", "ADJUSTMENT", "ADJUSTMENT", "ADJUSTMENT", "EXPIRY"}, kinds)
	assert.InDelta(t, got.Analytics.PointsHeld, paid-spent+adjusted-lines[5].Debited, 0)
	mug := got.Program.Gifts[3]
	assert.True(t, 0 < mug.Left && mug.Left < mug.Stock, "%+v", mug)
	assert.NotContains(t, []float64{float64(checkIns), paid, spent, adjusted, float64(makeUps), float64(items)}, 0.0)
}

func TestTheSampleVerifies(t *testing.T) {
	s := storetest.On(redistest.New(t)).OpenAt(t, now)
	require.NoError(t, demo.Fill(t.Context(), s))
	p, err := s.Program(t.Context(), checkin.DefaultProgram)
	require.NoError(t, err)
	users, err := verify.Run(t.Context(), p, false, func(m verify.Mismatch) { t.Error(m) })
	require.NoError(t, err)
	assert.Greater(t, users, 1900)
}
