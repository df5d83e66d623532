package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"daymark/checkin"
	"daymark/internal/testing/redistest"
	"daymark/store/analytics"
)

// analyticsSuite counts users over days, beside one BITOP on whole-day bitmaps.
func analyticsSuite(l *lab) {
	large := l.activity(l.size(128_000_000), 30)
	// Redis 8 has a faster BITOP, which leaves less to gain.
	month := atMost(1)
	if strings.Contains(l.report.Redis, " v=7.") {
		month = atMost(0.2)
	}
	l.compareCounts("1-day count, 128 million users", large.over("OR", 1), target{}, target{})
	l.compareCounts("7-day count, 128 million users", large.over("OR", 7), atMost(1.25), atMost(0.02))
	l.compareCounts("30-day count, 128 million users", large.over("OR", 30), month, atMost(0.02))
	l.compareWaits("Longest PING during the 30-day count", large.over("OR", 30))

	small := l.activity(l.size(3_000_000), 3)
	l.compareCounts("3-day union, 3 million users", small.over("OR", 3), target{}, target{})
	l.compareCounts("3-day intersection, 3 million users", small.over("AND", 3), target{}, target{})
}

// compareCounts times the first answer, and the next ones if they have a target.
func (l *lab) compareCounts(work string, q question, first, again target) {
	contenders := []contender{
		{"plain bitmaps", func() sample { return timed(1, l.askPlainly(q)) }},
		{"Daymark", func() sample { return timed(1, l.askDaymark(q)) }},
	}
	if again != (target{}) {
		contenders = append(contenders, contender{"Daymark", func() sample {
			ask := l.askDaymark(q)
			ask()
			return timed(100, ask)
		}})
	}
	results := l.inTurns(contenders...)
	l.report.compare(work, "ms", results[1], results[0], first)
	if again != (target{}) {
		l.report.compare(work+", again", "ms", results[2], results[0], again)
	}
}

func (l *lab) compareWaits(work string, q question) {
	results := l.inTurns(
		contender{"Daymark", func() sample { return l.longestPing(q.server, l.askDaymark(q)) }},
		contender{"plain bitmaps", func() sample { return l.longestPing(q.server, l.askPlainly(q)) }},
	)
	l.report.state(work, "ms", results[0], atMost(25))
	l.report.state(work, "ms", results[1], target{})
}

// timed returns the milliseconds that ask takes, on average over some calls.
func timed(calls int, ask func()) sample {
	start := time.Now()
	for range calls {
		ask()
	}
	return sample{value: millis(time.Since(start)) / float64(calls)}
}

// longestPing returns the longest that another client waits while ask runs.
func (l *lab) longestPing(server *redistest.Server, ask func()) sample {
	other := l.client(server)
	must(other.Ping(l.ctx).Err())
	asking, stop := context.WithCancel(l.ctx)
	defer stop()
	var longest time.Duration
	var pings errgroup.Group
	pings.Go(func() (err error) {
		for more := true; more; more = err == nil && asking.Err() == nil {
			start := time.Now()
			err = other.Ping(l.ctx).Err()
			longest = max(longest, time.Since(start))
		}
		return err
	})
	ask()
	stop()
	must(pings.Wait())
	return sample{value: millis(longest)}
}

// askDaymark connects a store that remembers nothing yet.
func (l *lab) askDaymark(q question) func() {
	s := l.store(q.server, noonOf(today))
	got(s.Program(l.ctx, checkin.DefaultProgram))
	reader := analytics.NewReader(s)
	return func() {
		a := got(reader.Analytics(l.ctx, checkin.DefaultProgram))
		if q.op == "OR" {
			q.check(got(a.ActiveUsers(l.ctx, q.days.From, q.days.To)))
		} else {
			q.check(got(got(a.Segment(analytics.SegmentInput{EveryDay: &q.days})).Count(l.ctx)))
		}
	}
}

// askPlainly is the two-bitmap recipe, in one round trip.
func (l *lab) askPlainly(q question) func() {
	const result = "result"
	client := l.client(q.server)
	must(client.Del(l.ctx, result).Err())
	bitop := []any{"bitop", q.op, result}
	for day := q.days.From; day <= q.days.To; day++ {
		bitop = append(bitop, plainKey(day))
	}
	return func() {
		var count *redis.IntCmd
		pipe := client.Pipeline()
		if q.days.Days() == 1 {
			count = pipe.BitCount(l.ctx, plainKey(q.days.From), nil)
		} else {
			pipe.Do(l.ctx, bitop...)
			count = pipe.BitCount(l.ctx, result, nil)
		}
		got(pipe.Exec(l.ctx))
		q.check(int(count.Val()))
	}
}

func (q question) check(count int) {
	if count != q.answer {
		must(fmt.Errorf("the %s of %d days counted %d users, not %d", q.op, q.days.Days(), count, q.answer))
	}
}
