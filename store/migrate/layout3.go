package migrate

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/layout"
)

// rulesOfLayout3 fills in what earlier layouts left out while it had its default or
// was not needed. Tokens of a program with a goal could send amounts, so they still may.
func rulesOfLayout3(p *checkin.Program) {
	p.CycleBy = cmp.Or(p.CycleBy, checkin.MeasureStreak)
	if p.UserMay == nil {
		p.UserMay = checkin.NewProgram(p.ID).UserMay
	}
	if p.DailyGoal != nil {
		p.UserMay = append(p.UserMay, checkin.ActionSendAmount)
	}
	p.DrawSecret = cmp.Or(p.DrawSecret, rand.Text())
}

func keysOfLayout3(ctx context.Context, p *store.Program) error {
	// Earlier layouts left erased users' events in the feed, so each stream is looked through once.
	marks := make([]redis.Cmder, len(p.Parts))
	for i, part := range p.Parts {
		marks[i] = redis.NewIntCmd(ctx, "hset", part.ErasedKey(), layout.ErasedField, layout.NewToken())
	}
	if err := p.Store.Redis.Do(ctx, marks...); err != nil {
		return err
	}
	return openLedgerFromBalances(ctx, p)
}
