package contests

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/boards"
	"daymark/store/internal/layout"
)

const (
	// usersAtOnce are written together, which sets how much of a busy Redis closing takes from check-ins.
	usersAtOnce = 96
	// tablesAtOnce are frozen together, which for cohorts of 30 is about usersAtOnce.
	tablesAtOnce = 3
)

// pay freezes a shut period's tables and places their users.
func (c closing) pay(ctx context.Context, r round) error {
	if err := c.seatBeforeFreezing(ctx, r); err != nil {
		return err
	}
	tables, err := r.allTables(ctx)
	if err == nil {
		err = r.storeTerms(ctx)
	}
	if err != nil {
		return err
	}
	if !c.InOrder {
		// In a random order, several servers mostly share the work instead of repeating it.
		rand.Shuffle(len(tables), func(a, b int) { tables[a], tables[b] = tables[b], tables[a] })
	}
	for batch := range slices.Chunk(tables, usersAtOnce) {
		if batch, err = r.unpaid(ctx, batch); err != nil {
			return err
		}
		for some := range slices.Chunk(batch, tablesAtOnce) {
			if err := cmp.Or(c.payTables(ctx, r, some), c.checkTurn()); err != nil {
				return err
			}
		}
	}
	return c.program.Amend(ctx, func(rules *checkin.Program) { rules.MarkPaid(r.race.ID, r.period) })
}

// seatBeforeFreezing finds the scores that were loaded with no seat. It does nothing once there
// are results, since the next period's users then pile up, and each turn would read them all.
func (c closing) seatBeforeFreezing(ctx context.Context, r round) error {
	frozen := redis.NewIntCmd(ctx, "exists", r.home().ResultsKey(r.keys()))
	if err := c.store.Redis.Do(ctx, frozen); err != nil || frozen.Val() > 0 {
		return err
	}
	return c.seatWaiting(ctx, r.race)
}

// unpaid leaves out the tables that any server has finished.
func (r round) unpaid(ctx context.Context, tables []checkin.Table) (unpaid []checkin.Table, err error) {
	paid := redis.NewBoolSliceCmd(ctx, append([]any{"smismember", r.home().PaidKey(r.keys())}, arguments(tables)...)...)
	err = r.program.Store.Redis.Do(ctx, paid)
	for i, done := range paid.Val() {
		if !done {
			unpaid = append(unpaid, tables[i])
		}
	}
	return unpaid, err
}

func (c closing) payTables(ctx context.Context, r round, tables []checkin.Table) error {
	var freezing errgroup.Group
	for _, table := range tables {
		freezing.Go(func() error { return c.freeze(ctx, r, table) })
	}
	if err := freezing.Wait(); err != nil {
		return err
	}
	frozen, err := r.results(ctx, tables)
	if err != nil {
		return err
	}
	var userIDs []string
	var places []checkin.Place
	for i, final := range frozen.finals {
		if final == nil {
			return store.ErrConflict // Other servers have come so far that the results have expired.
		}
		for at, line := range final.Places {
			if line.UserID != "" {
				place := checkin.Place{Contest: r.race.ID, Period: r.period, Table: tables[i], Rank: at + 1, Score: line.Score, Size: final.Size}
				userIDs, places = append(userIDs, line.UserID), append(places, place)
			}
		}
	}
	if err := c.place(ctx, r, userIDs, places); err != nil {
		return err
	}
	return r.fenced(ctx, "sadd", r.home().PaidKey(r.keys()), arguments(tables)...)
}

func (c closing) freeze(ctx context.Context, r round, table checkin.Table) error {
	final, err := c.boards.Table(r.program, r.keys(), table, nil, boards.Viewer{}).Freeze(ctx)
	if err != nil {
		return err
	}
	return r.storeFinal(ctx, table, final)
}

// place also covers a user who was erased while their table was being frozen.
func (c closing) place(ctx context.Context, r round, userIDs []string, places []checkin.Place) error {
	gone := make([]bool, len(userIDs))
	err := c.writeAll(ctx, userIDs, func(i int, u *checkin.User) { gone[i] = !u.Place(places[i]) })
	for i, userID := range userIDs {
		if err == nil && gone[i] {
			err = r.program.ContestHome().Strike(ctx, r.keys(), places[i].Table, userID)
		}
	}
	return err
}

// seatWaiting gives a seat to everyone who can now have one.
func (c closing) seatWaiting(ctx context.Context, race checkin.Race) error {
	waiting := layout.Set{Kind: layout.Waiting, Contest: race.ID}
	for _, part := range c.program.Parts {
		for last, more := "", race.Among != checkin.AmongEveryone; more; {
			userIDs := redis.NewStringSliceCmd(ctx, "zrangebylex", waiting.Key(part), "("+last, "+", "limit", 0, usersAtOnce)
			if err := c.store.Redis.Do(ctx, userIDs); err != nil {
				return err
			}
			some := userIDs.Val()
			if err := c.writeAll(ctx, some, func(_ int, u *checkin.User) { u.AskForSeats() }); err != nil {
				return err
			}
			if more = len(some) == usersAtOnce; more {
				last = some[usersAtOnce-1]
			}
		}
	}
	return nil
}

// writeAll passes over a user whose record is damaged, so that they hold nobody else up. Any
// other failure stops the closing, since it must not cost a winner their prize.
func (c closing) writeAll(ctx context.Context, userIDs []string, rule func(i int, u *checkin.User)) error {
	size := usersAtOnce
	if c.InOrder {
		size = 1
	}
	for first := 0; first < len(userIDs); first += size {
		some := userIDs[first:min(first+size, len(userIDs))]
		for _, err := range c.program.WriteAll(ctx, some, false, func(i int, u *checkin.User) { rule(first+i, u) }) {
			if errors.Is(err, checkin.ErrDamaged) || fault.CodeOf(err) == fault.BadUserInput {
				c.store.Log.ErrorContext(ctx, "closing a contest passes over a user; run daymark verify", "program", c.program.ID, "error", err)
			} else if err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}
