package ledger

import (
	"context"
	"fmt"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/layout"
)

// blocksAtOnce is how many blocks of the points column are read in one turn.
const blocksAtOnce = 64

// Held returns the sum of all users' points, given the partitions' populations.
func Held(ctx context.Context, p *store.Program, populations []int) (sum int64, err error) {
	for i, part := range p.Parts {
		blocks := (populations[i] + layout.IDsPerBlock - 1) / layout.IDsPerBlock
		for first := 0; first < blocks; first += blocksAtOnce {
			points, err := heldIn(ctx, p, part, first, min(blocks, first+blocksAtOnce))
			if err != nil {
				return 0, err
			}
			sum += points
		}
	}
	return sum, nil
}

func heldIn(ctx context.Context, p *store.Program, part layout.Partition, first, end int) (sum int64, err error) {
	throttle, err := p.Store.Redis.Throttle(ctx, part)
	if err != nil {
		return 0, err
	}
	var blocks []*redis.StringSliceCmd
	err = throttle.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for block := first; block < end; block++ {
			blocks = append(blocks, pipe.HVals(ctx, part.ColumnKey(layout.PointsColumn, block)))
		}
	})
	for _, block := range blocks {
		for _, cell := range block.Val() {
			points, err := strconv.ParseInt(cell, 10, 32)
			if err != nil {
				return 0, fmt.Errorf("%w; run daymark verify --repair: %w", errDamagedColumn, err)
			}
			sum += points
		}
	}
	return sum, err
}
