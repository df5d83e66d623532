package contests_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/storetest"
	"daymark/store"
	"daymark/store/boards"
	"daymark/store/contests"
)

// monday is in the morning of 1 June 2026.
const monday = "2026-06-01T08:00:00Z"

func june(day int) days.Day { return days.Date(2026, time.June, day) }

func points(n int) checkin.Reward { return checkin.Reward{Points: n, Items: []checkin.Item{}} }

// league has cohorts of three, whose winner gets 100 points and goes up.
func league() checkin.Contest {
	return checkin.Contest{Key: "league", Score: "AMOUNT", Every: "WEEK", Among: "LEAGUE", Terms: checkin.Terms{
		Prizes: []checkin.ContestPrize{{ToRank: 1, Reward: points(100)}},
		League: &checkin.League{Tiers: []string{"bronze", "silver", "gold"}, Size: 3, Promote: 1, Demote: 1},
	}}
}

// weekly has one prize of 100 points.
func weekly(among checkin.ContestScope) checkin.Contest {
	c := league()
	c.Key, c.Among, c.League = "weekly", among, nil
	return c
}

// site is the default program of a store.
type site struct {
	*testing.T
	store *store.Store
}

// newSite saves a program with a daily goal of 1, so that every call has an amount.
func newSite(t *testing.T, s *store.Store, all ...checkin.Contest) site {
	storetest.SaveProgram(t, s, "default", func(p *checkin.Program) {
		p.Partitions, p.Leaderboards, p.DailyGoal, p.LateDays, p.Contests = 3, nil, new(1), 1, all
	})
	return site{t, s}
}

func (s site) save(edit func(*checkin.Program)) { storetest.SaveProgram(s.T, s.store, "default", edit) }

func (s site) program() *store.Program {
	p, err := s.store.Program(s.Context(), "default")
	require.NoError(s, err)
	return p
}

// at moves the clock to an hour of a day, in UTC.
func (s site) at(day days.Day, hour time.Duration) {
	require.NoError(s, s.store.SetClock(day.Midnight().Add(hour)))
}

var keys atomic.Int64

func callBy(userID string) store.Call {
	return store.Call{Program: "default", UserID: userID, IdempotencyKey: new(fmt.Sprint(keys.Add(1)))}
}

func (s site) add(userID string, amount int) *store.Result {
	result, err := s.store.CheckIn(s.Context(), callBy(userID), checkin.Visit{Amount: &amount})
	require.NoError(s, err)
	return result
}

func (s site) update(userID string, profile checkin.Profile) {
	_, err := s.store.UpdateUser(s.Context(), store.Call{Program: "default", UserID: userID}, profile)
	require.NoError(s, err)
}

func (s site) erase(userID string) {
	_, err := s.store.EraseUser(s.Context(), "default", userID)
	require.NoError(s, err)
}

func (s site) user(userID string) *checkin.User {
	user, err := s.store.User(s.Context(), "default", userID)
	require.NoError(s, err)
	return user
}

func inOrder(s *store.Store) contests.Closer {
	closer := contests.NewCloser(s)
	closer.InOrder = true
	return closer
}

func (s site) close() { require.NoError(s, inOrder(s.store).Finish(s.Context(), "default")) }

func (s site) reader() contests.Reader {
	return contests.Reader{Store: s.store, Boards: boards.NewReader(s.store)}
}

func period(contest string, date days.Day) contests.PeriodChoice {
	return contests.PeriodChoice{Program: "default", Contest: contest, Date: &date}
}

func (s site) standings(contest string, date days.Day, userID string) *contests.Standings {
	table, err := s.reader().Standings(s.Context(), contests.Choice{PeriodChoice: period(contest, date), UserID: &userID})
	require.NoError(s, err)
	return table
}

// tables reads a period's tables two at a time.
func (s site) tables(contest string, date days.Day) (all []contests.Standings) {
	for after := (*string)(nil); ; {
		page, err := s.reader().Tables(s.Context(), period(contest, date), nil, 2, after)
		require.NoError(s, err)
		require.NotNil(s, page)
		if all, after = append(all, page.Nodes...), page.PageInfo.EndCursor; !page.PageInfo.HasNextPage {
			return all
		}
	}
}

func (s site) entries(table *contests.Standings, pageSize int) (all []boards.Entry) {
	for after := (*string)(nil); ; {
		page, err := table.Entries(s.Context(), pageSize, after)
		require.NoError(s, err)
		if all, after = append(all, page.Nodes...), page.PageInfo.EndCursor; !page.PageInfo.HasNextPage {
			return all
		}
	}
}

// describe spells a period's tables as in "final bronze: 1 ann 7, 2 bob 3".
func (s site) describe(contest string, date days.Day) (texts []string) {
	for _, table := range s.tables(contest, date) {
		words := []string{map[bool]string{true: "final", false: "open"}[table.Final]}
		for _, name := range []*string{table.Group, table.Tier} {
			if name != nil {
				words = append(words, *name)
			}
		}
		var lines []string
		for _, entry := range s.entries(&table, 100) {
			lines = append(lines, fmt.Sprint(entry.Rank, " ", entry.UserID, " ", entry.Score))
		}
		texts = append(texts, strings.Join(words, " ")+": "+strings.Join(lines, ", "))
	}
	return texts
}

// placings returns each user's PLACED events.
func (s site) placings() map[string][]checkin.Placing {
	placings := map[string][]checkin.Placing{}
	events, _ := storetest.ReadFeed(s.T, s.store, nil, 1000)
	for _, event := range events {
		if event.Type == checkin.EventPlaced {
			placings[event.UserID] = append(placings[event.UserID], *event.Placing)
		}
	}
	return placings
}
