package checkin_test

import (
	"cmp"
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/naive"
)

var stories = flag.Int("stories", 100, "how many random stories to play against the naive model")

func TestRulesAgreeWithTheNaiveModel(t *testing.T) {
	for seed := range *stories {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			playAgainstTheModel(t, seed)
		})
	}
}

func playAgainstTheModel(t *testing.T, seed int) {
	s := &story{t: t, gone: checkin.Gone{}, references: map[string]checkin.Adjustment{}}
	naive.Play(t, seed, s, []string{"ann"}, 150, func(world *naive.World) {
		stored, booked := s.user().Record, 0
		for _, movement := range s.movements {
			booked += movement.Points
		}
		require.Equal(t, stored.Points, booked, "the ledger")
		for _, board := range world.Boards() {
			want, ranked := world.Users[0].Score(board)
			got, ok := stored.Score(board)
			require.Equal(t, []any{want, ranked}, []any{got, ok}, "%v", board)
			require.Equal(t, world.Users[0].GroupOn(board), stored.GroupOn(board), "%v", board)
		}
	})

	occasions := map[string]bool{}
	for _, event := range s.events {
		occasion := fmt.Sprint(event.Type, " ", event.Occasion)
		require.False(t, event.Occasion != "" && occasions[occasion], "two events would share the id of %s", occasion)
		occasions[occasion] = true
		if event.Type == checkin.EventUserErased {
			clear(occasions)
		}
	}
}

// SaveProgram keeps what the program holds beside its settings, as the store does.
func (s *story) SaveProgram(next checkin.Program) {
	old := s.program
	next.Excuses, next.TagIDs, next.LastTagID = old.Excuses, old.TagIDs, old.LastTagID
	next.DrawSecret, next.Log, next.LogEnd = old.DrawSecret, old.Log, old.LogEnd
	s.replaceProgram(next)
}

func (s *story) ExcuseEveryone(excuse naive.Excuse) {
	next := s.program
	require.NoError(s.t, next.ExcuseEveryone(excuse.Range, excuse.Excused, s.now))
	s.replaceProgram(next)
}

func (s *story) replaceProgram(next checkin.Program) {
	require.NoError(s.t, next.Check())
	var old *checkin.Program
	if s.program.ID != "" {
		old = &s.program
	}
	next.PrepareSave(old, s.now, "the secret of "+s.t.Name())
	s.program = next
}

func (s *story) SetClock(now time.Time) { s.now = now }

func (s *story) Events(string, func([]checkin.Event) bool) []checkin.Event {
	s.write((*checkin.User).CatchUp)
	s.write((*checkin.User).Sweep)
	return s.events
}

func (s *story) Do(action naive.Action) naive.Answer {
	var outcome checkin.Outcome
	// A long import or erasure takes several writes.
	for done := false; !done; {
		var err error
		s.write(func(u *checkin.User) { outcome, done, err = s.apply(u, action) })
		require.NoError(s.t, err)
	}
	if action.Mutation != naive.CheckIn {
		// No other payload shows them.
		outcome.Date, outcome.Bonuses = 0, nil
	}
	return naive.Answer{
		Status: outcome.Status, Date: outcome.Date, Reward: outcome.Reward, Milestones: outcome.Milestones, Bonuses: outcome.Bonuses,
		Prize: *cmp.Or(outcome.Prize, new("")),
	}
}

func (s *story) apply(u *checkin.User, action naive.Action) (outcome checkin.Outcome, done bool, err error) {
	done = true
	switch action.Mutation {
	case naive.CheckIn:
		outcome, err = u.CheckInWith(checkin.Visit{At: action.At, Amount: action.Amount, Keyed: true})
	case naive.MakeUp:
		outcome = u.MakeUp(action.Date, action.Terms())
	case naive.RepairStreak:
		outcome = u.RepairStreak(action.Terms())
	case naive.UndoDay:
		outcome = u.UndoDay(action.Date, action.KeepReward)
	case naive.ExcuseUser:
		err = u.Excuse(action.Excuse.Range, action.Excuse.Excused)
	case naive.Claim:
		outcome, err = u.Claim(checkin.Order{Gift: action.Gift, MaxPrice: action.MaxPrice, Keyed: true}, s.gone)
	case naive.BuyFreeze:
		outcome, err = u.BuyFreeze(action.MaxPrice)
	case naive.AdjustBalance:
		outcome, err = s.adjustOnce(u, checkin.Adjustment{
			Points: action.Points, Freezes: action.Freezes, MakeUpCards: action.Cards, Note: action.Note, Reference: action.Reference, Category: action.Category,
		})
	case naive.UpdateUser:
		err = u.Update(action.Profile)
	case naive.EraseUser:
		u.Erase()
		clear(s.references)
		done = !u.Erasing
	case naive.Import, naive.ImportStreaks:
		_, done, err = u.Import(importedBy(action))
	}
	return outcome, done, err
}

func (s *story) adjustOnce(u *checkin.User, a checkin.Adjustment) (checkin.Outcome, error) {
	if a.Reference == nil {
		return u.Adjust(a)
	}
	if earlier, used := s.references[*a.Reference]; used {
		return a.Repeat(earlier)
	}
	outcome, err := u.Adjust(a)
	if u.Changed {
		s.references[*a.Reference] = a
	}
	return outcome, err
}

func importedBy(action naive.Action) checkin.Past {
	past := checkin.Past{LongestStreak: action.Longest, TotalDays: action.Total}
	for day, state := range action.Days {
		past.Entries = append(past.Entries, checkin.Entry{At: checkin.EntryOn(day).At, State: state})
	}
	if action.Streak > 0 {
		run := checkin.EntryOn(action.Date)
		run.DaysBefore = action.Streak - 1
		past.Entries, past.FirstDayUnknown = []checkin.Entry{run}, true
		past.Points = &action.Points
	}
	return past
}

func (s *story) Read(_ string, dates days.Range) naive.State {
	u := s.read()
	calendar, err := u.Calendar(&dates.From, &dates.To)
	require.NoError(s.t, err)
	fullWeeks, err := u.StreakOf(days.UnitWeek, naive.FullWeek)
	require.NoError(s.t, err)
	upcoming, err := u.UpcomingRewards(naive.Upcoming)
	require.NoError(s.t, err)
	state := naive.State{
		TimeZone: u.TimeZone(), Hidden: u.Hidden, Locked: u.Locked, Tags: u.Tags(), Group: u.Group,
		Today: u.Today, DayEndsAt: u.DayEndsAt(), CheckedInToday: u.CheckedInToday(), AmountToday: u.AmountToday(),
		GoalToday: u.GoalToday(), RestDaysLeft: u.RestDaysLeft(),
		FirstCheckInOn: u.FirstCheckInOn(), TotalDays: u.TotalDays(),
		Days: u.Streak(days.UnitDay), Weeks: u.Streak(days.UnitWeek), FullWeeks: fullWeeks, Months: u.Streak(days.UnitMonth),
		Calendar: naive.Calendar{Bits: calendar.Bits(), Count: calendar.Count()},
		Excused:  u.ExcusedAhead(), RepairOffer: u.RepairOffer(),
		Points: u.Points, Freezes: u.Freezes, MakeUpCards: u.MakeUpCards, MakeUpsLeft: u.MakeUpsLeft(), CycleStep: u.CycleStep(),
		UpcomingRewards: upcoming, Chest: s.nextClaimAt(naive.Chest), Spin: s.nextClaimAt(naive.Spin),
	}
	for _, day := range calendar.Days() {
		state.Calendar.Days = append(state.Calendar.Days, naive.CalendarDay{
			Date: day.Date, State: day.State, DayOff: day.DayOff(),
			MakeUpStatus: day.MakeUpStatus(), MakeUpOffer: day.MakeUpOffer(false), UndoReward: day.UndoReward(),
		})
	}
	quote, err := u.QuoteClaim(checkin.Order{Gift: naive.Wheel, Keyed: true})
	require.NoError(s.t, err)
	state.Wheel, state.ExpiringPoints = quote.Status, []checkin.Lot{}
	if _, left := quote.Pick(s.gone); !left && quote.Status == checkin.StatusClaimed {
		state.Wheel = checkin.StatusSoldOut
	}
	for _, lot := range u.ExpiringPoints() {
		state.ExpiringPoints = append(state.ExpiringPoints, checkin.Lot{LastDay: lot.LastDay, Points: lot.Points})
	}
	if !u.LastCheckInAt.IsZero() {
		state.LastCheckInAt = &u.LastCheckInAt
	}
	return state
}

// Every run draws the same cases, unless -rapid.seed asks for others.
func init() { _ = flag.Set("rapid.seed", "1") }
