package contests_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/naive"
	"daymark/internal/testing/redistest"
	"daymark/internal/testing/storetest"
	"daymark/store/contests"
	"daymark/store/internal/layout"
)

func TestRandomStoriesEqualTheModel(t *testing.T) {
	t.Parallel()
	for seed := range 8 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			play(t, storetest.On(redistest.New(t)), seed, 400)
		})
	}
	storetest.Each(t, func(t *testing.T, engine storetest.Engine) {
		t.Parallel()
		play(t, engine, 100, 120)
	})
}

// story takes the store and the model through the same random steps.
type story struct {
	site
	client   *redis.Client
	random   *rand.Rand
	model    *naive.Contests
	contests []checkin.Contest
	// earned has the points that check-ins have paid each player, less those taken back.
	earned map[*naive.Player]int
}

func pick[T any](s *story, choices ...T) T { return choices[s.random.IntN(len(choices))] }

func play(t *testing.T, engine storetest.Engine, seed, steps int) {
	s := &story{client: engine.Client(t), random: rand.New(rand.NewPCG(uint64(seed), 1)), earned: map[*naive.Player]int{}}
	s.site = newSite(t, engine.OpenAt(t, pick(s, "2026-03-05T10:00:00Z", "2026-10-22T23:00:00Z", "2028-02-25T03:00:00Z")))
	s.save(func(p *checkin.Program) {
		p.TimeZone, p.DayStartHour, p.WeekStart = pick(s, naive.Zones...), pick(s, 0, 0, 4), pick(s, p.WeekStart, p.WeekStart+6)
		p.DailyGoal, p.LateDays, p.Cycle = new(3), 3, []checkin.Reward{points(1), points(0), points(5)}
		if seed%4 == 0 {
			today := p.Timeline().DayAt(s.now())
			p.OpensOn, p.ClosesOn = new(today+1), new(today+40)
		}
	})
	userIDs := []string{"ann", "bob", "cy", "dee", "小明", "a:{b}", "0b0e5c1a-7d3f-4c6e-9a21-5f8e3d2c1b0a", "0B0E5C1A-7D3F-4C6E-9A21-5F8E3D2C1B0A"}
	slices.SortFunc(userIDs, func(a, b string) int {
		return cmp.Or(cmp.Compare(layout.PartitionIndex(a, 3), layout.PartitionIndex(b, 3)), cmp.Compare(a, b))
	})
	s.model = naive.NewContests(*s.program().Program, s.now(), userIDs)
	s.changeRules()
	for step := range steps {
		s.step(pick(s, s.model.Players...))
		if step%40 == 39 {
			s.compare(2)
		}
	}
	s.closeBoth()
	s.compare(9)
	storetest.RequireNoMismatch(t, s.store)

	placings := s.placings()
	require.NotEmpty(t, placings, "a story in which nobody wins shows little")
	for _, player := range s.model.Players {
		require.ElementsMatch(t, player.Placings, placings[player.ID], player.ID)
	}
}

func (s *story) now() time.Time { return s.store.Now(s.Context()) }

func (s *story) step(player *naive.Player) {
	switch roll := s.random.IntN(100); {
	case roll < 14:
		s.wait()
	case roll < 21:
		s.closeBoth()
	case roll < 24:
		s.changeRules()
	case roll < 25:
		s.erase(player.ID)
		s.model.Erase(player)
		delete(s.earned, player)
		// Nobody comes back within the minutes for which their seat is remembered.
		for _, key := range storetest.Keys(s, s.client, "*}:seat:*") {
			require.NoError(s, s.client.Del(s.Context(), key).Err())
		}
	case roll < 30:
		hidden, suspended := s.random.IntN(4) == 0, s.random.IntN(9) == 0
		s.update(player.ID, checkin.Profile{Hidden: &hidden, Suspended: &suspended})
		player.Off = hidden || suspended
	case roll < 38:
		player.Group = pick(s, "", "north", "north", "{s}:outh")
		s.update(player.ID, checkin.Profile{Group: new(player.Group), TimeZone: new(pick(s, naive.Zones...))})
	case roll < 44:
		s.undo(player)
	default:
		s.checkIn(player)
	}
}

// wait moves the clock, often to the very edge of the program's day.
func (s *story) wait() {
	left := s.program().DayEndsAt(s.Context()).Sub(s.now())
	until := s.now().Add(pick(s, left, left, left-time.Millisecond, time.Second, time.Hour, 9*time.Hour, 30*time.Hour, pick[time.Duration](s, 2, 3, 15)*24*time.Hour))
	require.NoError(s, s.store.SetClock(until))
	s.model.Wait(until)
}

func (s *story) closeBoth() {
	s.close()
	for _, c := range s.contests {
		s.model.Close(c.Key)
	}
}

func (s *story) checkIn(player *naive.Player) {
	visit, at := checkin.Visit{Amount: new(pick(s, 1, 3, 3, 5))}, s.now()
	if s.random.IntN(4) == 0 {
		at = at.Add(-pick(s, time.Millisecond, 5*time.Hour, 26*time.Hour, 60*time.Hour))
		visit.At = &at
	}
	result, err := s.store.CheckIn(s.Context(), callBy(player.ID), visit)
	require.NoError(s, err)
	s.model.CheckIn(player, at, *visit.Amount, result.Outcome)
	s.earned[player] += cmp.Or(result.Reward, &checkin.Reward{}).Points
}

func (s *story) undo(player *naive.Player) {
	day := s.user(player.ID).Today - pick[days.Day](s, 0, 0, 1, 2)
	result, err := s.store.UndoDay(s.Context(), callBy(player.ID), day, false)
	require.NoError(s, err)
	if result.Status == checkin.StatusUndone {
		s.model.Undo(player, day)
		s.earned[player] += cmp.Or(result.Reward, &checkin.Reward{}).Points
	}
}

// changeRules keeps most contests and gives them new terms, and fills up with new ones.
func (s *story) changeRules() {
	s.contests = slices.DeleteFunc(slices.Clone(s.contests), func(checkin.Contest) bool { return s.random.IntN(12) == 0 })
	for len(s.contests) < 4 {
		c := checkin.Contest{
			Key: fmt.Sprint("contest ", keys.Add(1)), Score: pick[checkin.ContestScore](s, "DAYS", "AMOUNT", "POINTS"),
			Every: pick[checkin.ContestPeriod](s, "DAY", "WEEK", "WEEK", "MONTH"), Among: pick[checkin.ContestScope](s, "EVERYONE", "GROUP", "LEAGUE", "LEAGUE"),
		}
		if p := s.program(); p.ClosesOn != nil && *p.ClosesOn >= p.Today(s.Context()) && len(s.contests) == 0 {
			c.Every = "CAMPAIGN"
		}
		s.contests = append(s.contests, c)
	}
	for i, c := range s.contests {
		s.contests[i].Terms = s.terms(c)
	}
	s.save(func(p *checkin.Program) { p.Contests = s.contests })
	s.model.Save(s.contests)
}

func (s *story) terms(c checkin.Contest) checkin.Terms {
	terms := checkin.Terms{Prizes: []checkin.ContestPrize{{ToRank: 1, Reward: points(100 * pick(s, 1, 2, 3))}, {ToRank: pick(s, 2, 3), Reward: points(10)}}}
	if c.Among != "LEAGUE" {
		terms.GraceHours = pick(s, 0, 0, 6, 30)
		return terms
	}
	tiers, name := 2, pick(s, "tier ", "rank ")
	if c.League != nil {
		tiers = min(4, len(c.League.Tiers)+pick(s, 0, 1))
	}
	terms.League = &checkin.League{Size: pick(s, 2, 3, 4), Promote: 1, Demote: pick(s, 0, 1, 1)}
	for tier := range tiers {
		terms.League.Tiers = append(terms.League.Tiers, fmt.Sprint(name, tier))
	}
	terms.Prizes = slices.Insert(terms.Prizes, 0, checkin.ContestPrize{ToRank: 2, Tier: &terms.League.Tiers[1], Reward: points(1000)})
	return terms
}

// compare checks each player, and so many of each contest's latest periods.
func (s *story) compare(periods int) {
	for _, c := range s.contests {
		rounds := s.model.Rounds(c.Key)
		for _, round := range rounds[max(0, len(rounds)-periods):] {
			s.compareRound(c, round)
		}
		require.Nil(s, s.standings(c.Key, rounds[0].From-1, "ann"), "%s has no earlier period", c.Key)
	}
	for _, player := range s.model.Players {
		user := s.user(player.ID)
		require.Equal(s, s.earned[player]+player.Won, user.Points, player.ID)
		for _, c := range s.contests {
			wantTier, wantLast := s.model.Standing(c.Key, player)
			tier, err := user.Tier(c.Key)
			require.NoError(s, err)
			last, err := user.LastPlacing(c.Key)
			require.NoError(s, err)
			require.Equal(s, wantTier, tier, "%s in %v", player.ID, c)
			require.Equal(s, wantLast, last, "%s in %v", player.ID, c)
		}
	}
}

func seatOf(c checkin.Contest, table *contests.Standings) *naive.Seat {
	switch {
	case table == nil:
		return nil
	case table.Group != nil:
		return &naive.Seat{Group: *table.Group}
	case table.Tier != nil:
		return &naive.Seat{Tier: slices.Index(c.League.Tiers, *table.Tier), Cohort: *table.Cohort}
	default:
		return &naive.Seat{}
	}
}

func (s *story) compareRound(c checkin.Contest, round *naive.Round) {
	what := fmt.Sprintf("%v from %s, at %s", c, round.From, s.now())
	var listed []naive.Seat
	for _, table := range s.tables(c.Key, round.From) {
		seat := *seatOf(c, &table)
		listed = append(listed, seat)
		want, wantSize := round.Table(seat)
		var got []naive.Entry
		for _, entry := range s.entries(&table, 2) {
			got = append(got, naive.Entry{Rank: entry.Rank, Score: entry.Score, UserID: entry.UserID})
			own, err := table.Table.Entry(s.Context(), entry.UserID)
			require.NoError(s, err)
			require.Equal(s, &entry, own, what)
			s.compareOutcome(c, round, &table, entry.Rank)
		}
		size, err := table.Size(s.Context())
		require.NoError(s, err)
		require.Equal(s, want, got, "%s, %v", what, seat)
		require.Equal(s, []any{wantSize, round.Paid, round.To}, []any{size, table.Final, table.To}, what)
	}
	require.Subset(s, listed, round.Seats(), what)
	for _, player := range s.model.Players {
		if c.Among != "EVERYONE" {
			require.Equal(s, round.SeatOf(player), seatOf(c, s.standings(c.Key, round.From, player.ID)), "%s: %s", what, player.ID)
		}
	}
}

// compareOutcome checks what a table says that a rank wins, and where it leads.
func (s *story) compareOutcome(c checkin.Contest, round *naive.Round, table *contests.Standings, rank int) {
	seat := *seatOf(c, table)
	var reward *checkin.Reward
	if i := slices.IndexFunc(table.Prizes, func(prize checkin.ContestPrize) bool { return rank <= prize.ToRank }); i >= 0 {
		reward = &table.Prizes[i].Reward
	}
	tier := seat.Tier
	moves, err := table.Moves(s.Context())
	require.NoError(s, err)
	for _, move := range moves {
		if move.FromRank <= rank && rank <= move.ToRank {
			tier = slices.Index(c.League.Tiers, move.NextTier)
			require.Equal(s, tier > seat.Tier, move.Up)
		}
	}
	wantReward, wantTier := round.Outcome(seat, rank)
	require.Equal(s, []any{wantReward, wantTier}, []any{reward, tier}, "rank %d of %v in %v from %s", rank, seat, c, round.From)
}
