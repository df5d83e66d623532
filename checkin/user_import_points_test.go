package checkin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
)

func TestAnImportAppliesWhatABalanceHasGainedOrLost(t *testing.T) {
	for name, c := range map[string]struct {
		held, imported int
		there          *int
		want           int
	}{
		"earned there":           {100, 100, new(170), 170},
		"spent there":            {100, 100, new(0), 0},
		"earned on both sides":   {130, 100, new(170), 200},
		"spent on both sides":    {30, 100, new(20), 0},
		"below zero here":        {-10, 100, new(20), -10},
		"never imported":         {10, 0, new(900), 910},
		"no balance in the file": {100, 100, nil, 100},
		"no room":                {checkin.MaxBalance, 0, new(1), checkin.MaxBalance},
	} {
		m := newMover(t)
		m.checksIn(9)
		m.stored.Points, m.stored.ImportedPoints = c.held, c.imported
		user, _, _ := m.imports(checkin.Past{Points: c.there})
		assert.Equal(t, c.want, user.Points, name)
		_, writes, _ := m.imports(checkin.Past{Points: c.there})
		assert.Empty(t, writes, name)
	}
}

func TestABalanceThatAnEarlierReleaseImportedIsNotDoubled(t *testing.T) {
	m := newMover(t)
	data := (&checkin.Record{Points: 100, WrittenAt: inMarch(1, 0)}).Encode()
	data[0] = 2
	var err error
	m.stored, _, err = checkin.DecodeRecord(data)
	require.NoError(t, err)

	user, _, _ := m.imports(checkin.Past{Points: new(100)})
	assert.Equal(t, 100, user.Points)
	user, _, _ = m.imports(checkin.Past{Points: new(120)})
	assert.Equal(t, 120, user.Points)
}
