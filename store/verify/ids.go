package verify

import (
	"context"
	"fmt"
	"strconv"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/layout"
)

// readIDs returns the id at each place of a span, or "" for none. The
// rechecks are for fields that no commit writes.
func (v *verifier) readIDs(ctx context.Context, sp *span) (userIDs []string, rechecks []recheck, err error) {
	userIDs = make([]string, len(sp.indexes))
	blocks := map[int]*redis.MapStringStringCmd{}
	err = v.store.Redis.Pipeline(ctx, func(pipe redis.Pipeliner) {
		for block := sp.first / layout.IDsPerBlock; block*layout.IDsPerBlock < sp.first+len(userIDs); block++ {
			if key := sp.part.IDsKey(block); v.readable(key) {
				blocks[block] = pipe.HGetAll(ctx, key)
			}
		}
	})
	if err != nil {
		return nil, nil, err
	}
	for block, fields := range blocks {
		start := block*layout.IDsPerBlock - sp.first
		for field, userID := range fields.Val() {
			place, _ := strconv.Atoi(field)
			isPlace := place >= 0 && place < layout.IDsPerBlock && strconv.Itoa(place) == field
			stray := assert("field", sp.part.IDsKey(block), field, "").orElse(InNumbers, fmt.Sprintf("the id map has a stray field %q", field))
			switch i := start + place; {
			case !isPlace && start >= 0: // A block can lie in two spans, and the first reports it.
				rechecks = append(rechecks, recheckOne(sp.part, stray))
			case !isPlace || i < 0 || i >= len(userIDs):
			case userID == "":
				// A commit may fill the place meanwhile, so only an empty value is removed.
				stray.kind = "filled"
				rechecks = append(rechecks, recheckOne(sp.part, stray))
			default:
				userIDs[i] = userID
			}
		}
	}
	return userIDs, rechecks, nil
}
