package contests

import (
	"context"
	_ "embed"
	"encoding/json"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

//go:embed fenced.lua
var fencedSource string

var fencedScript = conn.NewScript(fencedSource)

// results is what closing has stored of some of a round's tables.
type results struct {
	// terms are those that the round was closed by, or is going to be.
	terms checkin.Terms
	// finals has nil for each table that has not been frozen.
	finals []*layout.FinalTable
}

func (r round) noResults(tables []checkin.Table) results {
	return results{r.race.TermsOf(r.period.Key), make([]*layout.FinalTable, len(tables))}
}

func (r round) results(ctx context.Context, tables []checkin.Table) (results, error) {
	found := r.noResults(tables)
	get := redis.NewStringSliceCmd(ctx, append([]any{"hmget", r.home().ResultsKey(r.keys()), layout.TermsField}, arguments(tables)...)...)
	err := r.program.Store.Redis.Do(ctx, get)
	if err != nil {
		return found, err
	}
	// The schedule knows the terms until the round is paid.
	if terms := get.Val()[0]; terms != "" && r.period.Key < r.race.Unpaid {
		found.terms = checkin.Terms{}
		err = json.Unmarshal([]byte(terms), &found.terms)
	}
	for i, text := range get.Val()[1:] {
		if err == nil && text != "" {
			found.finals[i], err = layout.DecodeFinalTable(text)
		}
	}
	return found, err
}

func (r round) storeTerms(ctx context.Context) error {
	terms, err := json.Marshal(r.race.TermsOf(r.period.Key))
	if err != nil {
		return err
	}
	return r.fenced(ctx, "hset", r.home().ResultsKey(r.keys()), layout.TermsField, string(terms))
}

// storeFinal lets the first copy of a table stand.
func (r round) storeFinal(ctx context.Context, table checkin.Table, final layout.FinalTable) error {
	final.ClosedAt = r.race.ClosesAt(r.period)
	return r.fenced(ctx, "hsetnx", r.home().ResultsKey(r.keys()), string(table), final.Encode())
}

func arguments(tables []checkin.Table) (args []any) {
	for _, table := range tables {
		args = append(args, string(table))
	}
	return args
}

func (r round) fenced(ctx context.Context, command, key string, args ...any) error {
	call := fencedScript.Call(ctx, []string{r.home().FenceKey(), key}, append([]any{r.program.Revision(), command}, args...)...)
	if err := r.program.Store.Redis.EvalConfirmed(ctx, fencedScript, call); err != nil {
		return err
	}
	if call.Val() == int64(0) {
		return store.ErrConflict
	}
	return nil
}
