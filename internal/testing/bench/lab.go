package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/clock"
	"daymark/internal/garbage"
	"daymark/internal/testing/redistest"
	"daymark/store"
)

// lab is what a suite runs in. All that it starts ends with it.
type lab struct {
	ctx      context.Context
	options  options
	report   *report
	cleanups []func()
	// observers holds a client for each Redis, to read its figures with.
	observers map[*redistest.Server]*redis.Client
}

// failure carries an error from must up to inLab. A suite is a straight line of
// steps, none of which can be skipped.
type failure struct{ error }

func must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func got[T any](value T, err error) T {
	must(err)
	return value
}

func inLab(ctx context.Context, o options, r *report, work func(*lab)) (err error) {
	// The store runs here as it does in a server, and the recipes gain the same.
	garbage.MakeRoom()
	l := &lab{ctx: ctx, options: o, report: r, observers: map[*redistest.Server]*redis.Client{}}
	defer l.cleanUpTo(0)
	defer func() {
		switch value := recover().(type) {
		case nil:
		case failure:
			err = value.error
		default:
			panic(value)
		}
	}()
	work(l)
	return nil
}

func (l *lab) cleanup(undo func()) { l.cleanups = append(l.cleanups, undo) }

func (l *lab) cleanUpTo(depth int) {
	for _, undo := range slices.Backward(l.cleanups[depth:]) {
		undo()
	}
	l.cleanups = l.cleanups[:depth]
}

// size scales a population by --shrink.
func (l *lab) size(full int) int { return max(1, full/l.options.Shrink) }

// span scales a length of time by --shrink.
func (l *lab) span(full time.Duration) time.Duration {
	return max(20*time.Millisecond, full/time.Duration(l.options.Shrink))
}

// meanwhile runs background until work has returned.
func (l *lab) meanwhile(background func(context.Context) error, work func() sample) sample {
	ctx, stop := context.WithCancel(l.ctx)
	defer stop()
	ended := make(chan error, 1)
	go func() { ended <- background(ctx) }()
	s := work()
	stop()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		must(err)
	}
	return s
}

func (l *lab) tempDir() string {
	dir := got(os.MkdirTemp("", "daymark-bench-"))
	l.cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// redis starts an empty Redis, which keeps nothing on disk unless args say so.
func (l *lab) redis(args ...string) *redistest.Server {
	server := got(redistest.Start(got(redistest.Binary()), l.tempDir(), args...))
	l.cleanup(server.Kill)
	l.observers[server] = l.client(server)
	return server
}

// client is go-redis as it comes, with a connection for each client of a load.
func (l *lab) client(server *redistest.Server) *redis.Client {
	client := redis.NewClient(&redis.Options{Addr: server.Addr(), PoolSize: clients, ReadTimeout: time.Minute})
	l.cleanup(func() { _ = client.Close() })
	return client
}

// store opens Daymark's store with its clock stopped at now.
func (l *lab) store(server *redistest.Server, now time.Time) *store.Store {
	s := got(store.New(store.NewClient(&redis.Options{Addr: server.Addr()}),
		store.Options{Clock: clock.StoppedAt(now), Log: slog.Default()}))
	l.cleanup(func() { _ = s.Close() })
	return s
}

// contender is one side of a comparison. What run starts ends with its turn.
type contender struct {
	name string
	run  func() sample
}

// inTurns runs each contender once a round, so that a slow minute on the machine
// falls on all of them.
func (l *lab) inTurns(contenders ...contender) []series {
	samples := make([][]sample, len(contenders))
	for range l.options.Rounds {
		for i, c := range contenders {
			must(l.ctx.Err())
			depth := len(l.cleanups)
			samples[i] = append(samples[i], c.run())
			l.cleanUpTo(depth)
			runtime.GC()
		}
	}
	results := make([]series, len(contenders))
	for i, c := range contenders {
		results[i] = newSeries(c.name, samples[i]...)
	}
	return results
}
