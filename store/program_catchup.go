package store

import (
	"context"
	_ "embed"

	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

// Some changes of the rules touch every user. A user's own reads and writes follow
// them at once. Catching up takes everyone else through the write path, a block of
// numbers at a time, so that boards, counts and events follow too. Taking a user
// twice does no harm, so any number of servers may do it, and any may die.

//go:embed program_catchup.lua
var catchUpSource string

var catchUpScript = conn.NewScript(catchUpSource)

// CatchUp is how many of a program's users have been brought up to its rules.
type CatchUp struct{ Done, Total int }

// CatchUp returns nil unless the program is catching up.
func (p *Program) CatchUp(ctx context.Context) (*CatchUp, error) {
	if ended, _ := p.Store.caughtUp.Load(p.ID); p.definition.CatchUp.Token == "" || ended == p.definition.CatchUp.Token {
		return nil, nil
	}
	positions, err := p.getEach(ctx, layout.Partition.CatchUpKey)
	if err != nil {
		return nil, err
	}
	populations, err := p.Populations(ctx)
	if err != nil {
		return nil, err
	}
	var progress CatchUp
	ended := true
	for i, population := range populations {
		position := p.definition.CatchUp.Position(positions[i])
		progress.Done += min(position, population)
		progress.Total += population
		ended = ended && position == layout.CaughtUp
	}
	if ended {
		p.Store.caughtUp.Store(p.ID, p.definition.CatchUp.Token)
		return nil, nil
	}
	return &progress, nil
}

// Reindexing reports whether catching up has yet to add some cells and members.
func (p *Program) Reindexing(ctx context.Context) (bool, error) {
	if !p.definition.CatchUp.Reindex {
		return false, nil
	}
	progress, err := p.CatchUp(ctx)
	return progress != nil, err
}

// CatchingUp returns the latest change that touched every user.
func (p *Program) CatchingUp() layout.CatchUp { return p.definition.CatchUp }

// SaveProgress stores that all numbers below position have caught up. It returns
// ErrConflict if the rules have changed.
func (p *Program) SaveProgress(ctx context.Context, part layout.Partition, position int) error {
	call := catchUpScript.Call(ctx, []string{part.FenceKey(), part.CatchUpKey()}, p.Revision(), p.definition.CatchUp.Progress(position))
	if err := p.Store.Redis.Eval(ctx, catchUpScript, call); err != nil {
		return err
	}
	if call.Val() == int64(0) {
		return ErrConflict
	}
	return nil
}

// skipEmptyPartitions ends catching up where there is nobody, so that a
// program with no users never shows as catching up.
func (p *Program) skipEmptyPartitions(ctx context.Context) error {
	populations, err := p.Populations(ctx)
	for i, population := range populations {
		if err == nil && population == 0 {
			err = p.SaveProgress(ctx, p.Parts[i], layout.CaughtUp)
		}
	}
	return UnlessConflict(err)
}
