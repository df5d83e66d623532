package main

import (
	"fmt"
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

// timeLedger reads the first and the last of ten years. The ledger grows with days, lines and partitions, and not
// with users. So each day, one user of each partition moves every line that all of them could.
func (l *lab) timeLedger() {
	rules := shopRules()
	p := realUsers(l.size(1_000_000), mixedID, rules)
	_, s := l.filled(rules, p)
	stored, movers := got(s.Program(l.ctx, rules.ID)), map[string]string{}
	for _, id := range p.ids {
		movers[string(stored.PartitionOf(id))] = id
	}
	figures, yearLength := analytics.NewReader(s), days.Day(max(2, l.size(365)))
	for year := range days.Day(10) {
		dates := days.Range{From: today + 1 + year*yearLength, To: today + (year+1)*yearLength}
		// A filed month has as many fields after one such day as after 30, so the years between skip days.
		read, step := year == 0 || year == 9, days.Day(28)
		if read {
			step = 1
		}
		for day := dates.From; day <= dates.To; day += step {
			must(s.SetClock(noonOf(day)))
			// One at a time, since commits that share a batch share their fields.
			for _, id := range movers {
				got(s.CheckIn(l.ctx, store.Call{Program: rules.ID, UserID: id}, checkin.Visit{}))
				for n := range 2 * len(rules.Categories) {
					a := order(rules, n, []int{120, -20}[n/len(rules.Categories)])
					a.Reference = nil
					must(l.adjust(s, id, a))
				}
			}
		}
		must(ledger.Filer{Store: s}.Run(l.ctx))
		if !read {
			continue
		}
		var books *ledger.Ledger
		reads := l.inTurns(contender{fmt.Sprint("11 lines a day, year ", int(year)+1), func() sample {
			return timed(1, func() { books = got(got(figures.Analytics(l.ctx, rules.ID)).Ledger(l.ctx, dates.From, dates.To)) })
		}})
		l.checkHeld(s, books.Closing)
		l.report.state("A year's ledger, 1 million users", "ms", reads[0], atMost(100))
	}
}

// checkHeld fails unless the users' records add up to so many points.
func (l *lab) checkHeld(s *store.Store, want float64) {
	var held float64
	must(got(s.Program(l.ctx, checkin.DefaultProgram)).Records(l.ctx, func(_ string, record checkin.Record) error {
		held += float64(record.Points)
		return nil
	}))
	if held != want {
		must(fmt.Errorf("users hold %v points, and should hold %v", held, want))
	}
}

// expirySuite lets a million users' points expire.
func expirySuite(l *lab) {
	rules := program(checkin.DefaultRankings...)
	rules.PointsExpireMonths = new(0)
	p := realUsers(l.size(1_000_000), mixedID, rules)
	server, s := l.filled(rules, p)
	must(s.SetClock(hourOf(days.MonthOf(today).To+1, 0, time.UTC)))
	l.underLoad("A million users' points expire", server, target{}, func() error { return upkeep.PointsExpirer{Store: s}.Run(l.ctx) })
	l.checkHeld(s, 0)
}
