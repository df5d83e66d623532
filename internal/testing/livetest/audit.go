package livetest

import (
	"github.com/stretchr/testify/require"
)

// Audit ends the load, and checks that each write was paid once and reported once.
func (l *Load) Audit(s Site) {
	l.t.Helper()
	require.Zero(l.t, l.Lost(s), "acknowledged writes that were lost")
	for user := range l.Users() {
		for _, w := range writes {
			if p := (payment{user, w}); l.reports[p] != 0 || !l.unsure[p] {
				require.Equal(l.t, 1, l.reports[p], "answers that told %s of %s", UserID(user), w.paid)
			}
		}
	}
}

// Lost ends the load, checks that nothing was paid twice and that balances,
// events and derived keys agree, and returns how many answered writes are missing.
func (l *Load) Lost(s Site) (lost int) {
	l.t.Helper()
	l.Stop()
	t, target := l.t, l.target(0)

	earned := map[string]int{}
	for _, e := range target.Events(t) {
		earned[e.UserID] += e.Reward.Points
		require.Equal(t, new(earned[e.UserID]), e.PointsAfter, "pointsAfter of %+v", e)
	}
	checkedIn := 0
	for n, user := range target.Users(t, l.Users()) {
		require.Equal(t, user.Points, earned[UserID(n)], "the balance of %s and the sum of their events", UserID(n))
		require.Equal(t, user.Points%10 == 1, user.CheckedInToday, "%s has %d points", UserID(n), user.Points)
		checkedIn += user.Points % 10
		for _, w := range writes {
			times := user.Points / w.points % 10
			require.LessOrEqual(t, times, 1, "%s has %d points", UserID(n), user.Points)
			// A write that is reported twice was lost, and made again by the other device.
			lost += max(1, l.reports[payment{n, w}]) - times
		}
	}
	require.Equal(t, checkedIn, target.DailyCount(t, "default", target.today(t)))
	s.Must(t, "verify")
	t.Logf("%d answers, %d failures, %d writes lost, slowest call %v", l.answers.Load(), l.Failures(), lost, l.slowest)
	return lost
}
