package resolvers_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
)

func adjustAnn(input string) string {
	return annCalls("adjustBalance", input, "status user { points }")
}

// books answers with the points held, and the ledger of some dates of 2026.
func books(from, to string) string {
	return fmt.Sprintf(`{ analytics { pointsHeld ledger(from: "2026-%s", to: "2026-%s") { opening lines { kind category credited debited } closing } } }`, from, to)
}

func TestTheLedger(t *testing.T) {
	t.Parallel()
	const categories = `categories: ["orders", "refunds", "goodwill"]`
	tell(t, []story{
		{"a job retries next week", categories, []step{
			{"06-01 12:00", adjustAnn(`points: 100, reference: "order 1", category: "orders", idempotencyKey: "a"`), "ADJUSTED 100"},
			{"06-09 12:00", adjustAnn(`points: 100, reference: "order 1", category: "orders", note: "Again"`), "ADJUSTED 100"},
			{"", adjustAnn(`points: 101, reference: "order 1", category: "orders"`), "IDEMPOTENCY_CONFLICT"},
			{"", adjustAnn(`points: 100, reference: "order 1"`), "IDEMPOTENCY_CONFLICT"},
			{"", `{ events { events { reference category reward { points } } } }`, "order 1 orders 100"},
			{"", annReads(`a: adjustment(reference: "order 1") { at points freezes category } b: adjustment(reference: "order 2") { at }`), "2026-06-01T12:00:00Z 100 0 orders null"},
			{"", mutate("adjustBalance", `userId: "bob", points: 7, reference: "order 1"`, "user { points }"), "7"},
			{"", mutate("saveProgram", `id: "default", categories: []`, "program { id }"), "default"},
			{"", adjustAnn(`points: 100, reference: "order 1", category: "orders"`), "ADJUSTED 100"},
			{"", books("06-01", "06-01"), "107 0 ADJUSTMENT orders 100 0 100"},
		}},
		{"a refusal does not use a reference up", categories, []step{
			{"06-01 12:00", adjustAnn(`points: -5, reference: "r"`), "NOT_ENOUGH_POINTS 0"},
			{"", adjustAnn(`points: 5`), "BAD_USER_INPUT"},
			{"", adjustAnn(`points: 5, reference: ""`), "BAD_USER_INPUT"},
			{"", adjustAnn(`points: 5, reference: "s", category: "order"`), "BAD_USER_INPUT"},
			{"", adjustAnn(`points: 8, reference: "s"`), "ADJUSTED 8"},
			{"", adjustAnn(`points: -5, reference: "r"`), "ADJUSTED 3"},
			{"", adjustAnn(`points: -5, reference: "r"`), "ADJUSTED 3"},
		}},
		{"finance sees the orders", categories, []step{
			{"05-31 12:00", adjustAnn(`points: 1, reference: "0"`), "ADJUSTED 1"},
			{"06-01 12:00", adjustAnn(`points: 400, reference: "1", category: "orders"`), "ADJUSTED 401"},
			{"", adjustAnn(`points: -100, reference: "2", category: "refunds"`), "ADJUSTED 301"},
			{"", adjustAnn(`points: -300, reference: "3", category: "goodwill"`), "ADJUSTED 1"},
			{"", books("06-01", "06-30"), "1 1 ADJUSTMENT goodwill 0 300 ADJUSTMENT orders 400 0 ADJUSTMENT refunds 0 100 1"},
			{"", books("06-30", "06-01"), "BAD_USER_INPUT"},
		}},
		{"an erased user leaves the books balanced", `cycle: [{points: 5}]`, then(daily("06-01", 1, "ann", "bob"),
			step{"", adjustAnn(`points: 50, reference: "r"`), "ADJUSTED 55"},
			step{"", annCalls("eraseUser", "", "erased"), "true"},
			step{"", books("06-01", "06-01"), "5 0 REWARD null 10 0 ADJUSTMENT null 50 0 ERASURE null 0 55 5"},
			step{"", annReads(`adjustment(reference: "r") { points }`), "null"},
		)},
		{"the books go by the program's dates", `cycle: [{points: 5, freezes: 1, makeUpCards: 2}], maxFreezes: 2, freezePrice: 3`, []step{
			{"06-01 12:00", annCalls("updateUser", `timeZone: "Pacific/Kiritimati"`, "user { today }"), "2026-06-02"},
			{"", annChecksIn, "CHECKED_IN 2026-06-02 1"},
			{"", annCalls("buyFreeze", `idempotencyKey: "a", maxPrice: 2`, "status"), "OFFER_CHANGED"},
			{"", annCalls("buyFreeze", `idempotencyKey: "b", maxPrice: 3`, "status"), "ADJUSTED"},
			{"", books("06-01", "06-01"), "2 0 REWARD null 5 0 PURCHASE null 0 3 2"},
			{"", `{ analytics { payouts(from: "2026-06-02", to: "2026-06-02") { freezes makeUpCards pointsSpent } } }`, "1 2 3"},
		}},
	})
}

// awaitAnswer is for what a background job brings about.
func awaitAnswer(t *testing.T, client apitest.Client, call, want string) {
	redistest.Await(t, want, func() bool {
		reply, err := client.Post(call, nil)
		return err == nil && valuesOf(reply) == want
	})
}

func TestTheOldestPointsGoFirst(t *testing.T) {
	t.Parallel()
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		server := site.ServeAt(t, utc("06-01"))
		saveRules(t, server.Client, "pointsExpireMonths: 1")
		lots := annReads("points expiringPoints { lastDay points }")
		follow(t, server.Client,
			step{"06-10 12:00", adjustAnn(`points: 100, reference: "1"`), "ADJUSTED 100"},
			step{"07-10 12:00", adjustAnn(`points: 50, reference: "2"`), "ADJUSTED 150"},
			step{"07-20 12:00", adjustAnn(`points: -70, reference: "3"`), "ADJUSTED 80"},
			step{"07-31 23:59:59", lots, "80 2026-07-31 30 2026-08-31 50"},
			step{"08-01 00:00", lots, "50 2026-08-31 50"},
			step{"09-20 00:00", lots, "0"},
		)
		awaitAnswer(t, server.Client, books("09-01", "09-01"), "0 50 EXPIRY null 0 50 0")
		follow(t, server.Client,
			step{"", books("08-01", "08-01"), "0 80 EXPIRY null 0 30 50"},
			step{"", `{ events { events { reason at } } }`, "ADJUSTMENT 2026-06-10T12:00:00Z ADJUSTMENT 2026-07-10T12:00:00Z " +
				"ADJUSTMENT 2026-07-20T12:00:00Z EXPIRY 2026-08-01T00:00:00Z EXPIRY 2026-09-01T00:00:00Z"},
		)
	})
}

func TestReferencesStockAndTheLedgerMoveWithTheData(t *testing.T) {
	t.Parallel()
	site, order := apitest.Embedded(t), adjustAnn(`points: 100, reference: "order 1", category: "orders"`)
	server := site.ServeAt(t, utc("06-01"))
	saveRules(t, server.Client, `categories: ["orders"], pointsExpireMonths: 0, gifts: [{key: "mug", every: ONCE, price: 30, stock: 3, reward: {items: [{name: "mug"}]}}]`)
	// The first references lie in the record, and the order's beside it.
	follow(t, server.Client, step{"", adjustAnn(`reference: "first"`), "ADJUSTED 0"}, step{"", adjustAnn(`reference: "second"`), "ADJUSTED 0"})
	follow(t, server.Client, step{"", order, "ADJUSTED 100"}, step{"", annCalls("claim", `gift: "mug"`, "status"), "CLAIMED"})
	server.Stop()

	file := site.Flags[1]
	for _, flags := range [][]string{nil, {"--partitions", "3"}} {
		site = apitest.Redis(t)
		run := func(command ...string) {
			output := site.Run(t, append(command, "--test-clock", utc("06-01"))...)
			require.Zero(t, output.Code, output)
		}
		run(slices.Concat([]string{"restore", file}, flags)...)
		run("verify")
		follow(t, site.ServeAt(t, utc("06-01")).Client,
			step{"", order, "ADJUSTED 70"},
			step{"", adjustAnn(`points: 1, reference: "first"`), "IDEMPOTENCY_CONFLICT"},
			step{"", `{ program { gifts { left } } user(userId: "ann") { claimStatus(gift: "mug") expiringPoints { points } } }`, "2 ALREADY_CLAIMED 70"},
			step{"", books("06-01", "06-30"), "70 0 PURCHASE null 0 30 ADJUSTMENT orders 100 0 70"},
		)
		file = filepath.Join(t.TempDir(), "backup")
		run("backup", file)
	}
}

func TestAReferenceAppliesOnceInARace(t *testing.T) {
	t.Parallel()
	servers := startFleet(t, apitest.Redis(t), utc("06-01"))
	for _, race := range []struct{ points, want string }{{"100", "ADJUSTED 100"}, {"-60", "ADJUSTED 40"}} {
		call := adjustAnn(fmt.Sprintf("points: %s, reference: %[1]q", race.points))
		assert.Equal(t, map[string]int{race.want: 30}, servers.race(t, 30, func(int) string { return call }))
	}
}
