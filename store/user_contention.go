package store

import (
	"context"
	"time"

	"github.com/cespare/xxhash/v2"

	"daymark/store/internal/conn"
)

// ContentionTimeout is how long a write goes on trying after a conflict.
const ContentionTimeout = 20 * time.Second

// userLocks line up the writes that lost a race for one user. Left to race again,
// n of them would take n² attempts.
type userLocks []chan struct{}

func newUserLocks() userLocks {
	locks := make(userLocks, 1024)
	for i := range locks {
		locks[i] = make(chan struct{}, 1)
	}
	return locks
}

func (locks userLocks) lock(ctx context.Context, userID string) (unlock func(), err error) {
	lock := locks[xxhash.Sum64String(userID)%uint64(len(locks))]
	select {
	case lock <- struct{}{}:
		return func() { <-lock }, nil
	case <-ctx.Done():
		return nil, conn.Failure(ctx.Err())
	}
}
