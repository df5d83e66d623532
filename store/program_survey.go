package store

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store/internal/layout"
)

// Some hosts charge by the command, so a server's jobs share one survey of the programs.
// While nothing happens, it takes one command to know that the survey still holds: each
// save, deletion and announced write replaces one token, the news.
const (
	// newsEvery is how often the news is read.
	newsEvery = 1500 * time.Millisecond
	// surveyLife is how long a survey, or a reading of Redis's clock, is used at most.
	surveyLife = time.Minute
)

type inBackground struct{}

// InBackground returns a context for jobs that repeat. They may learn a moment late what
// other servers have done. A job that runs with any other context looks at everything afresh.
func InBackground(ctx context.Context) context.Context {
	return context.WithValue(ctx, inBackground{}, true)
}

func isInBackground(ctx context.Context) bool { return ctx.Value(inBackground{}) != nil }

// survey is what jobs need to know to tell whether they have work.
type survey struct {
	programs []Program
	// failures names the programs that could not be opened.
	failures error
	// marks has the news, and the token of each program's last announced write.
	marks map[string]string
	// trashDueAt is when the first keys may be freed, and is zero if the trash is empty.
	trashDueAt time.Time
	takenAt    time.Time
}

// sharedSurvey is the survey that a server's jobs go by.
type sharedSurvey struct {
	// outdated is set when this server changes a program, which must not wait for mu.
	outdated atomic.Bool

	mu        sync.Mutex
	last      *survey
	checkedAt time.Time
}

func (s *Store) survey(ctx context.Context) (*survey, error) {
	if !isInBackground(ctx) {
		return s.takeSurvey(ctx)
	}
	shared := &s.sharedSurvey
	shared.mu.Lock()
	defer shared.mu.Unlock()
	if shared.outdated.Swap(false) {
		shared.last = nil
	}
	if shared.last != nil && time.Since(shared.checkedAt) < newsEvery {
		return shared.last, nil
	}
	now := time.Now()
	holds, err := s.stillHolds(ctx, shared.last)
	if err == nil && !holds {
		shared.last, err = s.takeSurvey(ctx)
	}
	if err == nil {
		shared.checkedAt = now
	}
	return shared.last, err
}

func (s *Store) stillHolds(ctx context.Context, v *survey) (bool, error) {
	if v == nil || v.failures != nil || v.trashIsDue() || time.Since(v.takenAt) > surveyLife {
		return false, nil
	}
	news := redis.NewStringCmd(ctx, "hget", s.Keys.ActiveKey(), layout.NewsField)
	err := s.Redis.Do(ctx, news)
	return news.Val() == v.marks[layout.NewsField], err
}

// takeSurvey reads the news first, so that a change between its reads shows as news next time.
func (s *Store) takeSurvey(ctx context.Context) (*survey, error) {
	marks := redis.NewMapStringStringCmd(ctx, "hgetall", s.Keys.ActiveKey())
	registry := redis.NewMapStringStringCmd(ctx, "hgetall", s.Keys.ProgramsKey())
	trash := redis.NewZSliceCmd(ctx, "zrange", s.Keys.TrashKey(), 0, 0, "withscores")
	if err := s.Redis.Do(ctx, marks, registry, trash); err != nil {
		return nil, err
	}
	v := &survey{marks: marks.Val(), takenAt: time.Now()}
	v.programs, v.failures = s.openAll(ctx, registry.Val())
	if first := trash.Val(); len(first) > 0 {
		v.trashDueAt = time.UnixMilli(int64(first[0].Score))
	}
	return v, nil
}

func (v *survey) trashIsDue() bool { return !v.trashDueAt.IsZero() && !time.Now().Before(v.trashDueAt) }

// each goes on after a failure, so that one program cannot starve the rest.
func (v *survey) each(chore func(*Program) error) error {
	failures := []error{v.failures}
	for i := range v.programs {
		failures = append(failures, chore(&v.programs[i]))
	}
	return errors.Join(failures...)
}

// EachProgram does a chore for every stored program, also after it has failed for one.
func (s *Store) EachProgram(ctx context.Context, chore func(*Program) error) error {
	v, err := s.survey(ctx)
	if err != nil {
		return err
	}
	return v.each(chore)
}

// TrashIsDue reports whether the keys of some dead generation may be freed.
func (s *Store) TrashIsDue(ctx context.Context) (bool, error) {
	v, err := s.survey(ctx)
	return err == nil && v.trashIsDue(), err
}
