package resolvers_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/apitest"
	"daymark/internal/testing/naive"
)

var stories = flag.Int("stories", 4, "how many random stories to play against the naive model")

func TestTheAPIAgreesWithTheNaiveModel(t *testing.T) {
	// One id starts another, and some hold what keys and members are made of.
	userIDs := []string{"ann", "anna", "7", "007", "{b}:ob", "Zoë"}
	for seed := range *stories {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			apitest.Each(t, func(t *testing.T, site apitest.Site) {
				api := &modelledAPI{t: t, site: site, servers: startFleet(t, site, utc("01-01")), feed: map[string][]checkin.Event{}}
				inspections := 0
				naive.Play(t, seed, api, userIDs, 400, func(world *naive.World) {
					inspections++
					if inspections%3 == 0 {
						api.moveByBackup()
					}
					api.inspect(world)
				})
				api.stop()
				api.run("", "verify")
			})
		})
	}
}

// modelledAPI is a naive.Subject that calls each of its servers in turn.
type modelledAPI struct {
	t       *testing.T
	site    apitest.Site
	servers fleet
	now     string
	program string
	calls   int

	// feed has each user's events, as far as cursor.
	feed   map[string][]checkin.Event
	cursor *string
}

func (a *modelledAPI) client() apitest.Client {
	a.calls++
	return a.servers.client(a.calls)
}

func (a *modelledAPI) onRedis() bool { return a.site.Flags[0] == "--redis" }

func (a *modelledAPI) stop() {
	for _, server := range a.servers {
		server.Stop()
	}
}

func (a *modelledAPI) run(stdin string, command ...string) {
	output := a.site.Pipe(a.t, stdin, append(command, "--test-clock", a.now)...)
	require.Zero(a.t, output.Code, "%v\n%s%s", command, output.Stdout, output.Stderr)
}

// moveByBackup goes on with the story in a restored copy, which has a feed of its own.
func (a *modelledAPI) moveByBackup() {
	file := filepath.Join(a.t.TempDir(), "backup")
	a.stop()
	a.run("", "verify")
	a.run("", "backup", file)
	if a.onRedis() {
		a.site = apitest.Site{Flags: slices.Concat(a.site.Flags[:2], []string{"--prefix", fmt.Sprint("copy", a.calls)})}
	} else {
		a.site = apitest.Embedded(a.t)
	}
	a.run("", "restore", file, "--partitions", fmt.Sprint(1+a.calls%3))
	a.servers, a.cursor = startFleet(a.t, a.site, a.now), nil
}

func (a *modelledAPI) SetClock(now time.Time) {
	a.now = now.Format(time.RFC3339Nano)
	a.servers.setClock(a.t, a.now)
}

// listOf returns an empty list for nil, which saveProgram would take to mean "leave as it is".
func listOf[T any](list []T) []T { return append([]T{}, list...) }

func (a *modelledAPI) SaveProgram(p checkin.Program) {
	input := apitest.Vars{
		"id": p.ID, "leaderboards": listOf(p.Leaderboards), "groupLeaderboards": listOf(p.GroupLeaderboards), "tags": listOf(p.Tags),
		"cycle": listOf(p.Cycle), "cycleBy": p.CycleBy, "cycleHolds": p.CycleHolds,
		"milestones": listOf(p.Milestones), "bonuses": listOf(p.Bonuses), "gifts": p.Gifts,
		"categories": listOf(p.Categories), "pointsExpireMonths": p.PointsExpireMonths,
		"maxFreezes": p.MaxFreezes, "freezePrice": p.FreezePrice, "restDays": listOf(p.RestDays), "restDaysPerWeek": p.RestDaysPerWeek,
		"dailyGoal": p.DailyGoal, "lateDays": p.LateDays, "remindHours": p.RemindHours, "opensOn": p.OpensOn, "closesOn": p.ClosesOn,
		"makeUp": apitest.Vars{
			"windowDays": p.MakeUp.WindowDays, "perMonth": p.MakeUp.PerMonth, "price": p.MakeUp.Price,
			"beforeStart": p.MakeUp.BeforeStart, "paysCycle": p.MakeUp.PaysCycle,
		},
	}
	if a.program == "" {
		input["timeZone"], input["dayStartHour"], input["weekStart"] = p.TimeZone, p.DayStartHour, p.WeekStart
		input["partitions"], input["historyLength"] = p.Partitions, p.HistoryLength
	}
	a.program = p.ID
	a.client().Do(a.t, `mutation($input: ProgramInput!) { saveProgram(input: $input, force: true) { program { id } } }`, apitest.Vars{"input": input})
}

func (a *modelledAPI) ExcuseEveryone(excuse naive.Excuse) {
	a.client().Do(a.t, `mutation($input: ExcuseEveryoneInput!) { excuseEveryone(input: $input) { program { id } } }`, apitest.Vars{
		"input": apitest.Vars{"program": a.program, "from": excuse.From, "to": excuse.To, "excused": excuse.Excused},
	})
}

const (
	wholeReward     = "reward { points pointsUpTo freezes makeUpCards items { name quantity } }"
	wholeMilestones = "milestones { measure days repeats tag " + wholeReward + " }"
	wholeBonuses    = "bonuses { key from to weekdays daysOfMonth tag percent " + wholeReward + " }"
)

func (a *modelledAPI) Do(action naive.Action) naive.Answer {
	input := apitest.Vars{"program": a.program, "userId": action.UserID, "idempotencyKey": fmt.Sprint(a.calls)}
	selection := "status " + wholeReward
	switch action.Mutation {
	case naive.Import, naive.ImportStreaks:
		a.importFile(action)
		return naive.Answer{}
	case naive.CheckIn:
		input["at"], input["amount"] = action.At, action.Amount
		selection += " date " + wholeMilestones + wholeBonuses
	case naive.MakeUp:
		input["date"], input["free"], input["maxPrice"] = action.Date, action.Free, action.MaxPrice
		selection += wholeMilestones
	case naive.RepairStreak:
		input["from"], input["maxPrice"] = action.From, action.MaxPrice
		selection += wholeMilestones
	case naive.UndoDay:
		input["date"], input["keepReward"] = action.Date, action.KeepReward
	case naive.Claim:
		input["gift"], input["maxPrice"] = action.Gift, action.MaxPrice
		selection += " prize"
	case naive.BuyFreeze:
		input["maxPrice"] = action.MaxPrice
		selection = "status"
	case naive.AdjustBalance:
		input["points"], input["freezes"], input["makeUpCards"], input["note"] = action.Points, action.Freezes, action.Cards, action.Note
		input["reference"], input["category"] = action.Reference, action.Category
		selection = "status"
	case naive.ExcuseUser:
		input["from"], input["to"], input["excused"] = action.Excuse.From, action.Excuse.To, action.Excuse.Excused
		selection = "user { id }"
	case naive.UpdateUser:
		addProfile(input, action.Profile)
		selection = "user { id }"
	case naive.EraseUser:
		selection = "erased"
	}
	if !strings.HasPrefix(selection, "status") {
		delete(input, "idempotencyKey")
	}
	name := string(action.Mutation)
	call := fmt.Sprintf("mutation($input: %sInput!) { answer: %s(input: $input) { %s } }", strings.ToUpper(name[:1])+name[1:], name, selection)
	var data, repeat struct{ Answer naive.Answer }
	a.client().Into(a.t, &data, call, apitest.Vars{"input": input})
	if input["idempotencyKey"] != nil && a.calls%5 == 0 {
		a.client().Into(a.t, &repeat, call, apitest.Vars{"input": input})
		require.Equal(a.t, data, repeat, "a call that is sent again gets its first outcome")
	}
	return data.Answer
}

func addProfile(input apitest.Vars, profile checkin.Profile) {
	for field, text := range map[string]*string{"displayName": profile.DisplayName, "timeZone": profile.TimeZone, "group": profile.Group} {
		if text != nil && *text == "" {
			input[field] = nil
		} else if text != nil {
			input[field] = text
		}
	}
	if profile.Hidden != nil {
		input["hidden"], input["locked"] = profile.Hidden, profile.Locked
	}
	input["addTags"], input["removeTags"] = profile.AddTags, profile.RemoveTags
}

func (a *modelledAPI) importFile(action naive.Action) {
	file := "user_id,date,state\n"
	for day, state := range action.Days {
		file += fmt.Sprintf("%s,%s,%s\n", action.UserID, day, state)
	}
	if action.Mutation == naive.ImportStreaks {
		file = fmt.Sprintf("user_id,last_checkin_time,checkin_count,points,longest_streak,total_days\n%s,%s,%d,%d,%d,%d\n",
			action.UserID, action.Date, action.Streak, action.Points, action.Longest, action.Total)
	}
	// A data file has one writer at a time.
	if !a.onRedis() {
		a.readFeed() // A server that starts removes the events of erased users.
		a.stop()
	}
	a.run(file, string(action.Mutation), "-", "--program", a.program)
	if !a.onRedis() {
		a.servers = startFleet(a.t, a.site, a.now)
	}
}

func (a *modelledAPI) Read(userID string, days days.Range) naive.State {
	var data struct{ User naive.State }
	a.client().Into(a.t, &data, `query($program: ID!, $userId: ID, $from: Date, $to: Date, $fullWeek: Int!, $upcoming: Int!) {
		user(program: $program, userId: $userId) {
			timeZone hidden locked tags group today dayEndsAt checkedInToday amountToday firstCheckInOn lastCheckInAt totalDays
			days: streak { ...streak } months: streak(unit: MONTH) { ...streak }
			weeks: streak(unit: WEEK) { ...streak } fullWeeks: streak(unit: WEEK, minDays: $fullWeek) { ...streak }
			calendar(from: $from, to: $to) { bits count days { date state dayOff makeUpStatus makeUpOffer { ...offer } undoReward { ...reward } } }
			excused { from to } repairOffer { ...offer } goalToday restDaysLeft
			points freezes makeUpCards makeUpsLeft cycleStep upcomingRewards(days: $upcoming) { date `+wholeReward+` }
			chest: nextClaimAt(gift: "chest") spin: nextClaimAt(gift: "spin")
			wheel: claimStatus(gift: "wheel") expiringPoints { lastDay points }
		}
	}
	fragment offer on RepairOffer { from days streak price status reward { ...reward } }
	fragment reward on Reward { points freezes makeUpCards items { name quantity } }
	fragment streak on Streak { current longest startedOn expiresAt }`, apitest.Vars{
		"program": a.program, "userId": userID, "from": days.From, "to": days.To, "fullWeek": naive.FullWeek, "upcoming": naive.Upcoming,
	})
	return data.User
}
