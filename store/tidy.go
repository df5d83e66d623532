package store

import (
	"context"
	_ "embed"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/internal/checkin"
)

//go:embed tidy.lua
var tidySource string

var tidyScript = newScript(tidySource)

// boardTidier returns a chore that tidies a program whenever its day or its
// rules have changed.
func (s *Store) boardTidier() func(context.Context) error {
	tidied := map[string]string{}
	return func(ctx context.Context) error {
		if err := s.checkClock(ctx); err != nil {
			return err
		}
		return s.eachProgram(ctx, func(p *Program) error {
			state := p.definition.Revision + dayField(p.Today(ctx))
			if tidied[p.ID] == state {
				return nil
			}
			if err := p.tidyBoards(ctx); err != nil {
				return err
			}
			tidied[p.ID] = state
			return nil
		})
	}
}

// tidyBoards unlinks the boards that are off, or too old to be read. A TTL
// would free a large one in a single stall.
func (p *Program) tidyBoards(ctx context.Context) error {
	today := p.Today(ctx)
	kept := p.keptBoards(today)
	days := make([]redis.Cmder, len(p.partitions))
	for i, part := range p.partitions {
		days[i] = redis.NewStringSliceCmd(ctx, "hkeys", part.countsKey())
	}
	if err := p.store.do(ctx, days...); err != nil {
		return err
	}
	for i, part := range p.partitions {
		keys := []string{part.fenceKey()}
		for board := range possibleBoards(days[i].(*redis.StringSliceCmd).Val(), today) {
			// A board ahead of this server's clock may be in use by another server.
			if !slices.Contains(kept, board) && (board.Day < today || !p.Ranks(board.By)) {
				keys = append(keys, part.boardKey(board))
			}
		}
		if err := p.store.eval(ctx, tidyScript, tidyScript.call(ctx, keys, p.definition.Revision)); err != nil {
			return err
		}
	}
	return nil
}

// possibleBoards returns every board that a partition with check-ins on the
// given days can hold. Make-ups alone can fill a month's board, so every month
// since the first of those days is among them.
func possibleBoards(dayFields []string, today checkin.Day) map[checkin.Board]bool {
	boards := map[checkin.Board]bool{}
	for _, by := range checkin.Rankings {
		if _, dated := by.Unit(); !dated {
			boards[checkin.Board{By: by}] = true
		}
	}
	first := today
	for _, field := range dayFields {
		if day, err := strconv.ParseUint(field, 10, 31); err == nil {
			boards[checkin.Board{By: checkin.ByEarliest, Day: checkin.Day(day)}] = true
			first = min(first, checkin.Day(day))
		}
	}
	months := checkin.UnitMonth
	for month := months.Period(first); month.From <= today+furthestAhead; month = months.Next(month) {
		boards[checkin.Board{By: checkin.ByMonthDays, Day: month.From}] = true
	}
	return boards
}
