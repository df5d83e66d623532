package store

import (
	"context"
	_ "embed"
	"slices"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

// A commit cannot read the registry, which a Cluster keeps on another node. It
// checks its partition's fence instead: a copy of the program's revision.

//go:embed program_fence.lua
var fenceSource string

var fenceScript = conn.NewScript(fenceSource)

// AlignFences copies the revision to every fence, or a newer one if the program
// has changed again: whoever changed it may not have got to the fences. It reads
// them before the registry, and replaces only what it read, so it never puts an
// older revision over a newer one.
func (p *Program) AlignFences(ctx context.Context) error {
	for swapped := false; p.Stored(); {
		fences, err := p.getEach(ctx, layout.Partition.FenceKey)
		if err != nil {
			return err
		}
		stored, err := p.Store.storedDefinition(ctx, p.ID)
		if err != nil {
			return err
		}
		if stored == "" {
			// The program is deleted, perhaps just before this loop raised its fences.
			return p.dropFences(ctx)
		}
		if stored != p.stored {
			current, err := p.Store.decodeProgram(stored)
			if err != nil {
				return err
			}
			if current.Generation() != p.Generation() {
				return p.dropFences(ctx)
			}
			p = current
			continue
		}
		var swaps []*redis.Cmd
		for i, part := range p.Parts {
			if fences[i] != p.definition.Revision {
				swaps = append(swaps, fenceScript.Call(ctx, []string{part.FenceKey()}, fences[i], p.definition.Revision))
			}
		}
		if len(swaps) == 0 {
			if swapped {
				p.Store.Safety.NoteFenced(ctx, p.Generation())
			}
			return nil
		}
		if slices.Contains(fences, "") {
			if err := p.markIfVanished(ctx); err != nil {
				return err
			}
		}
		swapped = true
		if err := p.Store.Redis.Eval(ctx, fenceScript, swaps...); err != nil {
			return err
		}
	}
	return nil
}

// Vanished reports whether Redis has lost any of the program's partitions.
func (p *Program) Vanished(ctx context.Context) (bool, error) {
	if empty, err := p.Store.Safety.AnyEmpty(ctx, p.Generation(), p.Parts); !empty {
		return false, err
	}
	// A generation that has left the registry loses its fences on purpose.
	stored, err := p.Store.storedDefinition(ctx, p.ID)
	current, _ := layout.DecodeDefinition(stored)
	return current.Generation == p.Generation(), err
}

func (p *Program) markIfVanished(ctx context.Context) error {
	if vanished, err := p.Vanished(ctx); !vanished {
		return err
	}
	return p.Store.Safety.MarkLoss(ctx)
}

// dropFences stops all writes to a generation that has left the registry. Redis
// allows UNLINK even when it is full, which is when a deletion is most wanted.
func (p *Program) dropFences(ctx context.Context) error {
	cmds := make([]redis.Cmder, len(p.Parts))
	for i, part := range p.Parts {
		cmds[i] = redis.NewIntCmd(ctx, "unlink", part.FenceKey())
	}
	return p.Store.Redis.Do(ctx, cmds...)
}

// getEach reads one string from each partition; a missing one is empty.
func (p *Program) getEach(ctx context.Context, key func(layout.Partition) string) ([]string, error) {
	cmds := make([]redis.Cmder, len(p.Parts))
	for i, part := range p.Parts {
		cmds[i] = redis.NewStringCmd(ctx, "get", key(part))
	}
	if err := p.Store.Redis.Do(ctx, cmds...); err != nil {
		return nil, err
	}
	values := make([]string, len(cmds))
	for i, cmd := range cmds {
		values[i] = cmd.(*redis.StringCmd).Val()
	}
	return values, nil
}
