package backup_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/clock"
	"daymark/checkin/days"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/analytics"
	"daymark/store/upkeep"
)

var (
	outage  = days.Range{From: days.Date(2026, 3, 3), To: days.Date(2026, 3, 3)}
	members = []string{"ada", "李雷", "max"}
)

// playCampaign uses all that version 2 adds. It starts on 1 March and ends at
// goldenInstant, with an outage that nobody has been caught up to yet.
func playCampaign(t *testing.T, s *store.Store) {
	ctx := t.Context()
	_, err := s.Save(ctx, store.Save{Program: "default", Note: new("Spring"), Edit: func(p *checkin.Program) error {
		p.Partitions, p.MaxFreezes, p.HistoryLength, p.Tags = 2, 2, 3, []string{"vip"}
		p.GroupLeaderboards = []checkin.Ranking{checkin.ByTotalDays}
		p.Cycle = []checkin.Reward{{Points: 1, PointsUpTo: new(1000), Items: []checkin.Item{{Name: "Coupon", Quantity: 1}}}}
		return nil
	}})
	require.NoError(t, err)
	for range 2 {
		for _, id := range members {
			storetest.CheckIn(t, s, id)
		}
		require.NoError(t, s.SetClock(s.Now(ctx).Add(24*time.Hour)))
	}
	ada := store.Call{Program: "default", UserID: "ada", IdempotencyKey: new("order-1")}
	_, err = s.Adjust(ctx, ada, checkin.Adjustment{Freezes: 1})
	require.NoError(t, err)
	_, err = s.UpdateUser(ctx, store.Call{Program: "default", UserID: "ada"}, checkin.Profile{AddTags: []string{"vip"}, Group: new("north")})
	require.NoError(t, err)
	require.NoError(t, s.SetClock(storetest.Instant(t, goldenInstant)))
	require.NoError(t, storetest.Sweep(ctx, s))
	_, err = s.ExcuseEveryone(ctx, "default", outage, true, nil)
	require.NoError(t, err)
}

const campaignStart = "2026-03-01T08:00:00Z"

// seen is what an app can see of the campaign.
type seen struct {
	Records    []checkin.Record
	Histories  [][]checkin.Event
	Changes    []checkin.ProgramChange
	TotalsFrom *days.Day
	Payouts    []analytics.Payout
	Hourly     []int
}

// goOn finishes catching up and checks everyone in, which draws their rewards.
func goOn(t *testing.T, s *store.Store) (got seen) {
	ctx := t.Context()
	require.NoError(t, upkeep.CatchUp{Store: s}.Run(ctx))
	requireSound(t, s)
	for _, id := range members {
		storetest.CheckIn(t, s, id)
		user, err := s.User(ctx, "default", id)
		require.NoError(t, err)
		assert.Equal(t, 3, user.LastStreak(), "the outage is excused")
		history, err := s.History(ctx, user, 10, nil)
		require.NoError(t, err)
		require.Len(t, history.Nodes, 3)
		got.Records, got.Histories = append(got.Records, user.Record), append(got.Histories, history.Nodes)
	}
	p, err := s.Program(ctx, "default")
	require.NoError(t, err)
	got.TotalsFrom = new(p.TotalsFrom())
	got.Changes, err = p.Changes(ctx)
	require.NoError(t, err)
	figures, err := analytics.NewReader(s).Analytics(ctx, "default")
	require.NoError(t, err)
	got.Payouts, err = figures.Payouts(ctx, outage.From-2, outage.To+1)
	require.NoError(t, err)
	got.Hourly, err = figures.Hourly(ctx, outage.From-1)
	require.NoError(t, err)
	requireSound(t, s)
	return got
}

func TestABackupTakenWhileCatchingUpEndsAsTheOriginalDoes(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, from := t.Context(), engine.OpenAt(t, campaignStart)
		playCampaign(t, from)
		text := written(t, from)

		to := engine.Open(t, store.Options{Prefix: "copy", Clock: clock.StoppedAt(from.Now(ctx))})
		_, err := restore(ctx, to, text, 5)
		require.NoError(t, err)
		p, err := to.Program(ctx, "default")
		require.NoError(t, err)
		progress, err := p.CatchUp(ctx)
		require.NoError(t, err)
		assert.Equal(t, &store.CatchUp{Total: 3}, progress)
		requireSound(t, to)
		assert.Equal(t, goOn(t, from), goOn(t, to))
	})
}

func TestARecordAheadOfTheBackupsRulesIsTakenBackToThem(t *testing.T) {
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		ctx, from := t.Context(), engine.OpenAt(t, goldenInstant)
		storetest.CheckIn(t, from, "ada")
		before := written(t, from)
		_, err := from.SaveProgram(ctx, "default", func(p *checkin.Program) { p.Tags, p.RestDaysPerWeek = []string{"vip"}, 2 })
		require.NoError(t, err)
		_, err = from.UpdateUser(ctx, store.Call{Program: "default", UserID: "ada"}, checkin.Profile{AddTags: []string{"vip"}})
		require.NoError(t, err)
		// This is the file of a backup that read the rules before the save, and ada after it.
		mixed := sealed(strings.Replace(unsealed(before), userLines(before)[0], userLines(written(t, from))[0], 1))

		to := engine.Open(t, store.Options{Prefix: "copy", Clock: clock.StoppedAt(from.Now(ctx))})
		_, err = restore(ctx, to, mixed, 0)
		require.NoError(t, err)
		assert.Equal(t, userLines(before), userLines(written(t, to)))
		requireSound(t, to)
	})
}

func TestTheGoldenFilesOfVersion2Restore(t *testing.T) {
	for _, name := range []string{"v2.backup", "v2.data"} {
		storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
			s := engine.OpenAt(t, goldenInstant)
			restored, err := restore(t.Context(), s, golden(t, name), 0)
			require.NoError(t, err)
			assert.Empty(t, restored.NewFeeds)
			assert.Equal(t, usersOf(t, golden(t, "v2.backup")), usersOf(t, written(t, s)))
			requireSameRules(t, golden(t, "v2.backup"), written(t, s))

			got := goOn(t, s)
			assert.Equal(t, "north", got.Records[0].Group)
			assert.Equal(t, 1, got.Records[0].Freezes, "the excuse gave it back")
			assert.Equal(t, new(days.Date(2026, 3, 1)), got.TotalsFrom)
			assert.Equal(t, new("Spring"), got.Changes[1].Note)
			assert.Equal(t, 3, got.Hourly[8])
		})
	}
}
