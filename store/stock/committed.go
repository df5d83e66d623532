package stock

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strconv"

	"daymark/store"
	"daymark/store/internal/conn"
)

//go:embed committed.lua
var committedSource string

var committedScript = conn.NewScript(committedSource).ReadOnly()

// Committed returns the counts of what is gone, less the units that are only reserved. A
// backup calls it after it has read the users, so none of them holds a unit that is left out.
func Committed(ctx context.Context, p *store.Program) (map[string]int64, error) {
	call := committedScript.Call(ctx, keysOf(p))
	if err := p.Store.Redis.EvalAlone(ctx, committedScript, call); err != nil {
		return nil, err
	}
	hashes, gone := call.Val().([]any), map[string]int64{}
	for pair := range slices.Chunk(hashes[0].([]any), 2) {
		count, err := strconv.ParseInt(pair[1].(string), 10, 64)
		if err != nil {
			return nil, fmt.Errorf("the count of the stock of %q is damaged: %w", pair[0], err)
		}
		gone[pair[0].(string)] = count
	}
	for pair := range slices.Chunk(hashes[1].([]any), 2) {
		if pair[0] == serialField {
			continue
		}
		r, err := parseReservation(p, pair[0].(string), pair[1].(string))
		if err != nil {
			return nil, err
		}
		verdict, err := r.verdict(ctx)
		if err != nil {
			return nil, err
		}
		if verdict != committed {
			for _, field := range r.fields {
				gone[field]--
			}
		}
	}
	return gone, nil
}
