//go:build long

package failures

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/livetest"
	"daymark/internal/testing/redistest"
)

const (
	funds = 100
	price = 30
	// plenty is a stock that no test uses up.
	plenty = 1_000_000
)

// rush is users who each get funds under a reference, and then try to buy one unit.
// They repeat a call until it is answered, on two servers in turn. But half of them
// give up on a purchase that fails, and so may leave a reservation behind.
type rush struct {
	*testing.T
	site          livetest.Site
	servers       [2]atomic.Pointer[livetest.Server]
	users, bought atomic.Int64
	soldOut, fail atomic.Int64
	stop          atomic.Bool
	clients       sync.WaitGroup
}

func startRush(t *testing.T, site livetest.Site) *rush {
	r := &rush{T: t, site: site}
	r.serve(0)
	r.serve(1)
	r.offer(plenty)
	for range 8 {
		r.clients.Go(func() {
			for !r.stop.Load() {
				r.visit(int(r.users.Add(1)) - 1)
			}
		})
	}
	t.Cleanup(r.end)
	r.goesOn()
	return r
}

func (r *rush) serve(i int) { r.servers[i].Store(r.site.Serve(r.T)) }

func (r *rush) end() {
	r.stop.Store(true)
	r.clients.Wait()
}

func (r *rush) offer(stock int) {
	r.servers[0].Load().Do(r, `mutation($price: Int!, $stock: Int) { saveProgram(input: {id: "default",
		gifts: [{key: "unit", every: ANY_TIME, price: $price, stock: $stock, reward: {makeUpCards: 1}}]}) { program { id } } }`,
		apitest.Vars{"price": price, "stock": stock})
}

func (r *rush) visit(user int) {
	r.call(user, false, fmt.Sprintf(`adjustBalance(input: {userId: "%d", points: %d, reference: "funds"})`, user, funds))
	switch r.call(user, user%2 == 0, fmt.Sprintf(`claim(input: {userId: "%d", gift: "unit", idempotencyKey: "k"})`, user)) {
	case "CLAIMED":
		r.bought.Add(1)
	case "SOLD_OUT":
		r.soldOut.Add(1)
	}
}

// call returns the status, or "" if the user gave up.
func (r *rush) call(user int, givesUp bool, mutation string) string {
	for turn := user / 2; ; turn++ {
		reply, err := r.servers[turn%2].Load().Post("mutation { call: "+mutation+" { status } }", nil)
		var data struct{ Call struct{ Status string } }
		if err == nil && reply.Code() == "" && json.Unmarshal(reply.Data, &data) == nil {
			return data.Call.Status
		}
		r.fail.Add(1)
		if err == nil && !assert.Equal(r, "UNAVAILABLE", reply.Code(), reply.Errors) || givesUp || r.Failed() {
			return ""
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (r *rush) await(what string, count *atomic.Int64, more int64) {
	enough := count.Load() + more
	redistest.Await(r, what, func() bool { return count.Load() >= enough || r.Failed() })
}

func (r *rush) goesOn() { r.await("users buy", &r.bought, 60) }

// sold reads every user, and returns how many hold a unit. Those and no others must have paid.
func (r *rush) sold() (sold int) {
	for user := range int(r.users.Load()) {
		var data struct {
			User struct{ Points, MakeUpCards int }
		}
		r.servers[0].Load().Into(r, &data, `query($id: ID) { user(userId: $id) { points makeUpCards } }`, apitest.Vars{"id": fmt.Sprint(user)})
		require.LessOrEqual(r, data.User.MakeUpCards, 1)
		require.Equal(r, funds-price*data.User.MakeUpCards, data.User.Points, "user %d", user)
		sold += data.User.MakeUpCards
	}
	return sold
}

// audit checks that every unit is either sold or back in stock, and that the books add up.
func (r *rush) audit() {
	r.end()
	sold, server := r.sold(), r.servers[0].Load()
	require.GreaterOrEqual(r, sold, int(r.bought.Load()), "a purchase that was answered is lost")
	var data struct {
		Program   struct{ Gifts []struct{ Left int } }
		Analytics struct{ Ledger struct{ Closing int } }
	}
	redistest.Await(r, "what was only reserved is back", func() bool {
		server.Into(r, &data, `query($day: Date!) { program { gifts { left } } analytics { ledger(from: $day, to: $day) { closing } } }`, apitest.Vars{"day": today})
		require.LessOrEqual(r, data.Program.Gifts[0].Left, plenty-sold, "a unit that was sold is back in stock")
		time.Sleep(200 * time.Millisecond)
		return data.Program.Gifts[0].Left == plenty-sold
	})
	assert.Equal(r, int(r.users.Load())*funds-sold*price, data.Analytics.Ledger.Closing)
	r.site.Must(r.T, "verify")

	r.offer(sold + 3)
	var last sync.WaitGroup
	for range 20 {
		last.Go(func() { r.visit(int(r.users.Add(1)) - 1) })
	}
	last.Wait()
	assert.Equal(r, sold+3, r.sold())
	assert.EqualValues(r, 17, r.soldOut.Load())
}

// The faults come one after another, since each audit may wait a minute for reserved units.
func TestStockAndTheLedgerOutlastFaults(t *testing.T) {
	begin(t)
	redis := redistest.New(t, "--appendonly", "yes", "--appendfsync", "always")
	proxy := newProxy(t, redis)
	r := startRush(t, proxy.site())

	for i := range 4 {
		r.servers[i%2].Load().Kill()
		r.serve(i % 2)
		r.goesOn()
	}

	redis.Kill()
	r.await("calls fail without Redis", &r.fail, 20)
	require.NoError(t, redis.Restart())
	r.goesOn()

	proxy.spoil(t, `{"type": "limit_data", "attributes": {"bytes": 2000}}`)
	r.goesOn()
	proxy.Toxics.ResetToxics(t.Context())

	redis.Do(t, "config", "set", "maxmemory", 1)
	r.await("calls fail on a full Redis", &r.fail, 20)
	redis.Do(t, "config", "set", "maxmemory", 0)
	r.goesOn()
	r.audit()
}

func TestStockAndTheLedgerOutlastAFailover(t *testing.T) {
	begin(t)
	cluster := redistest.NewCluster(t)
	r := startRush(t, onCluster(cluster).With("DAYMARK_WAIT_REPLICAS=1"))

	// The counts and most users are then on different sides of the fault.
	shard := slices.IndexFunc(cluster.Masters, func(master *redistest.Server) bool { return len(master.Keys(t, "*}:stock")) > 0 })
	master := cluster.Masters[shard]
	mend := cutReplicas(t, master, cluster.Replicas[shard:shard+1])
	time.Sleep(time.Second)
	cluster.Failover(t, shard)
	mend()
	require.NoError(t, master.Restart())
	r.goesOn()
	r.audit()
}
