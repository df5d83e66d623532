package main

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin/days"
	"daymark/internal/testing/mariadbtest"
	"daymark/internal/testing/redistest"
)

func needServers(t *testing.T) {
	if _, err := redistest.Binary(); err != nil {
		t.Skip("no redis-server on PATH")
	}
	mariadbtest.SkipIfMissing(t)
}

func TestDaymarkAndTheRecipesAgreeOnEveryStreakWithinAYear(t *testing.T) {
	needServers(t)
	require.NoError(t, inLab(t.Context(), options{}, nil, func(l *lab) {
		first := days.Date(2026, time.January, 1)
		s := l.store(l.redis(), noonOf(first).Add(-12*time.Hour))
		db := l.mariaDB()
		recipes := map[string]checkInFunc{
			"bitmaps with boards":     l.bitmapsWithBoards(l.redis()).checkIn,
			"SQL with boards":         l.sqlWithBoards(db).checkIn,
			"two bitmaps":             twoBitmaps{l.client(l.redis())}.checkIn,
			"two bitmaps at its best": twoBitmaps{l.client(l.redis())}.checkInAtItsBest,
			"SQL row":                 l.sqlRow(db).checkIn,
		}
		random, longest := rand.New(rand.NewPCG(1, 1)), 0
		for now := s.Now(l.ctx); now.Year() == 2026; now = now.Add(time.Duration(1+random.IntN(20*60)) * time.Minute) {
			require.NoError(t, s.SetClock(now))
			for i, keenness := range []float64{0.1, 0.5, 0.8, 0.99} {
				if random.Float64() > keenness {
					continue
				}
				user := person{number: i + 1, id: userID(i)}
				streak := got(atStore(s)(l.ctx, user, now))
				longest = max(longest, streak)
				for name, checkIn := range recipes {
					require.Equal(t, streak, got(checkIn(l.ctx, user, now)), "%s, user %s at %s", name, user.id, now)
				}
			}
		}
		assert.Greater(t, longest, 63, "the history should outgrow one BITFIELD")
	}))
}

func TestARowIsJudgedByItsMedians(t *testing.T) {
	fast := newSeries("fast", sample{value: 30}, sample{value: 1}, sample{value: 20})
	slow := newSeries("slow", sample{value: 4}, sample{value: 6})
	var r report
	r.compare("", "", fast, slow, atLeast(4))
	r.compare("", "", fast, slow, atLeast(4.1))
	r.state("", "", slow, atMost(5))
	r.state("", "", slow, atMost(4.9))
	for i, met := range []bool{true, false, true, false} {
		assert.Equal(t, met, *r.Rows[i].Met, i)
	}
}
