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
// only at programs that were written to lately. A server tells the others of its
// writes through one hash, which costs each of them one command to read.
const (
	// announceEvery is how often a server that keeps writing to a program says so.
	announceEvery = 2 * time.Second
	// activeFor is how long a program counts as active after that. It covers the
	// writes that a server makes between two announcements, even if it then dies.
	activeFor = 3 * announceEvery
	// idleInterval is about how often jobs look at an idle program, in case a
	// write was never announced, as when an import is killed.
	idleInterval = 3 * time.Minute
)

// activity is what one server knows about which programs are being written to.
type activity struct {
	mu sync.Mutex
	// announcedAt has the time of the write that was last announced, by program id.
	announcedAt map[string]time.Time
	unannounced map[string]bool
	looks       map[jobOn]look
}

type jobOn struct{ job, program string }

// look is what a job knew when it last looked at a program.
type look struct {
	// mark changes with each announcement and each save, and markedAt is when it last did.
	mark     string
	markedAt time.Time
	period   string
	// next is when to look again if neither changes.
	next time.Time
}

func newActivity() *activity {
	return &activity{
		announcedAt: map[string]time.Time{},
		unannounced: map[string]bool{},
		looks:       map[jobOn]look{},
	}
}

// note is called after each commit. It reports whether there is news to announce.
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
	return s.Redis.Do(ctx, redis.NewIntCmd(ctx, args...))
}

// EachActive is EachProgram for the programs that may have work for a job. Those
// are the ones written to lately, the ones for which visit last failed or asked to
// come again, and all of them when period has changed.
func (s *Store) EachActive(ctx context.Context, job, period string, visit func(*Program) (again bool, err error)) error {
	marks := redis.NewMapStringStringCmd(ctx, "hgetall", s.Keys.ActiveKey())
	if err := s.Redis.Do(ctx, marks); err != nil {
		return err
	}
	return s.EachProgram(ctx, func(p *Program) error {
		on := jobOn{job, p.ID}
		if !s.activity.due(on, p.Revision()+marks.Val()[p.ID], period) {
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
func (a *activity) due(on jobOn, mark, period string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	now, l := time.Now(), a.looks[on]
	mark += a.announcedAt[on.program].String()
	if mark == l.mark && period == l.period && now.Before(l.next) {
		return false
	}
	if mark != l.mark {
		l.markedAt = now
	}
	l.mark, l.period, l.next = mark, period, now
	if now.Sub(l.markedAt) > activeFor {
		l.next = now.Add(idleInterval/2 + rand.N(idleInterval))
	}
	a.looks[on] = l
	return true
}

func (a *activity) lookAgain(on jobOn) {
	a.mu.Lock()
	defer a.mu.Unlock()
	l := a.looks[on]
	l.next = time.Time{}
	a.looks[on] = l
}
