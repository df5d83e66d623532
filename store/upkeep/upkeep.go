// Package upkeep runs the background jobs. Each is a named type with its own interval.
package upkeep

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"daymark/checkin/fault"
	"daymark/store"
)

// Job is work that no request asks for. Every server runs every job, so a job must
// be safe to run any number of times at once, and must go on from stored state.
type Job interface {
	// Name says in a log what the job is doing.
	Name() string
	// Interval is how long it rests after each run.
	Interval() time.Duration
	Run(ctx context.Context) error
}

// Wakeable is a Job whose rest a signal cuts short.
type Wakeable interface{ WokenBy() *store.Signal }

// Jobs returns the jobs of this package.
func Jobs(s *store.Store, eventRetention time.Duration, metrics prometheus.Registerer) []Job {
	return []Job{
		NewSweeper(s, metrics),
		PointsExpirer{s},
		CatchUp{s},
		NewPruner(s),
		NewTagPruner(s),
		Trash{s},
		Trimmer{s, eventRetention},
		Scrubber{s},
		Expirer{s},
		Announcer{s},
		LossWatcher{s},
		EvictionWatcher{s},
	}
}

// Run repeats the jobs side by side until ctx ends.
func Run(ctx context.Context, log *slog.Logger, jobs ...Job) {
	var running sync.WaitGroup
	for _, job := range jobs {
		running.Go(func() { repeat(store.InBackground(ctx), log, job) })
	}
	running.Wait()
}

// repeat logs a failure only if it differs from the last, so that an outage does not flood the log.
func repeat(ctx context.Context, log *slog.Logger, job Job) {
	var last string
	for {
		var woken <-chan struct{}
		if wakeable, ok := job.(Wakeable); ok {
			woken = wakeable.WokenBy().Next()
		}
		err := job.Run(ctx)
		kind := kindOf(err)
		if err != nil && kind != last && ctx.Err() == nil {
			log.WarnContext(ctx, job.Name()+" failed, and will be tried again", "error", err)
		}
		last = kind
		select {
		case <-ctx.Done():
			return
		case <-woken:
		case <-time.After(job.Interval()):
		}
	}
}

// unlessDeleted is for work on a program that may be deleted meanwhile.
func unlessDeleted(err error) error {
	if fault.CodeOf(err) == fault.NotFound {
		return nil
	}
	return err
}

// kindOf tells one failure from another. The messages of one outage vary, as
// they name ports, so only the part that a caller would see counts.
func kindOf(err error) string {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var kinds []string
		for _, each := range joined.Unwrap() {
			kinds = append(kinds, kindOf(each))
		}
		return strings.Join(slices.Compact(kinds), "\n")
	}
	if known, ok := errors.AsType[*fault.Error](err); ok && known.Code == fault.Unavailable {
		return string(known.Code)
	}
	return fmt.Sprint(err)
}
