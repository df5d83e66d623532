package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store"
	"daymark/store/upkeep"
)

// excuseSuite excuses a day of last week for a million users, while check-ins come
// as fast as they can. Those go to a second program, so that they do not do the
// walk's work for it, and it has as many as it takes.
func excuseSuite(l *lab) {
	rules := program(checkin.DefaultRankings...)
	p := realUsers(l.size(1_000_000), mixedID, rules)
	server, s := l.filled(rules, p)
	load := l.endlessCheckIns(l.store(server, noonOf(today)))
	var alone []sample
	for range l.options.Rounds {
		alone = append(alone, load(l.span(turnLength)))
	}

	start, outage := time.Now(), days.Range{From: today - 5, To: today - 5}
	excused := got(s.ExcuseEveryone(l.ctx, checkin.DefaultProgram, outage, true, nil))
	answered := time.Since(start)
	beside, elapsed := l.during(upkeep.CatchUp{Store: s}, load), time.Since(start)
	l.checkExcused(excused, p)

	const work = "excuseEveryone, 1 million users"
	l.report.state(work+": the answer", "ms", newSeries("Daymark", sample{value: millis(answered)}), target{})
	l.report.state(work+": catching up under load", "s", newSeries("Daymark", sample{value: elapsed.Seconds()}), atMost(100))
	l.report.compare(work+": check-ins", perSecond, newSeries("while it catches up", beside...), newSeries("before", alone...), atLeast(0.8))
}

// during takes turns of a load for as long as one run of a job lasts.
func (l *lab) during(job upkeep.Job, load func(time.Duration) sample) (turns []sample) {
	running, ran := context.WithCancelCause(l.ctx)
	go func() { ran(job.Run(l.ctx)) }()
	for more := true; more; more = running.Err() == nil {
		turns = append(turns, load(l.span(turnLength)))
	}
	if err := context.Cause(running); !errors.Is(err, context.Canceled) {
		must(err)
	}
	return turns
}

// endlessCheckIns returns a load on a program of its own, whose users come day after day.
func (l *lab) endlessCheckIns(s *store.Store) func(time.Duration) sample {
	rules := program(checkin.DefaultRankings...)
	rules.ID = "busy"
	p := realUsers(l.size(checkInUsers), mixedID, rules)
	l.fill(s, rules, p)
	var waiting []int
	return func(limit time.Duration) sample {
		if len(waiting) < len(p.ids)/3 {
			waiting = scattered(len(p.ids))
			must(s.SetClock(s.Now(l.ctx).Add(24 * time.Hour)))
		}
		took := l.drive(len(waiting), limit, func(i int) error {
			result, err := s.CheckIn(l.ctx, store.Call{Program: rules.ID, UserID: p.ids[waiting[i]]}, checkin.Visit{})
			if err == nil && result.Status != checkin.StatusCheckedIn {
				return fmt.Errorf("user %s got %s", p.ids[waiting[i]], result.Status)
			}
			return err
		})
		waiting = waiting[took.calls:]
		return took
	}
}

// checkExcused reads some records as they are stored.
func (l *lab) checkExcused(excused *store.Program, p population) {
	for some := range slices.Chunk(p.ids, 1+len(p.ids)/100) {
		if record := got(excused.ReadRecords(l.ctx, some[:1]))[0]; record.LogApplied != excused.LogEnd {
			must(fmt.Errorf("user %s has not caught up", some[0]))
		}
	}
}
