package main

import (
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/analytics"
	"daymark/store/ledger"
	"daymark/store/stock"
	"daymark/store/upkeep"
)

// stockSuite has 10,000 users claim at once. Each contender but the first has a stock.
func stockSuite(l *lab) {
	p := realUsers(l.size(10_000), mixedID, program())
	claiming := func(name string, units *int) contender {
		return contender{name, func() sample {
			rules, want := program(checkin.DefaultRankings...), len(p.ids)
			rules.Gifts = []checkin.Gift{{Key: "gift", Every: checkin.Once, Stock: units, Reward: checkin.Reward{Points: 1}}}
			if units != nil {
				want = min(want, *units)
			}
			_, s := l.filled(rules, p)
			var claimed atomic.Int64
			took := l.drive(len(p.ids), time.Hour, func(user int) error {
				result, err := stock.Claim(l.ctx, s, store.Call{Program: rules.ID, UserID: p.ids[user]}, "gift", nil)
				if err == nil && result.Status == checkin.StatusClaimed {
					claimed.Add(1)
				}
				return err
			})
			if claimed.Load() != int64(want) {
				must(fmt.Errorf("%d claims succeeded, and %d should have", claimed.Load(), want))
			}
			return took
		}}
	}
	results := l.inTurns(claiming("no stock", nil), claiming("a stock of 100", new(l.size(100))), claiming("sold out", new(0)), claiming("a stock for all", new(len(p.ids))))
	for i, goal := range []target{atLeast(0.5), atLeast(0.5), {}} {
		l.report.compare("Claim a gift, 10,000 users", perSecond, results[1+i], results[0], goal)
	}
}

// ledgerSuite measures references, and reads a year's ledger.
func ledgerSuite(l *lab) {
	l.weighReferences("numeric ids", userID)
	l.weighReferences("UUIDs", hashedID)
	l.timeReferences()
	l.timeLedger()
}

func shopRules() checkin.Program {
	rules := program()
	rules.Categories = []string{"orders", "refunds", "goodwill", "referrals", "reviews"}
	return rules
}

// order returns the nth of a shop's adjustments.
func order(rules checkin.Program, n, points int) checkin.Adjustment {
	return checkin.Adjustment{Points: points, Reference: new(hashedID(n)), Category: &rules.Categories[n%len(rules.Categories)]}
}

func (l *lab) adjust(s *store.Store, userID string, a checkin.Adjustment) error {
	_, err := s.Adjust(l.ctx, store.Call{Program: checkin.DefaultProgram, UserID: userID}, a)
	return err
}

// weighReferences weighs users' keys after the same adjustments with and without references.
// A user's third reference is the one that needs a key.
func (l *lab) weighReferences(name string, id func(int) string) {
	rules, count := shopRules(), l.size(50_000)
	for _, each := range []int{1, 3, 10, 50_000} {
		p := realUsers(max(1, count/each), id, rules)
		weigh := func(referenced bool) float64 {
			defer l.cleanUpTo(len(l.cleanups))
			server, s := l.filled(rules, p, forWeighing...)
			l.driveWith(min(clients, len(p.ids)), count, time.Hour, func(n int) error {
				a := order(rules, n, 120)
				if !referenced {
					a.Reference = nil
				}
				return l.adjust(s, p.ids[n%len(p.ids)], a)
			})
			return l.freed(server, "*}:refs:*", count).value + l.freed(server, "*}:u:*", count).value
		}
		l.report.state("Memory for a reference", "bytes", newSeries(fmt.Sprint(each, " for each user, ", name), sample{value: weigh(true) - weigh(false)}), atMost(100))
	}
}

// timeReferences has one caller serve a user who has 100,000 references, and then one who began with 10.
func (l *lab) timeReferences() {
	rules := shopRules()
	p := realUsers(2, mixedID, rules)
	_, s := l.filled(rules, p)
	orders := 0
	adjusting := func(userID string, count int) sample {
		return l.driveWith(1, count, time.Hour, func(int) error {
			orders++
			return l.adjust(s, userID, order(rules, orders, 120))
		})
	}
	holding := func(name, userID string, references int) contender {
		adjusting(userID, references)
		return contender{name, func() sample { return adjusting(userID, l.size(1000)) }}
	}
	results := l.inTurns(holding("100,000 references", p.ids[0], l.size(100_000)), holding("10 at the start", p.ids[1], 10))
	l.report.compare("Adjust one user under new references", perSecond, results[0], results[1], atLeast(0.9))
}

func (l *lab) timeLedger() {
	rules := shopRules()
	// The ledger grows with days, lines and partitions, and not with users. So each day, one
	// user of each partition moves every line that all of them could.
	p := realUsers(l.size(1_000_000), mixedID, rules)
	_, s := l.filled(rules, p)
	stored, movers := got(s.Program(l.ctx, rules.ID)), map[string]string{}
	for _, id := range p.ids {
		movers[string(stored.PartitionOf(id))] = id
	}
	ids, year := slices.Collect(maps.Values(movers)), days.Range{From: today + 1, To: today + days.Day(max(2, l.size(365)))}
	for day := year.From; day <= year.To; day++ {
		must(s.SetClock(noonOf(day)))
		l.drive(len(ids), time.Hour, func(i int) error {
			_, err := s.CheckIn(l.ctx, store.Call{Program: rules.ID, UserID: ids[i]}, checkin.Visit{})
			for n := 0; n < 2*len(rules.Categories) && err == nil; n++ {
				err = l.adjust(s, ids[i], order(rules, int(day)*10+n, []int{120, -20}[n/len(rules.Categories)]))
			}
			return err
		})
	}
	figures := got(analytics.NewReader(s).Analytics(l.ctx, rules.ID))
	var books *ledger.Ledger
	reads := l.inTurns(contender{"11 lines a day", func() sample { return timed(1, func() { books = got(figures.Ledger(l.ctx, year.From, year.To)) }) }})
	if held := got(figures.PointsHeld(l.ctx)); books.Closing != held {
		must(fmt.Errorf("the ledger closes at %v, and users hold %v", books.Closing, held))
	}
	l.report.state("A year's ledger, 1 million users", "ms", reads[0], atMost(100))
}

// expirySuite lets a million users' points expire.
func expirySuite(l *lab) {
	rules := program(checkin.DefaultRankings...)
	rules.PointsExpireMonths = new(0)
	p := realUsers(l.size(1_000_000), mixedID, rules)
	server, s := l.filled(rules, p)
	must(s.SetClock(hourOf(days.MonthOf(today).To+1, 0, time.UTC)))
	l.underLoad("A million users' points expire", server, target{}, func() error { return upkeep.PointsExpirer{Store: s}.Run(l.ctx) })
	if held := got(got(analytics.NewReader(s).Analytics(l.ctx, rules.ID)).PointsHeld(l.ctx)); held != 0 {
		must(fmt.Errorf("%v points have not expired", held))
	}
}
