package ledger

import (
	"context"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/internal/layout"
)

// Turnover is all that was ever credited and debited. Neither number ever falls.
type Turnover struct{ credited, debited int64 }

// Held returns what all users hold by the ledger.
func (t Turnover) Held() int64 { return t.credited - t.debited }

// ReadTurnover adds up the whole ledger.
func ReadTurnover(ctx context.Context, p *store.Program) (t Turnover, err error) {
	all, err := readEntries(ctx, p, func(days.Range) bool { return false })
	for field, points := range all {
		if field.Debit {
			t.debited += points
		} else {
			t.credited += points
		}
	}
	return t, err
}

// Difference returns by how much a sum of the users' points is above the ledger, given the
// turnover before and after it was added up. The sum may hold any of the movements in
// between, so only what they cannot explain counts. It is exact if there were none.
func Difference(before Turnover, held int64, after Turnover) (difference int64, exact bool) {
	least, most := before.credited-after.debited, after.credited-before.debited
	return held - min(max(held, least), most), before == after
}

// Correct books the Difference as CARRIED_OVER if it is exact, and reports whether it was.
// Any number of servers may run it at once.
func Correct(ctx context.Context, p *store.Program, before Turnover, held int64) (exact bool, err error) {
	difference, _ := Difference(before, held, before)
	key := p.Parts[0].LedgerKey()
	field := layout.LedgerField{Day: p.Today(ctx), Kind: checkin.LedgerCarriedOver, Debit: difference < 0}.String()
	// No commit writes this field. It is read before the turnover, and set instead of
	// added to, so the same correction made twice is made once.
	booked := redis.NewIntCmd(ctx, "hget", key, field)
	if err := p.Store.Redis.Do(ctx, booked); err != nil {
		return false, err
	}
	after, err := ReadTurnover(ctx, p)
	if err != nil || after != before || difference == 0 {
		return after == before, err
	}
	return true, p.Store.Redis.DoConfirmed(ctx, redis.NewIntCmd(ctx, "hset", key, field, booked.Val()+max(difference, -difference)))
}
