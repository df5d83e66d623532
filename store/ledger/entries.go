package ledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/layout"
)

// ErrDamaged is in the error about a field that no commit could have written.
var ErrDamaged = errors.New("the ledger is damaged")

// entries is the points under each field.
type entries map[layout.LedgerField]int64

// readEntries adds up all partitions. A month may be all under its first day, unless byDay chooses it.
func readEntries(ctx context.Context, p *store.Program, byDay func(month days.Range) bool) (entries, error) {
	sums := entries{}
	for _, part := range p.Parts {
		own, err := readBetweenFilings(ctx, p, part, byDay)
		if err != nil {
			return nil, err
		}
		for field, points := range own {
			sums[field] += points
		}
	}
	maps.DeleteFunc(sums, func(_ layout.LedgerField, points int64) bool { return points == 0 })
	return sums, nil
}

// readBetweenFilings reads again if fields were filed meanwhile, since it may have seen them twice or never.
func readBetweenFilings(ctx context.Context, p *store.Program, part layout.Partition, byDay func(days.Range) bool) (entries, error) {
	for {
		before, after := redis.NewStringCmd(ctx, "get", part.FilingsKey()), redis.NewStringCmd(ctx, "get", part.FilingsKey())
		if err := p.Store.Redis.Do(ctx, before); err != nil {
			return nil, err
		}
		own, err := readPartition(ctx, p, part, byDay)
		if err != nil {
			return nil, err
		}
		if err := p.Store.Redis.Do(ctx, after); err != nil || after.Val() == before.Val() {
			return own, err
		}
	}
}

// readPartition puts what was filed of the chosen months back under its own days.
func readPartition(ctx context.Context, p *store.Program, part layout.Partition, byDay func(days.Range) bool) (entries, error) {
	own, err := scan(ctx, p, part, part.LedgerKey())
	if err != nil {
		return nil, err
	}
	months := map[days.Range]bool{}
	for field := range own {
		months[days.MonthOf(field.Day)] = true
	}
	for month := range months {
		if !byDay(month) {
			continue
		}
		filed, err := scan(ctx, p, part, part.FiledKey(month.From))
		if err != nil {
			return nil, err
		}
		for field, points := range filed {
			own[field] += points
			own[field.OnFirstDay()] -= points
		}
	}
	return own, nil
}

// fieldsPerScan keeps one command under a millisecond.
const fieldsPerScan = 1000

// scan reads one of a partition's hashes.
func scan(ctx context.Context, p *store.Program, part layout.Partition, key string) (entries, error) {
	throttle, err := p.Store.Redis.Throttle(ctx, part)
	if err != nil {
		return nil, err
	}
	found := entries{}
	for cursor, more := uint64(0), true; more; more = cursor != 0 {
		var page *redis.ScanCmd
		if err := throttle.Pipeline(ctx, func(pipe redis.Pipeliner) { page = pipe.HScan(ctx, key, cursor, "", fieldsPerScan) }); err != nil {
			return nil, err
		}
		var pairs []string
		pairs, cursor = page.Val()
		for pair := range slices.Chunk(pairs, 2) {
			field, fieldErr := layout.ParseLedgerField(pair[0])
			points, valueErr := strconv.ParseInt(pair[1], 10, 64)
			if err := cmp.Or(fieldErr, valueErr); err != nil {
				return nil, fmt.Errorf("%w in %s: %w", ErrDamaged, key, err)
			}
			// HSCAN may return a field twice.
			found[field] = points
		}
	}
	return found, nil
}
