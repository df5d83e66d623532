package conn

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/checkin/fault"
)

const (
	// replyTimeout is how long a reply may take before its command is sent again.
	replyTimeout = 2 * time.Second
	// CallTimeout is how long a command is sent again to a single Redis.
	CallTimeout = 5 * time.Second
	// failoverTimeout is the same where a replica may be about to take over, or
	// a slot to finish moving. With replyTimeout, it must stay below resendWindow.
	failoverTimeout = 10 * time.Second

	firstPause   = 5 * time.Millisecond
	longestPause = 200 * time.Millisecond
)

// retry tries again for as long as a failure may pass, and returns it as
// Failure would. go-redis's own retries are off: they would hold up a whole
// batch for one command, and are over long before a failover is.
func (c *Conn) retry(ctx context.Context, try func(deadline time.Time) error) error {
	if err := ctx.Err(); err != nil {
		return Failure(err)
	}
	patience := CallTimeout
	if c.failsOver {
		patience = failoverTimeout
	}
	deadline := time.Now().Add(patience)
	var last error
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := try(deadline)
		if last != nil && errors.Is(err, errBacklog) {
			err = last // It says more about the cause.
		}
		if !transient(err) {
			if c.downSince.Load() != nil && ctx.Err() == nil {
				c.downSince.Store(nil)
			}
			return Failure(err)
		}
		c.findMaster(ctx, metReplica(err))
		// Once an outage has outlasted one call, the calls after it fail at once.
		hopeless := c.downFor() > patience || !c.failsOver && down(err)
		if hopeless || time.Until(deadline) < 2*pause {
			return Failure(err)
		}
		select {
		case <-time.After(pause/2 + rand.N(pause/2)):
			last = err
		case <-ctx.Done():
			return Failure(ctx.Err())
		case <-c.closed:
			return Failure(err)
		}
	}
}

// downFor notes a failure, and returns for how long there has been nothing else.
func (c *Conn) downFor() time.Duration {
	if since := c.downSince.Load(); since != nil {
		return time.Since(*since)
	}
	c.downSince.Store(new(time.Now()))
	return 0
}

// The starts of the replies of a Redis that is up but cannot serve for now.
var (
	redirections = []string{"MOVED", "ASK"}
	// transitions end by themselves, often within seconds.
	transitions = []string{"MOVED", "ASK", "TRYAGAIN", "CLUSTERDOWN", "LOADING", "READONLY", "MASTERDOWN", "NOREPLICAS"}
	// refusals last until an operator steps in.
	refusals = []string{"BUSY ", "OOM", "MISCONF", "NOAUTH", "WRONGPASS", "max number of clients"}
)

func startsWith(err error, prefixes []string) bool {
	return err != nil && slices.ContainsFunc(prefixes, func(prefix string) bool { return redis.HasErrorPrefix(err, prefix) })
}

func redirected(err error) bool { return startsWith(err, redirections) }

func metReplica(err error) bool { return startsWith(err, []string{"READONLY", "MASTERDOWN"}) }

// Forbidden reports whether a command that is always valid got an error that will not pass.
func Forbidden(err error) bool {
	return !answered(err) && !transient(err) && fault.CodeOf(err) != fault.Unavailable && !startsWith(err, refusals) && !errors.Is(err, context.Canceled)
}

// transient reports whether the same command may yet succeed.
func transient(err error) bool {
	if answered(err) || errors.Is(err, context.Canceled) || fault.CodeOf(err) == fault.Unavailable {
		return false
	}
	_, replied := errors.AsType[redis.Error](err)
	return !replied || errors.Is(err, redis.Nil) || startsWith(err, transitions)
}

// answered is true of a missing key too. A redis.Nil that is wrapped is no such
// answer: it comes from a Sentinel that does not know the master.
func answered(err error) bool {
	return err == nil || err == redis.Nil //nolint:errorlint // See above.
}

// down tells a Redis that is not serving from a reply that got lost, or from
// a replica whose master may be found at the next try.
func down(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	return ok && network.Op == "dial" || startsWith(err, transitions) && !metReplica(err)
}

// Failure turns an error from go-redis into Unavailable, unless it is a reply
// that shows a fault of Daymark's or of its data.
func Failure(err error) error {
	switch {
	case answered(err):
		return nil
	case fault.CodeOf(err) == fault.Unavailable:
		return err
	case transient(err) || startsWith(err, refusals):
		return &fault.Error{Code: fault.Unavailable, Message: "Redis is unavailable", Cause: err}
	default:
		return err
	}
}
