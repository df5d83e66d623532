package store

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin"
	"daymark/store/internal/commit"
)

// Call names the user that a write is for.
type Call struct {
	Program        string
	UserID         string
	IdempotencyKey *string
	// FromUser is set if the call came with the user's own token.
	FromUser bool
}

// Result is a rule's answer, with the user as they are after it.
type Result struct {
	checkin.Outcome
	User *checkin.User
	// committed is false for a refusal, a repeat and a replayed answer.
	committed bool
}

// Change is one pass through the write path.
type Change struct {
	Call
	// Mutation and Arguments tell one use of an idempotency key from another.
	Mutation, Arguments string
	// Prepare, if it is set, is shown the program before each run of a Rule that reads keys of its own.
	Prepare func(*Program)
	// Rule changes the user in memory. It runs again after each conflict.
	Rule func(*checkin.User) (checkin.Outcome, error)
	// Extend, if it is set, adds to the commit what the record cannot derive.
	Extend func(*Commit) error
	// Reindex writes all of the user's index entries, not only those that change.
	Reindex bool
	// erases lets the rule see a record that is half erased.
	erases bool
	// readAhead, if it is set, serves the first attempt.
	readAhead *reading
}

// Write is the one write path: read the record, let a pure rule change it, and
// commit it with all that derives from it, unless another write came first.
// An erasure that was cut off is finished first.
func (s *Store) Write(ctx context.Context, c Change) (*Result, error) {
	for {
		result, err := s.retry(ctx, c)
		if !errors.Is(err, errErasing) {
			return result, err
		}
		c.readAhead = nil
		if err := s.finishErasing(WithAct(ctx, Act{}), c.Program, c.UserID); err != nil {
			return nil, err
		}
	}
}

// WriteAll applies a rule to some of the program's users, who are read in one round trip
// and committed in a few. The rule is told which of them it has, and may run for several
// at once. It returns each user's error.
//
// The users queue with those of requests. So a job has an idle Redis to itself, and of
// a busy one a share that grows with how many users it hands over at a time.
func (p *Program) WriteAll(ctx context.Context, userIDs []string, reindex bool, rule func(i int, u *checkin.User)) []error {
	readings, failures := p.readAhead(ctx, userIDs), make([]error, len(userIDs))
	var writes sync.WaitGroup
	for i, userID := range userIDs {
		writes.Go(func() {
			growStack()
			_, failures[i] = p.Store.Write(ctx, Change{
				Call: Call{Program: p.ID, UserID: userID}, Reindex: reindex, readAhead: readings[i],
				Rule: func(u *checkin.User) (checkin.Outcome, error) {
					rule(i, u)
					return checkin.Outcome{}, nil
				},
			})
		})
	}
	writes.Wait()
	return failures
}

// growStack gives a new goroutine the stack that a write needs, while there is little to copy.
// Left to grow by itself, the stack would take a tenth of a job's time.
//
//go:noinline
func growStack() {
	var room [8 << 10]byte
	runtime.KeepAlive(&room)
}

var (
	errErasing = errors.New("the user is being erased")
	// ErrConflict means that what was read has changed since, so the work starts again.
	ErrConflict = commit.ErrConflict
)

// UnlessConflict is for work that is as good as done if someone else came first.
func UnlessConflict(err error) error {
	if errors.Is(err, ErrConflict) {
		return nil
	}
	return err
}

// untilNoConflict is for work that seldom meets a conflict.
func untilNoConflict[T any](attempt func() (T, error)) (T, error) {
	for {
		result, err := attempt()
		if !errors.Is(err, ErrConflict) {
			return result, err
		}
	}
}

// retry makes attempts until one meets no conflict.
func (s *Store) retry(ctx context.Context, c Change) (*Result, error) {
	receipt, err := c.newReceipt()
	if err != nil {
		return nil, err
	}
	now := s.Now(ctx)
	result, err := s.attempt(ctx, c, receipt, now)
	if !errors.Is(err, ErrConflict) {
		return result, err
	}

	c.readAhead = nil
	ctx, cancel := context.WithTimeout(ctx, ContentionTimeout)
	defer cancel()
	return untilNoConflict(func() (*Result, error) {
		s.metrics.conflicts.Inc()
		unlock, err := s.userLocks.lock(ctx, c.UserID)
		if err != nil {
			return nil, err
		}
		defer unlock()
		return s.attempt(ctx, c, receipt, now)
	})
}

func (s *Store) attempt(ctx context.Context, c Change, receipt receipt, now time.Time) (*Result, error) {
	read, err := c.readAhead, error(nil)
	if read == nil {
		if read, err = s.read(ctx, c.Program, c.UserID, receipt.key); err != nil {
			return nil, err
		}
	}
	if read.record.Erasing && !c.erases {
		return nil, errErasing
	}
	user, err := checkin.NewUser(c.UserID, read.record.Record, read.program.Program, now)
	if err != nil {
		return nil, err
	}
	outcome, replayed, err := receipt.replay(read.receipts, now)
	if err != nil {
		return nil, err
	}
	if replayed {
		user.Settle()
	} else {
		user.Actor = actorOf(ctx)
		if c.Prepare != nil {
			c.Prepare(read.program)
		}
		outcome, err = c.Rule(user)
	}
	if err == nil && user.Changed && len(user.Program.Contests) > 0 {
		err = read.program.ContestHome().Prepare(ctx, &read.record.Record, user)
	}

	switch writes := user.Changed || receipt.keyed() || c.Reindex && read.record.Text != ""; {
	case err != nil:
	case replayed || !writes:
		err = s.confirm(ctx, read, receipt)
	case !read.program.Stored():
		if err := read.program.storeDefault(ctx); err != nil {
			return nil, err
		}
		return s.attempt(ctx, c, receipt, now)
	default:
		err = s.commit(ctx, c, read, user, receipt, outcome)
	}
	if err != nil {
		return nil, err
	}
	return &Result{Outcome: outcome, User: user, committed: user.Changed && !replayed}, nil
}

// confirm checks that what a write read is still there, and on the replicas.
// A repeat acknowledges a check-in as much as the first answer would have, and
// the first may have failed because too few replicas confirmed it.
func (s *Store) confirm(ctx context.Context, read *reading, receipt receipt) error {
	if !s.Redis.WaitsForReplicas() {
		return nil
	}
	record := redis.NewStringSliceCmd(ctx, "mget", read.partition.RecordKey(read.userID))
	cmds := []redis.Cmder{record}
	var own *redis.StringSliceCmd
	if receipt.keyed() {
		own = redis.NewStringSliceCmd(ctx, "hmget", read.partition.ReceiptsKey(), receipt.key.field)
		cmds = append(cmds, own)
	}
	if err := s.Redis.DoConfirmed(ctx, cmds...); err != nil {
		return err
	}
	if record.Val()[0] != read.record.Text || own != nil && own.Val()[0] != read.receipts.own {
		return ErrConflict
	}
	return nil
}
