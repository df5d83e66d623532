package contests_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store/contests"
	"daymark/store/verify"
)

func onEach(t *testing.T, contest checkin.Contest, test func(site)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		test(newSite(t, engine.OpenAt(t, monday), contest))
	})
}

func scoringDays(c checkin.Contest) checkin.Contest {
	c.Score = "DAYS"
	return c
}

func TestATieGoesToWhoeverGotThereFirst(t *testing.T) {
	onEach(t, scoringDays(weekly("EVERYONE")), func(s site) {
		for day := june(1); day <= june(7); day++ {
			s.at(day, 8*time.Hour)
			s.add("zoe", 1)
			s.at(day, 20*time.Hour)
			s.add("abe", 1)
		}
		s.at(june(8), 0)
		s.close()
		s.close()
		assert.Equal(s, []string{"final: 1 zoe 7, 2 abe 7"}, s.describe("weekly", june(1)))
		assert.Equal(s, []int{100, 100, 0}, []int{s.user("zoe").Points, s.user("zoe").PointsEarned, s.user("abe").Points})
	})
}

func TestAWinnerWhoMovesClubWinsInHerFirst(t *testing.T) {
	monthly := scoringDays(weekly("GROUP"))
	monthly.Every = "MONTH"
	onEach(t, monthly, func(s site) {
		for _, userID := range []string{"ann", "bob"} {
			s.update(userID, checkin.Profile{Group: new("north")})
			s.add(userID, 1)
		}
		s.at(june(20), 0)
		s.update("ann", checkin.Profile{Group: new("south")})
		s.add("ann", 1)
		s.at(june(32), 0)
		s.close()
		s.update("ann", checkin.Profile{Group: new("east")})
		s.add("ann", 1)

		s.at(june(30+400), 0)
		s.close()
		s.add("ann", 1)
		assert.Equal(s, []string{"final north: 1 ann 2, 2 bob 1"}, s.describe("weekly", june(1)))
		assert.Equal(s, "north", *s.standings("weekly", june(1), "ann").Group)

		s.at(june(30+401), 0)
		s.close()
		assert.Nil(s, s.standings("weekly", june(1), "ann"))
		assert.Equal(s, "east", *s.standings("weekly", june(32), "ann").Group)
	})
}

func TestWorkThatArrivesAfterTheCloseCountsOnlyForTheStreak(t *testing.T) {
	for grace, want := range map[int]string{0: "final: 1 ann 1", 2: "open: 1 ann 2"} {
		contest := scoringDays(weekly("EVERYONE"))
		contest.GraceHours = grace
		t.Run(fmt.Sprint(grace, " hours of grace"), func(t *testing.T) {
			onEach(t, contest, func(s site) {
				s.at(june(6), 0)
				s.add("ann", 1)
				s.at(june(8), time.Hour)
				result, err := s.store.CheckIn(s.Context(), callBy("ann"), checkin.Visit{At: new(june(7).Midnight())})
				require.NoError(s, err)
				assert.Equal(s, 2, result.User.Streak(days.UnitDay).Current)
				s.close()
				assert.Equal(s, []string{want}, s.describe("weekly", june(1)))
				assert.Equal(s, []string{"open: "}, s.describe("weekly", june(8)))
			})
		})
	}
}

func TestAScoreAtMidnightWaitsForItsTier(t *testing.T) {
	onEach(t, league(), func(s site) {
		s.add("ann", 9)
		s.add("bob", 2)
		s.at(june(8), time.Second)
		assert.Equal(s, checkin.StatusCheckedIn, s.add("ann", 4).Status)
		assert.Nil(s, s.standings("league", june(8), "ann"))
		assert.Equal(s, []string{"open bronze: 1 ann 9, 2 bob 2"}, s.describe("league", june(1)))

		revision := s.program().SavedRevision()
		s.close()
		assert.Equal(s, []string{"open silver: 1 ann 4"}, s.describe("league", june(8)))
		assert.Equal(s, 100, s.user("ann").Points)
		assert.Equal(s, revision, s.program().SavedRevision())
	})
}

func TestAWeekClosesOnceAfterNobodyWasRunning(t *testing.T) {
	onEach(t, league(), func(s site) {
		s.add("ann", 9)
		s.at(june(24), 0)
		for range 2 {
			require.NoError(s, contests.NewCloser(s.store).Run(s.Context()))
		}
		assert.Equal(s, map[string][]checkin.Placing{"ann": {{
			Contest: "league", From: june(1), Rank: 1, Score: 9, Tier: new("bronze"), NextTier: new("silver"), Reward: new(points(100)),
		}}}, s.placings())
		assert.Equal(s, 100, s.user("ann").Points)
	})
}

func TestACampaignFollowsItsDatesUntilItCloses(t *testing.T) {
	onEach(t, league(), func(s site) {
		dates := func(from, to int) {
			s.save(func(p *checkin.Program) {
				p.OpensOn, p.ClosesOn, p.Contests = new(june(from)), new(june(to)), []checkin.Contest{weekly("EVERYONE")}
				p.Contests[0].Every = "CAMPAIGN"
			})
		}
		dates(1, 3)
		s.add("ann", 1)
		dates(0, 5)
		s.at(june(5), 0)
		s.add("ann", 2)
		s.at(june(6), 0)

		// It has closed, though no job has noticed, so a later end reopens only the program.
		dates(0, 9)
		s.add("ann", 50)
		s.at(june(10), 0)
		s.close()
		dates(10, 11)
		s.add("bob", 7)
		s.at(june(12), 0)
		s.close()
		assert.Equal(s, []string{"final: 1 ann 3"}, s.describe("weekly", june(5)))
		assert.Nil(s, s.standings("weekly", june(6), "ann"))
		assert.Equal(s, []string{"final: 1 bob 7"}, s.describe("weekly", june(10)))
		assert.Equal(s, []int{100, 100}, []int{s.user("ann").Points, s.user("bob").Points})
	})
}

func TestAFinalTableKeepsItsFirstThousandPlaces(t *testing.T) {
	t.Parallel()
	s := newSite(t, storetest.On(redistest.New(t)).OpenAt(t, monday), weekly("EVERYONE"))
	var users sync.WaitGroup
	for i := range 1010 {
		users.Go(func() { s.add(fmt.Sprint("u", i), 1+i) })
	}
	users.Wait()
	open := s.entries(s.standings("weekly", june(1), "u0"), 100)
	require.Len(t, open, 1010)
	s.at(june(8), 0)
	require.NoError(t, contests.NewCloser(s.store).Run(t.Context()))

	table := s.standings("weekly", june(1), "u0")
	assert.Equal(t, open[:1000], s.entries(table, 100))
	size, err := table.Size(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 1010, size)
	for userID, placed := range map[string]bool{"u10": true, "u9": false} {
		last, err := s.user(userID).LastPlacing("weekly")
		require.NoError(t, err)
		assert.Equal(t, placed, last != nil, userID)
	}
}

func TestADoubleClickTakesOneSeat(t *testing.T) {
	onEach(t, league(), func(s site) {
		var clicks sync.WaitGroup
		for range 6 {
			clicks.Go(func() { s.add("ann", 1) })
		}
		clicks.Wait()
		s.add("bob", 2)
		s.add("cy", 1)
		assert.Equal(s, []string{"open bronze: 1 ann 6, 2 bob 2, 3 cy 1"}, s.describe("league", june(1)))
	})
}

func TestACrowdThatClicksTwiceOnTwoServersFillsEverySeat(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := newSite(t, engine.OpenAt(t, monday), league())
		var clicks sync.WaitGroup
		for _, server := range []site{s, {t, engine.OpenAt(t, monday)}} {
			for i := range 30 {
				clicks.Go(func() { server.add(fmt.Sprint("u", i), 1) })
			}
		}
		clicks.Wait()
		tables := s.tables("league", june(1))
		assert.Len(t, tables, 10)
		for _, table := range tables {
			assert.Len(t, s.entries(&table, 100), 3)
		}
	})
}

func TestADamagedRecordKeepsNobodyElseFromTheirPrize(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s := newSite(t, engine.OpenAt(t, monday), league())
		s.add("ann", 9)
		s.add("bob", 2)
		require.NoError(t, engine.Client(t).Set(t.Context(), s.program().PartitionOf("bob").RecordKey("bob"), "\x03", 0).Err())
		s.at(june(8), 0)
		s.close()
		assert.Equal(t, []string{"final bronze: 1 ann 9"}, s.describe("league", june(1)))
		assert.Equal(t, 100, s.user("ann").Points)
	})
}

func TestNothingIsLeftOfAnErasedUserOrARemovedContest(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s, client := newSite(t, engine.OpenAt(t, monday), league()), engine.Client(t)
		s.add("ann", 9)
		s.add("joann", 2)
		s.at(june(8), 0)
		s.close()
		s.erase("ann")
		s.add("ann", 1)
		assert.Equal(t, []string{"final bronze: 2 joann 2"}, s.describe("league", june(1)))
		results := client.HVals(t.Context(), storetest.Keys(t, client, "*}:results:*")[0]).Val()
		assert.NotRegexp(t, `\bann`, results[0])
		assert.Len(t, storetest.Keys(t, client, "*}:table:*"), 1, "only this week's is open")

		s.save(func(p *checkin.Program) { p.Contests = nil })
		s.close()
		for _, name := range []string{"table", "waiting", "seats", "results", "paid"} {
			assert.Empty(t, storetest.Keys(t, client, "*}:"+name+":*"), name)
		}
		s.save(func(p *checkin.Program) { p.Contests = []checkin.Contest{league()} })
		assert.Empty(t, s.describe("league", june(8)))
	})
}

func TestVerifyChecksAndRepairsOpenTables(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		s, client := newSite(t, engine.OpenAt(t, monday), league()), engine.Client(t)
		s.add("ann", 9)
		key := storetest.Keys(t, client, "*}:table:*")[0]
		require.NoError(t, client.Del(t.Context(), key).Err())
		require.NoError(t, client.Do(t.Context(), "zadd", key, -50, "stamp!ghost").Err())

		var found []string
		_, err := verify.Run(t.Context(), s.program(), true, func(m verify.Mismatch) { found = append(found, m.UserID) })
		require.NoError(t, err)
		assert.ElementsMatch(t, []string{"ann", "ghost"}, found)
		assert.Equal(t, []string{"open bronze: 1 ann 9"}, s.describe("league", june(1)))
	})
}
