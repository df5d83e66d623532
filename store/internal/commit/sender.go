package commit

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"

	"daymark/checkin/fault"
	"daymark/store/internal/conn"
	"daymark/store/internal/layout"
)

var (
	// ErrConflict means that what was read has changed since, so the work starts again.
	ErrConflict = errors.New("another write came first")
	// ErrLimit means that what a write would Count is at its limit.
	ErrLimit = errors.New("the count is at its limit")

	errSendAlone = errors.New("the batch was refused")
)

const (
	// fewScripts may be under way before a write has to queue.
	fewScripts = 2
	// enoughWrites leave the queue without waiting for a script to return. Redis then finds
	// more work when it has answered, instead of idling while Go reads the answers.
	enoughWrites = 16
)

// Sender sends writes. A write goes at once if few scripts are under way, and
// otherwise with all that have queued, when they are enough or a script returns.
type Sender struct {
	redis  *conn.Conn
	log    *slog.Logger
	guards guards

	mu sync.Mutex
	// queues has one entry for all partitions that a script can span, while it is in use.
	queues map[layout.Partition]*queue
}

type queue struct {
	waiting []waiter
	senders int
}

type waiter struct {
	ctx    context.Context
	write  *Write
	result chan error
}

// NewSender returns a Sender, which all of a store's writes should share.
func NewSender(redis *conn.Conn, log *slog.Logger) *Sender {
	return &Sender{redis: redis, log: log, queues: map[layout.Partition]*queue{}}
}

// Send makes a write, or says why not.
func (s *Sender) Send(ctx context.Context, w *Write) error {
	var name layout.Partition
	if !s.redis.SpansPartitions() {
		name = w.partition
	}
	result := make(chan error, 1)

	s.mu.Lock()
	q := s.queues[name]
	if q == nil {
		q = &queue{}
		s.queues[name] = q
	}
	q.waiting = append(q.waiting, waiter{ctx, w, result})
	if q.senders < fewScripts || len(q.waiting)%enoughWrites == 0 {
		q.senders++
		go s.drain(name, q)
	}
	s.mu.Unlock()

	err := <-result
	if errors.Is(err, errSendAlone) {
		var alone batch
		alone.add(w)
		return s.run(ctx, alone)
	}
	return err
}

// drain sends batches for as long as it is needed. One user's conflict or damaged key refuses
// a whole batch, which writes nothing, so each of its writes is then sent alone.
func (s *Sender) drain(name layout.Partition, q *queue) {
	for {
		b, waiters := s.take(name, q)
		if len(waiters) == 0 {
			return
		}
		ctx := waiters[0].ctx
		if len(waiters) > 1 {
			// One caller who gives up must not cancel the others.
			ctx = context.WithoutCancel(ctx)
		}
		switch err := s.run(ctx, b); {
		case fault.CodeOf(err) == fault.Unavailable && ctx.Err() == nil:
			// Those behind would each wait as long for the same answer.
			s.mu.Lock()
			waiters, q.waiting = append(waiters, q.waiting...), nil
			s.mu.Unlock()
			answer(waiters, err)
		case err != nil && len(waiters) > 1:
			answer(waiters, errSendAlone)
		default:
			answer(waiters, err)
		}
	}
}

func answer(waiters []waiter, err error) {
	for _, w := range waiters {
		w.result <- err
	}
}

// take returns the next batch. If there is none, the caller is no longer one of the queue's senders.
func (s *Sender) take(name layout.Partition, q *queue) (b batch, taken []waiter) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if q.senders > fewScripts && len(q.waiting) < enoughWrites {
		q.senders--
		return b, nil
	}
	q.waiting = slices.DeleteFunc(q.waiting, func(w waiter) bool {
		if err := w.ctx.Err(); err != nil {
			w.result <- conn.Failure(err)
			return true
		}
		fits := b.add(w.write)
		if fits {
			taken = append(taken, w)
		}
		return fits
	})
	if len(taken) == 0 {
		q.senders--
		if q.senders == 0 {
			delete(s.queues, name)
		}
	}
	return b, taken
}

func (s *Sender) run(ctx context.Context, b batch) error {
	guard := s.guards.take()
	defer s.guards.release(guard)
	// The first write may be sent again alone, so a copy carries the guard's deadline.
	part := b.writes[0].partition
	if !guard.listed[part] {
		first := *b.writes[0]
		first.keys, first.args = slices.Clip(first.keys), slices.Clip(first.args)
		first.FreeAfter(part.SentKey(guard.name), guard.retiresAt.Add(guardLife))
		b.writes[0] = &first
	}

	call := b.call(ctx, part.SentKey(guard.name), guard.number)
	if err := s.redis.EvalConfirmed(ctx, script, call); err != nil {
		return err
	}
	switch call.Val() {
	case int64(0):
		return ErrConflict
	case int64(1):
	case int64(2):
		return ErrLimit
	default:
		s.log.ErrorContext(ctx, "a derived key is damaged; run daymark verify --repair", "error", call.Val())
	}
	guard.listed[part] = true
	return nil
}
