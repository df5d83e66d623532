package resolvers_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"daymark/internal/testing/apitest"
)

func TestAShopAndAWheel(t *testing.T) {
	t.Parallel()
	const coupon = `reward: {items: [{name: "coupon"}]}`
	buy := func(input string) string { return annCalls("claim", input, "status user { points }") }
	offer := func(gifts string) string {
		return mutate("saveProgram", `id: "default", gifts: [`+gifts+`]`, "program { gifts { left } }")
	}
	hat := func(stock int) string { return fmt.Sprintf(`{key: "hat", every: DAY, stock: %d, %s}`, stock, coupon) }
	tell(t, []story{
		{"an article", `gifts: [{key: "a", every: ANY_TIME, price: 30, reward: {points: 5}}]`, []step{
			{"06-01 12:00", buy(`gift: "a"`), "BAD_USER_INPUT"},
			{"", annReads(`claimStatus(gift: "a")`), "NOT_ENOUGH_POINTS"},
			{"", adjustAnn(`points: 70, reference: "r"`), "ADJUSTED 70"},
			{"", buy(`gift: "a", idempotencyKey: "1", maxPrice: 29`), "OFFER_CHANGED 70"},
			{"", buy(`gift: "a", idempotencyKey: "2", maxPrice: 30`), "CLAIMED 45"},
			{"", buy(`gift: "a", idempotencyKey: "2", maxPrice: 30`), "CLAIMED 45"},
			{"", buy(`gift: "a", idempotencyKey: "3"`), "CLAIMED 20"},
			{"", buy(`gift: "a", idempotencyKey: "4"`), "NOT_ENOUGH_POINTS 20"},
			{"", `{ leaderboard(by: POINTS) { size } program { gifts { name } } }`, "0 a"},
			{"", books("06-01", "06-01"), "20 0 REWARD null 10 0 PURCHASE null 0 60 ADJUSTMENT null 70 0 20"},
		}},
		{"what would not fit is not sold", `maxFreezes: 1, gifts: [{key: "f", every: ANY_TIME, price: 1, stock: 5, reward: {freezes: 1}}]`, []step{
			{"06-01 12:00", adjustAnn(`points: 9, reference: "r"`), "ADJUSTED 9"},
			{"", buy(`gift: "f", idempotencyKey: "1"`), "CLAIMED 8"},
			{"", buy(`gift: "f", idempotencyKey: "2"`), "NO_ROOM 8"},
			{"", `{ program { gifts { left } } }`, "4"},
		}},
		{"a wheel", `gifts: [{key: "w", name: "Wheel", every: DAY, needsCheckIn: true, prizes: [{key: "pen", stock: 1, ` + coupon + `}]}]`, []step{
			{"06-01 12:00", buy(`gift: "w"`), "NOT_CHECKED_IN 0"},
			{"", annChecksIn, "CHECKED_IN 2026-06-01 1"},
			{"", annCalls("claim", `gift: "w", idempotencyKey: "k"`, "status prize reward { items { name } }"), "CLAIMED pen coupon"},
			{"", annCalls("claim", `gift: "w", idempotencyKey: "k"`, "status prize"), "CLAIMED pen"},
			{"06-02 12:00", annChecksIn, "CHECKED_IN 2026-06-02 2"},
			{"", annReads(`claimStatus(gift: "w")`), "SOLD_OUT"},
			{"", buy(`gift: "w"`), "SOLD_OUT 0"},
			{"", `{ program { gifts { name left prizes { left } } } events { events { prize } } }`, "Wheel null 0 null pen null"},
		}},
		{"once ever", `gifts: [{key: "o", every: ONCE, reward: {points: 1}}]`, []step{
			{"06-01 12:00", annCalls("claim", `gift: "o"`, `status user { nextClaimAt(gift: "o") }`), "CLAIMED 2199-12-31T23:59:59.999Z"},
			{"2030-06-01 12:00", annCalls("updateUser", `timeZone: "Etc/GMT+12"`, `user { claimStatus(gift: "o") }`), "ALREADY_CLAIMED"},
			{"", offer(`{key: "o", every: DAY, reward: {points: 1}}`), "null"},
			{"", buy(`gift: "o"`), "CLAIMED 2"},
		}},
		{"the count outlives the gift and the user", `gifts: [` + hat(2) + `]`, []step{
			{"06-01 12:00", buy(`gift: "hat"`), "CLAIMED 0"},
			{"", annCalls("eraseUser", "", "erased"), "true"},
			{"", buy(`gift: "hat"`), "CLAIMED 0"},
			{"", offer(hat(1)), "0"},
			{"", offer(""), ""},
			{"", offer(hat(5)), "3"},
		}},
	})
}

func TestThreePhonesGoToThreeUsers(t *testing.T) {
	t.Parallel()
	apitest.Each(t, func(t *testing.T, site apitest.Site) {
		servers := startFleet(t, site, utc("06-01"))
		saveRules(t, servers.client(0), `cycle: [{points: 10}], gifts: [{key: "phone", every: ONCE, price: 10, stock: 3, reward: {items: [{name: "phone"}]}}]`)
		servers.race(t, 200, func(i int) string { return mutate("checkIn", fmt.Sprint("userId: ", i), "status") })
		answers := servers.race(t, 200, func(i int) string {
			return mutate("claim", fmt.Sprint(`gift: "phone", userId: `, i), "status user { points }")
		})
		assert.Equal(t, map[string]int{"CLAIMED 0": 3, "SOLD_OUT 10": 197}, answers)
		follow(t, servers.client(1), step{"", books("06-01", "06-01"), "1970 0 REWARD null 2000 0 PURCHASE null 0 30 1970"})
	})
}

func TestOneUsersRacingClaimsTakeOnlyWhatTheyPayFor(t *testing.T) {
	t.Parallel()
	servers := startFleet(t, apitest.Redis(t), utc("06-01"))
	saveRules(t, servers.client(0), `gifts: [
		{key: "last", every: ONCE, stock: 1, reward: {makeUpCards: 1}}, {key: "many", every: ANY_TIME, price: 10, stock: 100, reward: {makeUpCards: 1}}]`)
	follow(t, servers.client(0), step{"", adjustAnn(`points: 75, reference: "r"`), "ADJUSTED 75"})
	assert.Equal(t, map[string]int{"CLAIMED": 1, "ALREADY_CLAIMED": 19},
		servers.race(t, 20, func(int) string { return annCalls("claim", `gift: "last"`, "status") }))
	assert.Equal(t, map[string]int{"CLAIMED": 7, "NOT_ENOUGH_POINTS": 13},
		servers.race(t, 20, func(i int) string {
			return annCalls("claim", fmt.Sprintf(`gift: "many", idempotencyKey: "%d"`, i), "status")
		}))
	follow(t, servers.client(0), step{"", `{ program { gifts { left } } user(userId: "ann") { points makeUpCards } }`, "0 93 5 8"})
}
