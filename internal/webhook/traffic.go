package webhook

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

const (
	// requestsAtOnce is for one server, over all programs. Retries get only some
	// of them, so that users whose events keep failing leave room for the others.
	requestsAtOnce = 64
	retriesAtOnce  = requestsAtOnce / 2

	// longestPause keeps one wrong Retry-After from stopping delivery for days.
	longestPause = time.Hour
)

// traffic decides when a request may go to the receiver.
type traffic struct {
	requests, retries slots
	// Retries have a throttle of their own, because a gateway may answer 504 for
	// a few users' events only.
	firstPace, retryPace throttle
}

func newTraffic() *traffic {
	return &traffic{requests: slots{free: requestsAtOnce}, retries: slots{free: retriesAtOnce}}
}

// do makes a request once there is room for it, and learns from the answer.
func (t *traffic) do(ctx context.Context, retry bool, request func() error) error {
	pace := &t.firstPace
	if retry {
		if !t.retries.acquire(ctx) {
			return ctx.Err()
		}
		defer t.retries.release()
		pace = &t.retryPace
	}
	if !t.requests.acquire(ctx) {
		return ctx.Err()
	}
	defer t.requests.release()
	if !pace.wait(ctx) {
		return ctx.Err()
	}

	err := request()
	if err == nil {
		pace.speedUp()
	}
	if answer, ok := errors.AsType[*statusError](err); ok && answer.overloaded() {
		pace.slowDown()
		t.firstPace.pause(answer.pause())
		t.retryPace.pause(answer.pause())
	}
	return err
}

// statusError is an answer other than 2xx.
type statusError struct {
	status     int
	retryAfter string
}

func (e *statusError) Error() string {
	if pause := e.pause(); e.overloaded() && pause > 0 {
		return fmt.Sprintf("the receiver answered with status %d, and asked for a pause of %v", e.status, pause.Round(time.Second))
	}
	return fmt.Sprintf("the receiver answered with status %d", e.status)
}

func (e *statusError) overloaded() bool {
	switch e.status {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	}
	return false
}

// pause reads Retry-After, which is a number of seconds or a date.
func (e *statusError) pause() time.Duration {
	if seconds, err := strconv.ParseUint(e.retryAfter, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, longestPause)
	}
	if until, err := http.ParseTime(e.retryAfter); err == nil {
		return min(time.Until(until), longestPause)
	}
	return 0
}
