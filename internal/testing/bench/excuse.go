package main

import (
	"fmt"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/upkeep"
)

// excuseSuite excuses a day of last week for a million users, while check-ins come
// as fast as they can.
func excuseSuite(l *lab) {
	rules := program(checkin.DefaultRankings...)
	p := realUsers(l.size(1_000_000), mixedID, rules)
	server, s := l.filled(rules, p)
	outage := days.Range{From: today - 5, To: today - 5}
	var excused *store.Program
	var answered time.Duration
	const work = "excuseEveryone, 1 million users"
	l.underLoad(work, server, atMost(100), func() (err error) {
		start := time.Now()
		if excused, err = s.ExcuseEveryone(l.ctx, checkin.DefaultProgram, outage, true, nil); err != nil {
			return err
		}
		answered = time.Since(start)
		return upkeep.CatchUp{Store: s}.Run(l.ctx)
	})
	l.checkExcused(excused, p)
	l.report.state(work+": the answer", "ms", newSeries("Daymark", sample{value: millis(answered)}), target{})
}

// checkExcused reads some records as they are stored.
func (l *lab) checkExcused(excused *store.Program, p population) {
	for some := range slices.Chunk(p.ids, 1+len(p.ids)/100) {
		if record := got(excused.ReadRecords(l.ctx, some[:1]))[0]; record.LogApplied != excused.LogEnd {
			must(fmt.Errorf("user %s has not caught up", some[0]))
		}
	}
}
