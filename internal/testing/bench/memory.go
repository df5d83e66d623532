package main

import (
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
)

// memorySuite weighs users who came on about half of last year's days, and not since.
func memorySuite(l *lab) {
	thisYear := noonOf(today).YearDay()
	p := nowAndThen(l.size(100_000), thisYear+365, func(daysAgo int) (came, decided bool) { return false, daysAgo < thisYear })
	weigh := func(name string, fill func(*redistest.Server)) series {
		server := l.redis()
		before := l.usedMemory(server)
		depth := len(l.cleanups)
		fill(server)
		l.cleanUpTo(depth)
		return newSeries(name, sample{value: (l.usedMemory(server) - before) / float64(len(p.ids))})
	}
	daymark := func(boards ...checkin.Ranking) series {
		return weigh("Daymark", func(server *redistest.Server) { l.fill(l.store(server, noonOf(today)), program(boards...), p) })
	}
	recipe := weigh("two bitmaps", func(server *redistest.Server) { must(twoBitmaps{l.client(server)}.seed(l.ctx, p)) })
	off, on := daymark(), daymark(checkin.ByLongestStreak, checkin.ByTotalDays, checkin.ByPoints)

	l.report.compare("Memory for a lapsed user, boards off", "bytes", off, recipe, atMost(2))
	l.report.state("Memory for a user on each board", "bytes", newSeries("Daymark", sample{value: (on.Median - off.Median) / 3}), atMost(120))
	l.weighCheckIns("numeric ids", userID)
	l.weighCheckIns("UUIDs", hashedID)
	l.weighHistory()
}

// weighCheckIns checks users in with idempotency keys, and sees what Redis frees
// when their events and then their receipts are deleted.
func (l *lab) weighCheckIns(name string, id func(int) string) {
	p := realUsers(l.size(30_000), id, program())
	server, s := l.filled(program(), p, forWeighing...)
	l.checkInEach(p, scattered(len(p.ids)), noonOf(today), time.Hour, keyed(s))
	l.report.state("Memory for an event", "bytes", newSeries(name, l.freed(server, "*}:events", len(p.ids))), atMost(60))
	l.report.state("Memory for an idempotency key", "bytes", newSeries(name, l.freed(server, "*}:receipts", len(p.ids))), atMost(100))
}

// weighHistory fills each user's history with check-ins. An entry bears its share of the list's key.
func (l *lab) weighHistory() {
	rules := program()
	rules.HistoryLength = 100
	p := realUsers(l.size(1000), mixedID, rules)
	server, s := l.filled(rules, p, forWeighing...)
	for day := range days.Day(rules.HistoryLength) {
		l.drive(len(p.ids), time.Hour, func(user int) error {
			_, err := atStore(s)(l.ctx, p.person(user), noonOf(today+day))
			return err
		})
	}
	l.report.state("Memory for an entry of a history of 100", "bytes",
		newSeries("Daymark", l.freed(server, "*}:h:*", len(p.ids)*rules.HistoryLength)), atMost(40))
}

// Without these, Redis shrinks its tables only now and then, and keeps a histogram for each new command.
var forWeighing = []string{"--hz", "500", "--latency-tracking", "no"}

// freed deletes some keys, and returns the bytes that this frees for each of the things that they held.
func (l *lab) freed(server *redistest.Server, pattern string, things int) sample {
	client := l.observers[server]
	keys := got(client.Keys(l.ctx, pattern).Result())
	time.Sleep(l.span(time.Second / 2))
	before := l.usedMemory(server)
	for some := range slices.Chunk(keys, 1000) {
		must(client.Del(l.ctx, some...).Err())
	}
	time.Sleep(l.span(time.Second / 2))
	return sample{value: (before - l.usedMemory(server)) / float64(things)}
}

// usedMemory leaves out the buffers of connections.
func (l *lab) usedMemory(server *redistest.Server) float64 {
	return l.info(server, "used_memory") - l.info(server, "mem_clients_normal")
}
