package checkin_test

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

// The sample has a placing with a prize, a past table, and a score of two days.
func TestAContestantIsStoredWhole(t *testing.T) {
	record, _, err := checkin.DecodeRecord(goldenBytes(t, 3)["contestant"])
	require.NoError(t, err)

	p := checkin.NewProgram("default")
	p.Contests = []checkin.Contest{{Key: "league", Score: "DAYS", Every: "WEEK", Among: "LEAGUE", Terms: checkin.Terms{
		League: &checkin.League{Tiers: []string{"bronze", "silver"}, Size: 2},
	}}}
	p.PrepareSave(nil, instant("06-01"), "secret")
	user, err := checkin.NewUser("ann", record, &p, instant("06-10"))
	require.NoError(t, err)
	last, err := user.LastPlacing("league")
	require.NoError(t, err)
	assert.Equal(t, &checkin.Placing{
		Contest: "league", From: date("06-01"), Rank: 1, Score: 7, Tier: new("bronze"), NextTier: new("silver"),
		Reward: &checkin.Reward{Points: 50, Items: []checkin.Item{{Name: "cup", Quantity: 1}}},
	}, last)
	c := record.Contestant(p.LastContestID)
	assert.Equal(t, map[days.Day]checkin.Table{date("06-01"): "0.3", date("06-08"): "1.1"}, maps.Collect(c.Tables()))
	assert.Equal(t, 2, c.Entries[0].Score)
	assert.Equal(t, instant("06-09"), c.Entries[0].ReachedAt)
}
