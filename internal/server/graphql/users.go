package graphql

import (
	"context"
	"math"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"daymark/checkin/fault"
	"daymark/internal/auth"
)

// A user who is forgotten comes back with fresh limits, as they would have
// after a few seconds anyway. So only more users than this in that time would
// loosen the limits.
const limitedUsers = 100_000

// userLimits limits each user, not each token, so a new login starts nothing over.
type userLimits struct {
	perSecond float64
	users     *cache[*userLimit]
}

func newUserLimits(perSecond float64) *userLimits {
	return &userLimits{perSecond, newCache[*userLimit](limitedUsers)}
}

// of returns nil for a caller who is not limited.
func (u *userLimits) of(caller auth.Caller) *userLimit {
	if caller.UserID == nil || u.perSecond == 0 {
		return nil
	}
	if limit, ok := u.users.get(*caller.UserID); ok {
		return limit
	}
	return u.users.add(*caller.UserID, &userLimit{
		requests: rate.NewLimiter(rate.Limit(u.perSecond), int(math.Ceil(u.perSecond))),
		turn:     make(chan struct{}, 1),
	}, 1)
}

// userLimit is what one user may still do on this server.
type userLimit struct {
	requests *rate.Limiter

	// heavy counts the heavy work that is running or waiting for its turn.
	heavy atomic.Int32
	turn  chan struct{}
	// restUntil belongs to whoever has the turn.
	restUntil time.Time
}

// admit returns nil if the user may make a request now.
func (l *userLimit) admit(now time.Time) *response {
	if l == nil || l.requests.AllowN(now, 1) {
		return nil
	}
	perSecond := float64(l.requests.Limit())
	seconds := max(1, int(math.Ceil((1-l.requests.TokensAt(now))/perSecond)))
	return refuseForNow(seconds, "over the limit of %v requests a second: try again in %d s", perSecond, seconds)
}

// inTurn runs a user's heavy work one piece at a time, and for only a share of
// the time. The cost of an operation cannot do that alone, because what a read
// takes depends on the program's partitions, zones and users.
func (l *userLimit) inTurn(ctx context.Context, work func(context.Context) *response) *response {
	if l == nil {
		return work(ctx)
	}
	inFlight := l.heavy.Add(1)
	defer l.heavy.Add(-1)
	if inFlight > maxHeavyInFlight {
		return refuseForNow(1, "over the limit of %d large requests at once: try again in 1 s", maxHeavyInFlight)
	}

	waiting, cancel := context.WithTimeout(ctx, maxHeavyWait)
	defer cancel()
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-waiting.Done():
		return refuseLongWait()
	}
	select {
	case <-time.After(time.Until(l.restUntil)):
	case <-waiting.Done():
		return refuseLongWait()
	}

	start := time.Now()
	// Redis goes on with what it was sent, so hanging up must not end the turn.
	answer := work(context.WithoutCancel(ctx))
	if earliest := start.Add(-heavyBurst * heavyShare); l.restUntil.Before(earliest) {
		l.restUntil = earliest
	}
	l.restUntil = l.restUntil.Add(time.Since(start) * heavyShare)
	return answer
}

func refuseLongWait() *response {
	return refuseForNow(1, "waited %v behind this user's other large requests: ask for less, or less often", maxHeavyWait)
}

func refuseForNow(seconds int, format string, args ...any) *response {
	answer := refuseRequest(http.StatusTooManyRequests, fault.New(fault.RateLimited, format, args...))
	answer.retryAfter = seconds
	return answer
}
