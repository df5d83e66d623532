package store

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/layout"
)

// Looking at a program costs a few commands for each partition, so jobs look
// only at programs whose users were written to lately. A server tells the others of
// its writes through one hash, which is part of their survey.
const (
	// announceEvery is how often a server that keeps writing to a program says so.
	announceEvery = 2 * time.Second
	// activeFor is how long a program counts as active after that. It covers the
	// writes that a server makes between two announcements, even if it then dies.
	activeFor = 3 * announceEvery
	// idleInterval is how often a job that has no period looks at an idle program, in
	// case a write was never announced, as when an import is killed.
	idleInterval = 3 * time.Minute
)

// activity is what one server knows about which programs are being written to.
type activity struct {
	mu sync.Mutex
	// announcedAt has the time of the write that was last announced, by program id.
	announcedAt map[string]time.Time
	unannounced map[string]bool
	looks       map[jobOn]look
	// begun has the jobs that have made their first round.
	begun map[string]bool
}

type jobOn struct{ job, program string }

// mark changes with each write that another server announces, or this one notes.
type mark struct {
	announced string
	noted     time.Time
}

// look is what a job knew when it last looked at a program.
type look struct {
	mark     mark
	markedAt time.Time
	period   string
	// phase spreads the looks at idle programs evenly over idleInterval.
	phase time.Duration
	// again is set if the job should look even though nothing has changed.
	again bool
}

func newActivity() *activity {
	return &activity{
		announcedAt: map[string]time.Time{},
		unannounced: map[string]bool{},
		looks:       map[jobOn]look{},
		begun:       map[string]bool{},
	}
}

// note is called after each commit, and after a restore. It reports whether there is news to announce.
func (a *activity) note(programID string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if now := time.Now(); now.Sub(a.announcedAt[programID]) >= announceEvery {
		a.announcedAt[programID], a.unannounced[programID] = now, true
		return true
	}
	return false
}

// AnnounceWrites tells the other servers which programs this one has written to.
func (s *Store) AnnounceWrites(ctx context.Context) error {
	a := s.activity
	args := []any{"hset", s.Keys.ActiveKey()}
	a.mu.Lock()
	for id := range a.unannounced {
		args = append(args, id, layout.NewToken())
	}
	clear(a.unannounced)
	a.mu.Unlock()
	if len(args) == 2 {
		return nil
	}
	return s.Redis.Do(ctx, redis.NewIntCmd(ctx, append(args, layout.NewsField, layout.NewToken())...))
}

// EachActive is EachProgram for the programs whose users may have work for a job. Those
// are the ones written to lately, the ones for which visit last failed or asked to come
// again, and all of them in the job's first round and when period has changed. A save
// alone makes no program active. A job that does not go by the time gives "" as its period.
func (s *Store) EachActive(ctx context.Context, job, period string, visit func(*Program) (again bool, err error)) error {
	v, err := s.survey(ctx)
	if err != nil {
		return err
	}
	if !isInBackground(ctx) {
		return v.each(func(p *Program) error {
			_, err := visit(p)
			return err
		})
	}
	defer s.activity.endRound(job)
	return v.each(func(p *Program) error {
		on := jobOn{job, p.ID}
		if !s.activity.due(on, v.marks[p.ID], period) {
			return nil
		}
		again, err := visit(p)
		if again || err != nil {
			s.activity.lookAgain(on)
		}
		return err
	})
}

// due reports whether the job should look now, and takes it that it will.
func (a *activity) due(on jobOn, announced, period string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	l, known := a.looks[on]
	if !known {
		l.phase = rand.N(idleInterval)
	}
	if period == "" {
		period = now.Add(l.phase).Truncate(idleInterval).UTC().String()
	}
	// Any program may have been written to just before the server started.
	if latest := (mark{announced, a.announcedAt[on.program]}); latest != l.mark || !a.begun[on.job] {
		l.mark, l.markedAt, l.again = latest, now, true
	}
	due := l.again || known && period != l.period
	l.period, l.again = period, now.Sub(l.markedAt) <= activeFor
	a.looks[on] = l
	return due
}

func (a *activity) lookAgain(on jobOn) {
	a.mu.Lock()
	defer a.mu.Unlock()
	l := a.looks[on]
	l.again = true
	a.looks[on] = l
}

func (a *activity) endRound(job string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.begun[job] = true
}
