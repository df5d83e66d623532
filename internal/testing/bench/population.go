package main

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/transfer"
)

// today is far enough into a year for the bitmap recipe, which forgets at New Year.
var today = days.Date(2026, time.June, 15)

func noonOf(day days.Day) time.Time { return hourOf(day, 12, time.UTC) }

func hourOf(day days.Day, hour int, zone *time.Location) time.Time {
	return time.Date(1970, 1, 1+int(day), hour, 0, 0, 0, zone)
}

// userID numbers users densely from 1, which is the bitmap recipe's best case.
func userID(user int) string { return strconv.Itoa(user + 1) }

// hashedID has the length, the form and the spread of a random UUID.
func hashedID(user int) string {
	sum := sha256.Sum256([]byte(userID(user)))
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

// mixedID gives half of the users each kind of id.
func mixedID(user int) string { return []func(int) string{userID, hashedID}[user%2](user) }

// scattered visits 0 to count once each, in no order that a cache could like.
func scattered(count int) []int { return rand.New(rand.NewPCG(1, 1)).Perm(count) }

// program has the given boards on. It pays a point a day, so POINTS has work too.
func program(boards ...checkin.Ranking) checkin.Program {
	p := checkin.NewProgram(checkin.DefaultProgram)
	p.Leaderboards, p.Cycle, p.MaxFreezes = boards, []checkin.Reward{{Points: 1}}, 5
	return p
}

// population is users with a past, at noon UTC today. They share some hundreds of pasts.
type population struct {
	ids   []string
	pasts []past
	// groups is how many the users are dealt into, or 0.
	groups int
	// named gives each user a display name.
	named bool
}

type past struct {
	record checkin.Record
	zone   *time.Location
	// streak is what a check-in at noon makes it.
	streak int
}

// person is one user of a population.
type person struct {
	*past
	// number is the user's offset in a recipe's bitmap, which the recipe is given for free.
	number int
	id     string
}

func (p population) person(user int) person {
	return person{past: &p.pasts[user%len(p.pasts)], number: user + 1, id: p.ids[user]}
}

func (u person) name() string { return "User " + strconv.Itoa(u.number) }

func groupName(group int) string { return "guild-" + strconv.Itoa(group) }

// habit says who a past is of: their zone, if not the program's, the freezes that
// they hold now, and whether they came some days before their own today.
type habit struct {
	zone    string
	freezes int
	came    func(daysAgo int) bool
}

// newPopulation plays some days of each habit through the real rules.
func newPopulation(users int, id func(int) string, rules checkin.Program, dayCount, pasts int, habitOf func(i int, random *rand.Rand) habit) population {
	p := population{ids: make([]string, users), pasts: make([]past, min(users, pasts))}
	for user := range p.ids {
		p.ids[user] = id(user)
	}
	random := rand.New(rand.NewPCG(2, 2))
	for i := range p.pasts {
		h := habitOf(i, random)
		record := checkin.Record{OwnZone: h.zone}
		at := func(instant time.Time) *checkin.User { return got(checkin.NewUser("", record, &rules, instant)) }
		start := at(noonOf(today))
		zone := got(days.LoadZone(start.TimeZone()))
		for daysAgo := dayCount - 1; daysAgo > 0; daysAgo-- {
			if h.came(daysAgo) {
				user := at(hourOf(start.Today-days.Day(daysAgo), 7, zone).Add(time.Duration(random.Int64N(int64(15 * time.Hour)))))
				got(user.CheckInWith(checkin.Visit{Keyed: true}))
				record = user.Record
			}
		}
		user := at(noonOf(today))
		user.Sweep()
		if h.freezes > 0 {
			got(user.Adjust(checkin.Adjustment{Freezes: h.freezes}))
		}
		record = user.Record
		got(user.CheckInWith(checkin.Visit{Keyed: true}))
		p.pasts[i] = past{record: record, zone: zone, streak: user.Streak(days.UnitDay).Current}
	}
	return p
}

// nowAndThen returns users in one zone, each with a keenness of their own, who came
// as always says, and on the days that it leaves open by chance.
func nowAndThen(users, days int, always func(daysAgo int) (came, decided bool)) population {
	return newPopulation(users, userID, program(), days, 251, func(_ int, random *rand.Rand) habit {
		keenness := 0.1 + 0.8*random.Float64()
		return habit{came: func(daysAgo int) bool {
			came, decided := always(daysAgo)
			return came || !decided && random.Float64() < keenness
		}}
	})
}

// onStreak returns users whose check-in today will make a streak of the given length.
func onStreak(users, days, streak int) population {
	return nowAndThen(users, days, func(daysAgo int) (came, decided bool) { return daysAgo < streak, daysAgo <= streak })
}

// zones has one for each of 37 offsets from UTC.
var zones = strings.Fields(`Pacific/Pago_Pago Pacific/Honolulu Pacific/Marquesas America/Adak America/Anchorage
	America/Los_Angeles America/Denver America/Chicago America/New_York America/Sao_Paulo America/St_Johns America/Noronha
	Atlantic/Cape_Verde Africa/Abidjan Europe/London Europe/Berlin Europe/Moscow Asia/Tehran Asia/Dubai Asia/Kabul Asia/Karachi
	Asia/Kolkata Asia/Kathmandu Asia/Dhaka Asia/Yangon Asia/Bangkok Asia/Shanghai Australia/Eucla Asia/Tokyo Australia/Darwin
	Australia/Brisbane Australia/Lord_Howe Pacific/Noumea Pacific/Auckland Pacific/Chatham Pacific/Tongatapu Pacific/Kiritimati`)

const (
	realDays  = 120
	realPasts = 2003
)

// realHabit is that of a user in any zone who holds up to 5 freezes. Their streaks
// last from a few days to months. A third have lapsed, and the rest came yesterday.
func realHabit(i int, random *rand.Rand) habit {
	last, staying, came := 1, 1-0.4*random.Float64()*random.Float64(), true
	if i%3 == 0 {
		last = 2 + random.IntN(60)
	}
	return habit{zone: zones[i%len(zones)], freezes: random.IntN(6), came: func(daysAgo int) bool {
		came = came && random.Float64() < staying || !came && random.Float64() < 0.4
		return daysAgo == last || daysAgo > last && came
	}}
}

// realUsers returns a population like a real app's.
func realUsers(users int, id func(int) string, rules checkin.Program) population {
	p := newPopulation(users, id, rules, realDays, realPasts, realHabit)
	p.named = true
	return p
}

// fill makes a population the default program's users.
func (l *lab) fill(s *store.Store, rules checkin.Program, p population) {
	loader := got(transfer.Load(l.ctx, s, rules))
	for user := range p.ids {
		u := p.person(user)
		record := u.record
		if p.named {
			record.DisplayName = u.name()
		}
		if p.groups > 0 {
			record.Group = groupName(user % p.groups)
		}
		must(loader.Add(l.ctx, u.id, record))
	}
	must(loader.Publish(l.ctx))
}
