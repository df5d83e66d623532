// Package demo makes up a believable history. It plays each user's days through
// the real rules, so streaks, points, freezes and payouts all add up.
package demo

import (
	"cmp"
	"context"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/contests"
	"daymark/store/transfer"
)

const (
	users      = 2000
	daysOfPast = 180
)

// Fill makes the default program a sample that runs up to the store's present.
// The same instant always gives the same history.
func Fill(ctx context.Context, s *store.Store) error {
	past, err := newStory(s.Now(ctx))
	if err != nil {
		return err
	}
	var played []transfer.PlayedUser
	gone := checkin.Gone{}
	for number := 1; number <= users; number++ {
		user, err := newHabit(number, gone).live(past)
		if err != nil {
			return err
		}
		if !user.Record.CheckedIn.Empty() {
			played = append(played, user)
		}
	}

	// Every record has applied the log, so there is nothing to catch up with.
	rules := *past.rulesAt(past.now)
	rules.TrimLog(rules.LogEnd)
	loader, err := transfer.LoadArchived(ctx, s, transfer.Program{Rules: rules, TotalsFrom: new(past.daysAgo(daysOfPast)), Changes: past.changes})
	if err != nil {
		return err
	}
	if err := cmp.Or(loader.AddPlayed(ctx, played), loader.AddGone(ctx, gone)); err != nil {
		return err
	}
	if err := loader.Publish(ctx); err != nil {
		return err
	}

	// The scores wait in the records, as after an outage, so closing gives the seats and results.
	closer := contests.NewCloser(s)
	closer.InOrder = true
	return closer.Finish(ctx, rules.ID)
}
