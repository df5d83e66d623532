package contests

import (
	"context"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store/internal/layout"
)

// keysPerUnlink keeps one command well under a millisecond.
const keysPerUnlink = 500

// sweep finishes with the periods that have been paid, and drops the expired results.
func (c closing) sweep(ctx context.Context, race checkin.Race, expired []checkin.Period) error {
	// Closing wrote only to those whom it placed. Others, such as hidden users, still wait.
	if err := c.seatWaiting(ctx, race); err != nil {
		return err
	}
	var shared []string
	home := c.program.Parts[0]
	for period := range race.Periods(race.Swept, race.Unpaid) {
		r := round{c.program, race, period}
		if err := c.freeTables(ctx, r); err != nil {
			return err
		}
		shared = append(shared, home.PaidKey(r.keys()))
	}
	for _, period := range expired {
		keys := round{c.program, race, period}.keys()
		shared = append(shared, home.ResultsKey(keys), home.SeatsKey(keys), home.GroupsKey(keys))
	}
	if err := c.unlink(ctx, shared); err != nil {
		return err
	}
	return c.program.Amend(ctx, func(rules *checkin.Program) { rules.MarkSwept(race.ID, expired) })
}

func (c closing) freeTables(ctx context.Context, r round) error {
	tables, err := r.allTables(ctx)
	keys := make([]string, len(tables))
	for _, part := range c.program.Parts {
		for i, table := range tables {
			keys[i] = r.keys().Table(table).Key(part)
		}
		if err == nil {
			err = c.unlink(ctx, keys)
		}
	}
	return err
}

// unlink takes keys of one partition.
func (c closing) unlink(ctx context.Context, keys []string) error {
	for some := range slices.Chunk(keys, keysPerUnlink) {
		if err := c.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) { pipe.Unlink(ctx, some...) }); err != nil {
			return err
		}
	}
	return nil
}

// dropRemoved frees the keys of the contests that saves have removed.
func (c closing) dropRemoved(ctx context.Context) error {
	err := c.program.ScanKeys(ctx, func(keys []string) error {
		found := map[layout.Partition][]string{}
		for _, key := range keys {
			if part, name := layout.SplitKey(key); slices.Contains(c.program.RemovedContests, layout.ContestOf(name)) {
				found[part] = append(found[part], key)
			}
		}
		for _, keys := range found {
			if err := c.unlink(ctx, keys); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return c.program.Amend(ctx, func(rules *checkin.Program) { rules.RemovedContests = nil })
}
