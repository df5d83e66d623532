// Package shared lets callers who want the same kind of thing at the same moment share a call to Redis.
package shared

import (
	"context"
	"sync"

	"daymark/store/internal/conn"
)

// Calls answers concurrent callers with one call. Those who ask about a subject
// while a call for it is under way wait for the next round, so an answer is never
// older than its question. A question that several ask is sent once.
type Calls[Subject, Question comparable, Answer any] struct {
	call func(context.Context, Subject, []Question) ([]Answer, error)

	mu sync.Mutex
	// next has an entry for each subject with a call under way, which is nil until someone else asks.
	next map[Subject]*round[Question, Answer]
}

type round[Question comparable, Answer any] struct {
	questions []Question
	places    map[Question]int
	// answers and err are set once done is closed.
	answers []Answer
	err     error
	done    chan struct{}
}

// New returns Calls that are made by call, which returns an answer for each question.
func New[Subject, Question comparable, Answer any](call func(context.Context, Subject, []Question) ([]Answer, error)) *Calls[Subject, Question, Answer] {
	return &Calls[Subject, Question, Answer]{call: call, next: map[Subject]*round[Question, Answer]{}}
}

// Ask returns an answer for each question. Other callers get the same ones, so none may be changed.
func (s *Calls[Subject, Question, Answer]) Ask(ctx context.Context, subject Subject, questions ...Question) ([]Answer, error) {
	r := s.join(subject, questions)
	select {
	case <-r.done:
	case <-ctx.Done():
		return nil, conn.Failure(ctx.Err())
	}
	if r.err != nil {
		return nil, r.err
	}
	answers := make([]Answer, len(questions))
	for i, question := range questions {
		answers[i] = r.answers[r.places[question]]
	}
	return answers, nil
}

func (s *Calls[Subject, Question, Answer]) join(subject Subject, questions []Question) *round[Question, Answer] {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, busy := s.next[subject]
	if r == nil {
		r = &round[Question, Answer]{places: map[Question]int{}, done: make(chan struct{})}
		s.next[subject] = r
	}
	for _, question := range questions {
		if _, asked := r.places[question]; !asked {
			r.places[question] = len(r.questions)
			r.questions = append(r.questions, question)
		}
	}
	if !busy {
		go s.callRounds(subject)
	}
	return r
}

// callRounds uses no caller's context: one who gives up must not cancel the others.
func (s *Calls[Subject, Question, Answer]) callRounds(subject Subject) {
	for r := s.takeRound(subject); r != nil; r = s.takeRound(subject) {
		r.answers, r.err = s.call(context.Background(), subject, r.questions)
		close(r.done)
	}
}

// takeRound returns nil if nobody is waiting, and the subject then has no call under way.
func (s *Calls[Subject, Question, Answer]) takeRound(subject Subject) *round[Question, Answer] {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.next[subject]
	if r == nil {
		delete(s.next, subject)
	} else {
		s.next[subject] = nil
	}
	return r
}
