package checkin_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

// story is one user's life. As in the store, each rule starts from the encoded
// record, and only one that reports a change is kept.
type story struct {
	t       *testing.T
	program checkin.Program
	now     time.Time
	stored  []byte
	events  []checkin.Event
	// These stand in for what the store keeps beside the record.
	movements  []checkin.Movement
	gone       checkin.Gone
	references map[string]checkin.Adjustment
}

func newStory(t *testing.T, rules func(*checkin.Program)) *story {
	s, program := &story{t: t}, checkin.NewProgram("test")
	if rules != nil {
		rules(&program)
	}
	require.NoError(t, program.Check())
	program.PrepareSave(nil, s.now, "secret")
	s.program = program
	return s
}

// instant reads a UTC time, to the day, minute or second. Its year is 2026
// unless it has one.
func instant(text string) time.Time {
	if text[2] == '-' {
		text = "2026-" + text
	}
	parsed, err := time.Parse(time.DateTime, text+"0000-00-00 00:00:00"[len(text):])
	if err != nil {
		panic(err)
	}
	return parsed
}

func date(text string) days.Day { return days.Date(instant(text).Date()) }

func (s *story) at(text string) *story {
	s.now = instant(text)
	return s
}

func (s *story) user() *checkin.User {
	var record checkin.Record
	var err error
	if s.stored != nil {
		record, _, err = checkin.DecodeRecord(s.stored)
		require.NoError(s.t, err)
	}
	user, err := checkin.NewUser("ann", record, &s.program, s.now)
	require.NoError(s.t, err)
	return user
}

func (s *story) read() *checkin.User {
	user := s.user()
	user.Settle()
	return user
}

func (s *story) write(rule func(*checkin.User)) {
	user := s.user()
	before := user.Record
	encoded := before.Encode()
	rule(user)
	require.Equal(s.t, encoded, before.Encode(), "the store compares the old record with the new, so no rule may write to it")
	if user.Changed {
		s.stored, s.events = user.Encode(), append(s.events, user.Events...)
		s.movements = append(s.movements, user.Movements...)
	}
}

func (s *story) checkIn() checkin.Outcome {
	return s.try(func(u *checkin.User) (checkin.Outcome, error) { return u.CheckIn(), nil })
}

// checkInDaily checks in at noon UTC on each day from first that has a 1.
func (s *story) checkInDaily(first, bits string) {
	for i, bit := range bits {
		s.now = instant(first+" 12:00").AddDate(0, 0, i)
		if bit == '1' {
			require.Equal(s.t, checkin.StatusCheckedIn, s.checkIn().Status)
		}
	}
}

func (s *story) makeUp(day string, free bool) checkin.Outcome {
	return s.try(func(u *checkin.User) (checkin.Outcome, error) {
		return u.MakeUp(date(day), checkin.MakeUpTerms{Free: free}), nil
	})
}

func (s *story) claim(gift string) checkin.Status {
	return s.try(func(u *checkin.User) (checkin.Outcome, error) { return u.Claim(checkin.Order{Gift: gift}, nil) }).Status
}

func (s *story) nextClaimAt(gift string) *time.Time {
	next, err := s.read().NextClaimAt(gift)
	require.NoError(s.t, err)
	return next
}

func (s *story) adjust(points, freezes int) checkin.Status {
	return s.give(checkin.Adjustment{Points: points, Freezes: freezes})
}

func (s *story) move(zone string) { s.update(checkin.Profile{TimeZone: &zone}) }

// states spells the days from first to today: 1 is checked in, m made up,
// f frozen, e excused, 0 missed, ? open and - before the start.
func (s *story) states(first string) string {
	letters := map[checkin.DayState]string{
		checkin.StateCheckedIn: "1", checkin.StateMadeUp: "m", checkin.StateFrozen: "f",
		checkin.StateExcused: "e", checkin.StateBeforeStart: "-", checkin.StateMissed: "0", checkin.StateOpen: "?",
	}
	var states strings.Builder
	for user, day := s.read(), date(first); day <= user.Today; day++ {
		states.WriteString(letters[user.State(day)])
	}
	return states.String()
}

// edit saves a change of the rules, and reports whether it touches every user.
func (s *story) edit(change func(*checkin.Program)) bool {
	old := s.program
	change(&s.program)
	require.NoError(s.t, s.program.Check())
	return s.program.PrepareSave(&old, s.now, "secret of "+s.now.String())
}

func (s *story) excuseEveryone(from, to string, excused bool) {
	s.edit(func(p *checkin.Program) {
		require.NoError(s.t, p.ExcuseEveryone(days.Range{From: date(from), To: date(to)}, excused, s.now))
	})
}

func (s *story) excuse(from, to string, excused bool) {
	s.write(func(u *checkin.User) {
		require.NoError(s.t, u.Excuse(days.Range{From: date(from), To: date(to)}, excused))
	})
}

// try is write for a rule that answers, and must not fail.
func (s *story) try(rule func(*checkin.User) (checkin.Outcome, error)) (outcome checkin.Outcome) {
	s.write(func(u *checkin.User) {
		var err error
		outcome, err = rule(u)
		require.NoError(s.t, err)
	})
	return outcome
}

// visit checks in. An empty instant and an amount of 0 are left out.
func (s *story) visit(at string, amount int) checkin.Outcome {
	visit := checkin.Visit{Keyed: true}
	if at != "" {
		visit.At = new(instant(at))
	}
	if amount != 0 {
		visit.Amount = &amount
	}
	return s.try(func(u *checkin.User) (checkin.Outcome, error) { return u.CheckInWith(visit) })
}

func (s *story) undo(day string) checkin.Outcome {
	return s.try(func(u *checkin.User) (checkin.Outcome, error) { return u.UndoDay(date(day), false), nil })
}

func (s *story) give(change checkin.Adjustment) checkin.Status {
	return s.try(func(u *checkin.User) (checkin.Outcome, error) { return u.Adjust(change) }).Status
}

func (s *story) update(profile checkin.Profile) {
	s.write(func(u *checkin.User) { require.NoError(s.t, u.Update(profile)) })
}

func (s *story) take(past checkin.Past) {
	for done := false; !done; {
		s.try(func(u *checkin.User) (_ checkin.Outcome, err error) {
			_, done, err = u.Import(past)
			return checkin.Outcome{}, err
		})
	}
}

func (s *story) eventsOf(kind checkin.EventType) []checkin.Event {
	return slices.DeleteFunc(slices.Clone(s.events), func(event checkin.Event) bool { return event.Type != kind })
}
