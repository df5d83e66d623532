package migrate

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/store"
	"daymark/store/internal/layout"
	"daymark/store/ledger"
)

// openLedger books what sum finds that users hold as CARRIED_OVER. It leaves a ledger that has
// entries alone, since another server has then opened it, and may have freed what sum reads.
func openLedger(ctx context.Context, p *store.Program, sum func() (int64, error)) error {
	before, err := ledger.ReadTurnover(ctx, p)
	if err != nil || before != (ledger.Turnover{}) {
		return err
	}
	held, err := sum()
	if fault.CodeOf(err) == fault.Internal && ctx.Err() == nil {
		// One damaged key is no reason to serve nobody.
		p.Store.Log.ErrorContext(ctx, "the ledger lacks the users' earlier points; run daymark verify --repair", "program", p.ID, "error", err)
		return nil
	} else if err != nil {
		return err
	}
	_, err = ledger.Correct(ctx, p, before, held)
	return err
}

// openLedgerFromRecords is for layout 1, which has no other copy of the points.
func openLedgerFromRecords(ctx context.Context, p *store.Program) error {
	return openLedger(ctx, p, func() (held int64, err error) {
		err = p.Records(ctx, func(_ string, record checkin.Record) error {
			held += int64(record.Points)
			return nil
		})
		return held, err
	})
}

// openLedgerFromBalances is for layout 2, which has a hash of balances for each block of
// users. Those are far quicker to sum than the records, and are freed afterwards.
func openLedgerFromBalances(ctx context.Context, p *store.Program) error {
	populations, err := p.Populations(ctx)
	if err != nil {
		return err
	}
	var blocks []string
	for i, part := range p.Parts {
		for block := 0; block*layout.IDsPerBlock < populations[i]; block++ {
			blocks = append(blocks, fmt.Sprintf("%spoints:%d", part, block))
		}
	}
	if err := openLedger(ctx, p, func() (int64, error) { return sumBalances(ctx, p, blocks) }); err != nil {
		return err
	}
	for some := range slices.Chunk(blocks, blocksAtOnce) {
		err := p.Store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for _, key := range some {
				pipe.Unlink(ctx, key)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

const blocksAtOnce = 256

func sumBalances(ctx context.Context, p *store.Program, blocks []string) (held int64, err error) {
	for some := range slices.Chunk(blocks, blocksAtOnce) {
		var reads []*redis.StringSliceCmd
		err := p.Store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
			for _, key := range some {
				reads = append(reads, pipe.HVals(ctx, key))
			}
		})
		if err != nil {
			return 0, err
		}
		for i, read := range reads {
			for _, balance := range read.Val() {
				points, err := strconv.ParseInt(balance, 10, 32)
				if err != nil {
					return 0, fmt.Errorf("%s is damaged: %w", some[i], err)
				}
				held += points
			}
		}
	}
	return held, nil
}
