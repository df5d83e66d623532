package naive

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
)

func (u *User) report(event checkin.Event) {
	event.At, event.Streak, event.PointsAfter = u.now, new(u.streak()), new(u.points)
	u.events = append(u.events, event)
}

// risk is a day on which a user, after so many erasures, stood to lose something.
type risk struct {
	erasures int
	day      days.Day
}

// noteRisk lets the user be reminded if today will cost them a freeze or the streak.
// Where the sweeper has had its turn, they must have been.
func (u *User) noteRisk(swept bool) {
	hours := u.world.Program.RemindHours
	if hours == nil || u.dayEnd.Sub(u.now) > time.Duration(*hours)*time.Hour || u.world.closed(u.today) {
		return
	}
	if u.streak() > 0 && !u.counts(u.today) && !u.undone[u.today] && u.verdict() != excused {
		today := risk{u.erasures, u.today}
		u.risks[today] = u.risks[today] || swept
	}
}

// sortReminders parts a user's events into reminders, by their risk, and the rest.
func sortReminders(events []checkin.Event) (reminders map[risk]int, rest []checkin.Event) {
	reminders = map[risk]int{}
	erasures := 0
	for _, event := range events {
		switch event.Type {
		case "STREAK_AT_RISK":
			reminders[risk{erasures, *event.Date}]++
			continue
		case "USER_ERASED":
			erasures++
		}
		rest = append(rest, event)
	}
	return reminders, rest
}

// awaits reports whether the subject has yet to write one of the user's events.
func (u *User) awaits(events []checkin.Event) bool {
	reminders, rest := sortReminders(events)
	for risk, must := range u.risks {
		if must && reminders[risk] == 0 {
			return true
		}
	}
	return len(rest) < len(u.events)
}

// compareEvents takes all the events that the subject has written for the user.
func (u *User) compareEvents(t testing.TB, events []checkin.Event) {
	reminders, rest := sortReminders(events)
	requireSame(t, plainEvents(u.events), plainEvents(rest), "the events of "+u.ID)
	for risk, count := range reminders {
		require.Contains(t, u.risks, risk, "%s was reminded on %s for no reason", u.ID, risk.day)
		require.Equal(t, 1, count, "reminders of %s on %s", u.ID, risk.day)
	}
	require.False(t, u.awaits(events), "%s has not been reminded", u.ID)

	erasures, points, safe := 0, u.importedPoints[0], map[days.Day]bool{}
	for _, event := range events {
		switch event.Type {
		case "CHECKED_IN":
			safe[*event.Date] = true
		case "STREAK_AT_RISK":
			require.False(t, safe[*event.Date], "%s was reminded after checking in on %s", u.ID, event.Date)
		case "USER_ERASED":
			erasures++
			points, safe = u.importedPoints[erasures], map[days.Day]bool{}
			continue
		}
		if event.Reward != nil {
			points += event.Reward.Points
		}
		require.Equal(t, &points, event.PointsAfter, "the events of %s must add up", u.ID)
	}
	require.Equal(t, u.points, points, "the events of %s must end at the balance", u.ID)
}

// plainEvents leaves out what the store adds, and the order of items.
func plainEvents(events []checkin.Event) []checkin.Event {
	events = slices.Clone(events)
	for i, event := range events {
		events[i] = checkin.Event{
			Type: event.Type, At: event.At, Date: event.Date, Streak: event.Streak, Gift: event.Gift,
			Reward: plainReward(event.Reward), PointsAfter: event.PointsAfter, Reason: event.Reason, Note: event.Note,
			Reference: event.Reference, Category: event.Category, Prize: event.Prize,
		}
	}
	return events
}

func plainReward(reward *checkin.Reward) *checkin.Reward {
	if reward == nil {
		return nil
	}
	plain := *reward
	plain.Items = slices.SortedFunc(slices.Values(reward.Items), func(a, b checkin.Item) int { return strings.Compare(a.Name, b.Name) })
	return &plain
}
