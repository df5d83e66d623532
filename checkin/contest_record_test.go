package checkin_test

import (
	"encoding/hex"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

// storedContestant has a placing with a prize, a past table, and a score of two days. It never changes.
const storedContestant = "030000000000000000000042760280aee6a10d020288c2020206312e310480b0cae7e967040000020401020206302e3302fac1020102fac10206302e330e0264000002066375700200"

func TestAContestantIsStoredWhole(t *testing.T) {
	data, err := hex.DecodeString(storedContestant)
	require.NoError(t, err)
	record, _, err := checkin.DecodeRecord(data)
	require.NoError(t, err)
	assert.Equal(t, data, record.Encode())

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
