// Package stock makes claims, and counts the units of scarce gifts and prizes.
//
// All users share a count, so it cannot change in the same step as a record. A claim
// first reserves its units. One verdict in the user's partition then decides their
// fate: the claim's commit writes "committed", anyone else can write "void", and
// whichever comes first stands. Closing the reservation returns the units if it is void.
package stock

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

var (
	//go:embed reserve.lua
	reserveSource string
	//go:embed release.lua
	releaseSource string

	reserveScript = conn.NewScript(reserveSource)
	releaseScript = conn.NewScript(releaseSource)
)

const (
	verdictField = "verdict"
	committed    = "committed"
	void         = "void"
	// serialField is the one field among the reservations that is none.
	serialField = "serial"
)

// verdictLife is how long a verdict outlasts its reservation. A void one must still
// stop the commit of a server that was paused.
var verdictLife = map[string]time.Duration{committed: 10 * time.Minute, void: 24 * time.Hour}

// reservation is the units that are held for one claim. reserve.lua describes its text.
type reservation struct {
	program  *store.Program
	id, text string
	madeAt   time.Time
	// partition is the place of the user's, and prize that of the prize, from 1.
	partition, prize int
	fields           []string
}

// reserve returns nil if the claim is sold out. The limits are fields and their stocks.
func reserve(ctx context.Context, p *store.Program, id, userID string, limits []any) (*reservation, error) {
	start := fmt.Sprintf("%d %d %s", time.Now().Unix(), layout.PartitionIndex(userID, len(p.Parts)), layout.NewToken())
	call := reserveScript.Call(ctx, keysOf(p), append([]any{id, start}, limits...)...)
	if err := p.Store.Redis.EvalConfirmed(ctx, reserveScript, call); err != nil || call.Val() == "" {
		return nil, err
	}
	return parseReservation(p, id, call.Val().(string))
}

func keysOf(p *store.Program) []string {
	return []string{p.Parts[0].StockKey(), p.Parts[0].ReservedKey()}
}

func parseReservation(p *store.Program, id, text string) (*reservation, error) {
	r := &reservation{program: p, id: id, text: text}
	var seconds int64
	var token string
	_, err := fmt.Sscanf(text, "%d %d %s\n%d", &seconds, &r.partition, &token, &r.prize)
	if err != nil || r.partition < 0 || r.partition >= len(p.Parts) {
		return nil, fmt.Errorf("a reservation of stock in program %q is damaged: %q", p.ID, text)
	}
	r.madeAt, r.fields = time.Unix(seconds, 0), strings.Split(text, "\n")[2:]
	return r, nil
}

func (r *reservation) verdictKey() string { return r.program.Parts[r.partition].VerdictKey(r.text) }

// commitWith makes a commit the reservation's verdict, or fail if it has one.
func (r *reservation) commitWith(c *store.Commit) {
	c.Expect(r.verdictKey(), verdictField, "")
	c.Do("HSET", r.verdictKey(), verdictField, committed)
}

// verdict returns "" while there is none.
func (r *reservation) verdict(ctx context.Context) (string, error) {
	verdict := redis.NewStringCmd(ctx, "hget", r.verdictKey(), verdictField)
	err := r.program.Store.Redis.Do(ctx, verdict)
	return verdict.Val(), err
}

// close voids the reservation unless it was committed, and ends it. Replicas confirm
// each step before the next, so a failover cannot keep a later one without it.
func (r *reservation) close(ctx context.Context) error {
	db, key := r.program.Store.Redis, r.verdictKey()
	verdict := redis.NewStringCmd(ctx, "hget", key, verdictField)
	if err := db.DoConfirmed(ctx, redis.NewBoolCmd(ctx, "hsetnx", key, verdictField, void), verdict); err != nil {
		return err
	}
	args := []any{r.id, r.text}
	if verdict.Val() == void {
		for _, field := range r.fields {
			args = append(args, field)
		}
	}
	if err := db.EvalConfirmed(ctx, releaseScript, releaseScript.Call(ctx, keysOf(r.program), args...)); err != nil {
		return err
	}
	// A full Redis may evict a key with a TTL early, so upkeep.Expirer frees this one.
	part, name := layout.SplitKey(key)
	return db.Do(ctx, redis.NewIntCmd(ctx, "zadd", part.DeadlinesKey(), time.Now().Add(verdictLife[verdict.Val()]).Unix(), name))
}
