package store

import (
	"cmp"
	"context"
	_ "embed"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

// Pruning unlinks the boards that are off, or too old to be read. A TTL would
// free a large one in a single stall.

//go:embed program_prune.lua
var pruneSource string

var pruneScript = conn.NewScript(pruneSource)

const keysPerPrune = 500

// pruneBefore comes before a save. A board that comes back on must not show what it held when it went off.
func (p *Program) pruneBefore(ctx context.Context, next *checkin.Program) error {
	if slices.ContainsFunc(next.Leaderboards, func(by checkin.Ranking) bool { return !p.Ranks(by) }) {
		if err := p.PruneBoards(ctx); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(next.GroupLeaderboards, func(by checkin.Ranking) bool { return !p.RanksGroups(by) }) {
		return p.PruneGroupBoards(ctx)
	}
	return nil
}

// PruneBoards prunes the whole program's boards.
func (p *Program) PruneBoards(ctx context.Context) error {
	first, err := p.firstDay(ctx)
	if err != nil {
		return err
	}
	var sets []layout.Set
	for _, by := range checkin.Rankings {
		for board := range layout.BoardsBetween(p.Program, by, first, p.Today(ctx)+layout.FurthestAhead) {
			sets = append(sets, layout.Set{Kind: layout.Ranks, Board: board})
		}
	}
	for _, part := range p.Parts {
		if err := p.prune(ctx, part, sets); err != nil {
			return err
		}
	}
	return nil
}

// firstDay returns a day before which the program cannot have kept a board.
// Amounts alone can fill a board, and the past can be imported.
func (p *Program) firstDay(ctx context.Context) (days.Day, error) {
	first := min(p.Today(ctx), p.TotalsFrom())
	dates := make([]redis.Cmder, len(p.Parts))
	for i, part := range p.Parts {
		dates[i] = redis.NewStringSliceCmd(ctx, "hkeys", part.CountsKey())
	}
	err := p.Store.Redis.Do(ctx, dates...)
	for _, fields := range dates {
		for _, field := range fields.(*redis.StringSliceCmd).Val() {
			if day, err := strconv.ParseUint(field, 10, 31); err == nil {
				first = min(first, days.Day(day))
			}
		}
	}
	return first, err
}

// PruneGroupBoards scans the keys of a program that has or may have had boards for groups.
func (p *Program) PruneGroupBoards(ctx context.Context) error {
	rosters := make([]redis.Cmder, len(p.Parts))
	for i, part := range p.Parts {
		rosters[i] = redis.NewIntCmd(ctx, "exists", layout.Set{Kind: layout.Roster}.Key(part))
	}
	if err := p.Store.Redis.Do(ctx, rosters...); err != nil {
		return err
	}
	hasGroups := slices.ContainsFunc(rosters, func(exists redis.Cmder) bool { return exists.(*redis.IntCmd).Val() > 0 })
	if !hasGroups && len(p.GroupLeaderboards) == 0 {
		return nil
	}
	return p.ScanKeys(ctx, func(keys []string) error {
		sets := map[layout.Partition][]layout.Set{}
		for _, key := range keys {
			part, name := layout.SplitKey(key)
			if set := layout.ParseKey(name).Set; set != nil && set.Group != "" {
				sets[part] = append(sets[part], *set)
			}
		}
		for part, some := range sets {
			if err := p.prune(ctx, part, some); err != nil {
				return err
			}
		}
		return nil
	})
}

// prune unlinks those of the sets that the program has no more use for. It returns
// ErrConflict if the fence holds another revision.
func (p *Program) prune(ctx context.Context, part layout.Partition, sets []layout.Set) error {
	today := p.Today(ctx)
	kept := p.KeptBoards(today)
	var keys []string
	for _, set := range sets {
		// A board ahead of this server's clock may be in use by another server.
		ahead := set.Board.Day >= today && p.RanksGroups(set.Board.By) && set.Group != ""
		if !kept.Keeps(set) && !ahead {
			keys = append(keys, set.Key(part))
		}
	}
	for some := range slices.Chunk(keys, keysPerPrune) {
		call := pruneScript.Call(ctx, append([]string{part.FenceKey()}, some...), p.Revision())
		if err := p.Store.Redis.Eval(ctx, pruneScript, call); err != nil {
			return err
		}
		if call.Val() == int64(0) {
			// Whoever saved the rules may have died before the fences had them.
			return cmp.Or(p.AlignFences(ctx), ErrConflict)
		}
	}
	return nil
}
