package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/redis/go-redis/v9"

	"daymark/store/ledger"
)

// checkLedger holds the ledger against the records that the pass has read since the
// turnover was. A pass that met other damage may have missed records, so it cannot tell.
func (v *verifier) checkLedger(ctx context.Context, before ledger.Turnover) error {
	if v.repaired || len(v.unsound) > 0 || len(v.damaged) > 0 {
		return nil
	}
	p := v.program.Load()
	mismatch := Mismatch{Subject: InLedger, Key: p.Parts[0].LedgerKey()}
	after, err := ledger.ReadTurnover(ctx, p)
	if errors.Is(err, ledger.ErrDamaged) {
		mismatch.Problem = err.Error()
		v.report(mismatch)
		return nil
	}
	difference, _ := ledger.Difference(before, v.points, after)
	if err != nil || difference == 0 {
		return err
	}
	mismatch.Problem = fmt.Sprintf("users' points differ from the ledger's closing by %+d", difference)
	if v.repair {
		if mismatch.Repaired, err = ledger.Correct(ctx, p, before, v.points); !mismatch.Repaired {
			mismatch.Problem += "; repair it while no points move"
		}
	}
	v.report(mismatch)
	return err
}

// turnover leaves a damaged ledger for the checks to report.
func (v *verifier) turnover(ctx context.Context) (ledger.Turnover, error) {
	turnover, err := ledger.ReadTurnover(ctx, v.program.Load())
	if errors.Is(err, ledger.ErrDamaged) || redis.HasErrorPrefix(err, "WRONGTYPE") {
		err = nil
	}
	return turnover, err
}
