package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"daymark/checkin"
	"daymark/internal/testing/redistest"
	"daymark/store"
)

// underLoad reports how long a job takes while check-ins come as fast as they can, and
// what it does to them. They go to a second program, so that they do not do the job's work.
func (l *lab) underLoad(work string, server *redistest.Server, seconds target, job func() error) {
	load := l.endlessCheckIns(l.store(server, noonOf(today)))
	var alone, beside []sample
	measureAlone := func() {
		for range l.options.Rounds {
			alone = append(alone, load(l.span(turnLength)))
		}
	}
	measureAlone()
	start := time.Now()
	running, ran := context.WithCancelCause(l.ctx)
	go func() { ran(job()) }()
	for more := true; more; more = running.Err() == nil {
		beside = append(beside, load(l.span(turnLength)))
	}
	elapsed := time.Since(start)
	if err := context.Cause(running); !errors.Is(err, context.Canceled) {
		must(err)
	}
	measureAlone()

	l.report.state(work+": under load", "s", newSeries("Daymark", sample{value: elapsed.Seconds()}), seconds)
	l.report.compare(work+": check-ins", perSecond, newSeries("meanwhile", beside...), newSeries("before and after", alone...), atLeast(0.8))
}

// endlessCheckIns returns a load on a program of its own, whose users come day after day.
// They have done so for as long as payments are remembered, so their records grow no more.
func (l *lab) endlessCheckIns(s *store.Store) func(time.Duration) sample {
	rules := program(checkin.DefaultRankings...)
	rules.ID = "busy"
	p := newPopulation(l.size(checkInUsers), mixedID, rules, realDays, realPasts, func(i int, random *rand.Rand) habit {
		h := realHabit(i, random)
		return habit{zone: h.zone, freezes: h.freezes, came: func(daysAgo int) bool { return h.came(daysAgo) || daysAgo <= 36 }}
	})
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
