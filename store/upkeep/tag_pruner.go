package upkeep

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/layout"
)

// TagPruner frees the bitmaps of the tags that a program has ceased to list.
type TagPruner struct {
	Store *store.Store
	// pruned holds the revision of each program when it was last pruned.
	pruned map[string]string
}

// NewTagPruner returns a TagPruner that has pruned nothing yet.
func NewTagPruner(s *store.Store) TagPruner { return TagPruner{s, map[string]string{}} }

// Name implements Job.
func (TagPruner) Name() string { return "freeing removed tags" }

// Interval implements Job.
func (TagPruner) Interval() time.Duration { return time.Minute }

// Run waits until the users have caught up, since clearing their bits would make a bitmap again.
func (j TagPruner) Run(ctx context.Context) error {
	return j.Store.EachProgram(ctx, func(p *store.Program) error {
		if len(p.TagIDs) == int(p.LastTagID) || j.pruned[p.ID] == p.Revision() {
			return nil
		}
		if unfinished, err := p.CatchUp(ctx); err != nil || unfinished != nil {
			return err
		}
		if err := pruneTags(ctx, p); err != nil {
			return err
		}
		j.pruned[p.ID] = p.Revision()
		return nil
	})
}

// pruneTags needs no fence, because a tag's id is never given out again.
func pruneTags(ctx context.Context, p *store.Program) error {
	populations, err := p.Populations(ctx)
	if err != nil {
		return err
	}
	listed := slices.Collect(maps.Values(p.TagIDs))
	for tag := p.LastTagID; tag > 0; tag-- {
		if slices.Contains(listed, tag) {
			continue
		}
		var unlinks []redis.Cmder
		for i, part := range p.Parts {
			for chunk := range populations[i]/p.Store.ChunkBits + 1 {
				unlinks = append(unlinks, redis.NewIntCmd(ctx, "unlink", layout.Bitmap{Family: layout.TagBitmaps, Tag: tag}.Key(part, chunk)))
			}
		}
		if err := p.Store.Redis.Do(ctx, unlinks...); err != nil {
			return err
		}
	}
	return nil
}
