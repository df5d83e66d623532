package released

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/storetest"
)

// The story runs between the first two instants, across the end of a month.
const (
	storyStart = "2026-02-24T12:00:00Z"
	storyEnd   = "2026-03-06T12:00:00Z"
	nextDay    = "2026-03-07T12:00:00Z"
	storyUsers = 12
)

// The gym has every setting of layout 1. The club and the steps have those of layout 2.
const (
	saveGym = `mutation { saveProgram(input: {
		id: "gym", name: "Gym", timeZone: "Asia/Tokyo", dayStartHour: 4, partitions: 3, maxFreezes: 2, freezePrice: 8
		cycle: [{points: 5}, {points: 10, items: [{name: "coupon"}]}, {points: 1, freezes: 1}]
		milestones: [{days: 3, repeats: true, reward: {points: 50}}, {measure: MONTH_DAYS, days: 4, reward: {items: [{name: "MB", quantity: 100}]}}]
		gifts: [{key: "chest", every: WEEK, reward: {points: 2}}]
		makeUp: {windowDays: 7, perMonth: 2, price: 4}
	}) { program { id } } }`
	saveClub = `mutation { saveProgram(note: "opening", input: {
		id: "club", partitions: 2, maxFreezes: 1, freezePrice: 3, weekStart: SUNDAY, restDays: [SATURDAY], lateDays: 2, remindHours: 3
		opensOn: "2026-02-01", closesOn: "2026-12-31", cycleBy: TOTAL_DAYS, cycleHolds: true, historyLength: 5, tags: ["vip", "ios"]
		userMay: [CHECK_IN, CHECK_IN_LATE], groupLeaderboards: [CURRENT_STREAK, TOTAL_DAYS]
		leaderboards: [CURRENT_STREAK, LONGEST_STREAK, TOTAL_DAYS, MONTH_DAYS, POINTS, EARLIEST, WEEK_DAYS]
		cycle: [{points: 1, makeUpCards: 1}, {points: 10, pointsUpTo: 1000}], bonuses: [{key: "vip", tag: "vip", percent: 50}]
		gifts: [{key: "chest", every: DAY, reward: {points: 1, pointsUpTo: 1000}}]
		makeUp: {windowDays: 7, perMonth: 2, price: 4, beforeStart: true, paysCycle: true}
	}) { program { id } } }`
	saveSteps = `mutation { saveProgram(input: {
		id: "steps", partitions: 1, dailyGoal: 10, restDaysPerWeek: 2, lateDays: 1, leaderboards: [WEEK_AMOUNT], cycle: [{points: 3}]
	}) { program { id } } }`

	rewardFields = `reward { points freezes items { name quantity } }`
)

// story is played on a release with that layout.
type story struct{ layout int }

func (s story) programs() []string {
	if s.layout == 1 {
		return []string{"gym"}
	}
	return []string{"gym", "club"}
}

// play makes the same calls each time. It calls midway halfway through.
func (s story) play(t *testing.T, server apitest.Client, midway func()) {
	server.Do(t, saveGym, nil)
	if s.layout > 1 {
		server.Do(t, saveClub, nil)
		server.Do(t, saveSteps, nil)
	}
	random, key := rand.New(rand.NewPCG(1, 2)), 0
	for now := storetest.Instant(t, storyStart); !now.After(storetest.Instant(t, storyEnd)); now = now.Add(12 * time.Hour) {
		server.SetClock(t, now.Format(time.RFC3339))
		if now.Equal(storetest.Instant(t, "2026-03-02T00:00:00Z")) {
			midway()
		}
		for range 14 {
			for _, program := range s.programs() {
				key++
				server.Do(t, "mutation { "+randomCall(random, program, now, key)+" }", nil)
			}
		}
		if s.layout > 1 {
			server.Do(t, fmt.Sprintf(`mutation { checkIn(input: {program: "steps", userId: "u1", amount: 6, idempotencyKey: "%d"}) { status } }`, key), nil)
		}
	}
	if s.layout > 1 {
		server.Do(t, `mutation { excuseEveryone(input: {program: "club", from: "2026-03-03", to: "2026-03-03"}) { program { id } } }`, nil)
	}
	s.settle(t, server, storyUsers)
	server.Do(t, `mutation {
		checkIn(input: {program: "gym", userId: "gone"}) { status }
		eraseUser(input: {program: "gym", userId: "gone"}) { erased }
	}`, nil)
}

// settle writes to the first users, so that no event is left for a sweeper to add later.
func (s story) settle(t *testing.T, server apitest.Client, users int) {
	for n := range users {
		for _, program := range s.programs() {
			server.Do(t, fmt.Sprintf(`mutation { updateUser(input: {program: %q, userId: "u%d", displayName: "小明 %[2]d of %d"}) { user { id } } }`, program, n, users), nil)
		}
	}
}

func randomCall(random *rand.Rand, program string, now time.Time, key int) string {
	user := fmt.Sprintf(`program: %q, userId: "u%d"`, program, random.IntN(storyUsers))
	keyed := fmt.Sprintf(`%s, idempotencyKey: "%d"`, user, key)
	date := now.AddDate(0, 0, -1-random.IntN(3)).Format(time.DateOnly)
	zone := []string{"Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/Paris"}[random.IntN(3)]
	calls := []string{
		fmt.Sprintf(`makeUp(input: {%s, date: %q}) { status }`, keyed, date),
		fmt.Sprintf(`claim(input: {%s, gift: "chest"}) { status }`, keyed),
		fmt.Sprintf(`buyFreeze(input: {%s}) { status }`, keyed),
		fmt.Sprintf(`adjustBalance(input: {%s, points: %d}) { status }`, keyed, random.IntN(20)-10),
		fmt.Sprintf(`updateUser(input: {%s, timeZone: %q, hidden: %t}) { user { today } }`, user, zone, random.IntN(4) == 0),
	}
	if program == "club" {
		calls = append(calls,
			fmt.Sprintf(`updateUser(input: {%s, group: "g%d", addTags: ["vip"], locked: true}) { user { id } }`, user, random.IntN(2)),
			fmt.Sprintf(`undoDay(input: {%s, date: %q}) { status }`, keyed, date),
			fmt.Sprintf(`excuseUser(input: {%s, from: %q, to: %[2]q}) { user { id } }`, user, date),
			fmt.Sprintf(`checkIn(input: {%s, at: "%sT12:00:00Z"}) { status }`, keyed, date),
			fmt.Sprintf(`repairStreak(input: {%s}) { status }`, keyed),
		)
	}
	if choice := random.IntN(2*len(calls) + 3); choice < len(calls) {
		return calls[choice]
	}
	return fmt.Sprintf(`checkIn(input: {%s}) { status }`, keyed)
}

// keyedCalls are made once at the end. Each must get the same answer when it is retried.
func (s story) keyedCalls() []string {
	const late = `program: "gym", userId: "late", idempotencyKey: `
	calls := []string{
		`mutation { adjustBalance(input: {` + late + `"k", points: 20}) { status } }`,
		`mutation { checkIn(input: {` + late + `"k"}) { status date ` + rewardFields + ` } }`,
		`mutation { claim(input: {` + late + `"k", gift: "chest"}) { status ` + rewardFields + ` } }`,
		`mutation { buyFreeze(input: {` + late + `"k"}) { status } }`,
		`mutation { makeUp(input: {` + late + `"k", date: "2026-03-05"}) { status } }`,
		`mutation { checkIn(input: {` + late + `"again"}) { status } }`,
	}
	if s.layout > 1 {
		calls = append(calls,
			`mutation { checkIn(input: {program: "steps", userId: "late", amount: 4, idempotencyKey: "k"}) { status user { amountToday } } }`,
			`mutation { adjustBalance(input: {program: "club", userId: "late", makeUpCards: 2, note: "sorry", idempotencyKey: "k"}) { status } }`)
	}
	return calls
}

// queries ask all that the release can say about the story's programs.
func (s story) queries() (queries []string) {
	var program, user, figures string
	if s.layout > 1 {
		program = `weekStart restDays lateDays remindHours opensOn closesOn cycleBy cycleHolds historyLength tags groupLeaderboards
			excused { from to } bonuses { key tag percent } changes { at fields note }`
		user = `locked tags group makeUpCards history { nodes { id type date } }`
		figures = `pointsHeld hourly(date: "2026-03-05") payouts(from: "2026-02-24", to: "2026-03-06") { pointsPaid pointsSpent makeUps }`
		queries = append(queries,
			`{ user(program: "steps", userId: "u1") { amountToday points streak { current } } }`,
			`{ leaderboard(program: "steps", by: WEEK_AMOUNT) { entries { nodes { userId score } } } }`,
			`{ leaderboard(program: "club", by: TOTAL_DAYS, group: "g0") { entries { nodes { userId score } } } }`,
			`{ analytics(program: "club", where: {tag: "vip"}) { totalUsers } }`)
	}
	for _, id := range s.programs() {
		queries = append(queries, fmt.Sprintf(`{ program(id: %q) {
			name timeZone dayStartHour today leaderboards partitions maxFreezes freezePrice makeUp { windowDays perMonth price }
			cycle { points freezes items { name quantity } } milestones { measure days repeats %[2]s } gifts { key every %[2]s } %s
		} }`, id, rewardFields, program), fmt.Sprintf(`{ dailyCount(program: %q) analytics(program: %[1]q) {
			totalUsers activeSeries(from: "2026-02-24", to: "2026-03-06") { count }
			retention(from: "2026-02-24", to: "2026-03-06") { cohorts { size } } streakLengths(starts: [1, 2, 4]) { users } %s
		} }`, id, figures))
		for n := range storyUsers {
			queries = append(queries, fmt.Sprintf(`{ user(program: %q, userId: "u%d") {
				id displayName timeZone hidden today dayEndsAt firstCheckInOn lastCheckInAt totalDays points freezes makeUpsLeft cycleStep
				streak { current longest startedOn expiresAt } nextClaimAt(gift: "chest")
				calendar(from: "2026-02-23", to: "2026-03-08") { days { state } } %s
			} }`, id, n, user))
		}
		for _, board := range []string{"CURRENT_STREAK", "LONGEST_STREAK", "TOTAL_DAYS", "POINTS", "EARLIEST", "MONTH_DAYS", `MONTH_DAYS, date: "2026-02-01"`} {
			queries = append(queries, fmt.Sprintf(`{ leaderboard(program: %q, by: %s) {
				size entries { nodes { rank score userId displayName } } around(userId: "u3", each: 1) { rank userId }
			} }`, id, board))
		}
	}
	return queries
}

// nextDaysCalls show that the same is paid, and drawn, on the day after the story.
func (s story) nextDaysCalls() (calls []string) {
	for _, program := range s.programs() {
		for n := range storyUsers {
			calls = append(calls, fmt.Sprintf(`mutation {
				checkIn(input: {program: %q, userId: "u%d"}) { status %s }
				claim(input: {program: %[1]q, userId: "u%[2]d", gift: "chest"}) { status %[3]s user { points } }
			}`, program, n, rewardFields))
		}
	}
	return calls
}
