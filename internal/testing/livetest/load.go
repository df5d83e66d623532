package livetest

import (
	"encoding/json"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
)

// write is a call that pays a user. Each pays its own power of ten, so the digits
// of a balance say how often each one took effect.
type write struct {
	points   int
	mutation string
	// paid is the status of the answer that reports the payment.
	paid string
}

var (
	checkIn = write{1, `checkIn(input: {userId: $user, idempotencyKey: $key})`, "CHECKED_IN"}
	claim   = write{10, `claim(input: {userId: $user, gift: "daily", idempotencyKey: $key})`, "CLAIMED"}
	// Two devices race for each user's check-in and gift, and each makes an adjustment of its own.
	adjustments = [2]write{
		{100, `adjustBalance(input: {userId: $user, points: 100, idempotencyKey: $key})`, "ADJUSTED"},
		{1000, `adjustBalance(input: {userId: $user, points: 1000, idempotencyKey: $key})`, "ADJUSTED"},
	}
	writes = []write{checkIn, claim, adjustments[0], adjustments[1]}
)

// SaveRules gives the default program the rules that a Load needs.
const SaveRules = `mutation {
	saveProgram(input: {id: "default", cycle: [{points: 1}], gifts: [{key: "daily", every: DAY, reward: {points: 10}}]}) { program { id } }
}`

// UserID returns the id of a Load's nth user.
func UserID(n int) string { return "user-" + strconv.Itoa(n) }

// payment is one write for one user.
type payment struct {
	user int
	write
}

// Load is clients who write as fast as they can, and try again after a failure.
type Load struct {
	t        *testing.T
	targets  atomic.Pointer[[]*Server]
	clients  sync.WaitGroup
	visits   atomic.Int64
	stopping atomic.Bool

	calls, answers atomic.Int64

	mu sync.Mutex
	// reports counts the answers that reported each payment.
	reports map[payment]int
	// unsure has the payments for which a call without a key failed, so that the
	// next one may rightly have been told of a repeat.
	unsure map[payment]bool
	// failures has the time at which each failed call ended.
	failures []time.Time
	// slowest is the longest that a call took, failed or not.
	slowest time.Duration
}

// StartLoad returns once the load is under way.
func StartLoad(t *testing.T, targets ...*Server) *Load {
	targets[0].Do(t, SaveRules, nil)
	l := &Load{t: t, reports: map[payment]int{}, unsure: map[payment]bool{}}
	l.SendTo(targets...)
	for range 8 {
		l.clients.Go(func() {
			for !l.stopping.Load() {
				l.visit(int(l.visits.Add(1) - 1))
			}
		})
	}
	t.Cleanup(l.Stop)
	l.GoesOn()
	return l
}

// SendTo replaces the servers that are called. Calls go to each in turn.
func (l *Load) SendTo(targets ...*Server) { l.targets.Store(&targets) }

func (l *Load) target(turn int) *Server {
	targets := *l.targets.Load()
	return targets[turn%len(targets)]
}

func (l *Load) visit(n int) {
	user, device := n/2, n%2
	var key any
	if user%2 == 0 {
		key = fmt.Sprint("device-", device)
	}
	l.call(payment{user, checkIn}, key)
	l.call(payment{user, adjustments[device]}, fmt.Sprint("device-", device))
	l.call(payment{user, claim}, key)
}

func (l *Load) call(p payment, key any) {
	keyType := "String"
	if key != nil {
		keyType = "String!"
	}
	query := fmt.Sprintf(`mutation($user: ID!, $key: %s) { call: %s { status } }`, keyType, p.mutation)
	for l.t.Context().Err() == nil {
		began := time.Now()
		target := l.target(int(l.calls.Add(1)))
		reply, err := target.Post(query, apitest.Vars{"user": UserID(p.user), "key": key})
		var data struct{ Call struct{ Status string } }
		if err == nil && reply.Code() == "" {
			err = json.Unmarshal(reply.Data, &data)
		}
		failed := data.Call.Status == ""

		l.mu.Lock()
		l.slowest = max(l.slowest, time.Since(began))
		if data.Call.Status == p.paid {
			l.reports[p]++
		} else if failed && key == nil {
			l.unsure[p] = true
		}
		if failed {
			l.failures = append(l.failures, time.Now())
		}
		l.mu.Unlock()

		if !failed {
			l.answers.Add(1)
			return
		}
		if err == nil && reply.Code() != "UNAVAILABLE" {
			l.t.Errorf("%s for %s: %v", p.mutation, UserID(p.user), reply.Errors)
			l.stopping.Store(true)
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// GoesOn returns after some hundreds of further answers.
func (l *Load) GoesOn() {
	l.t.Helper()
	enough := l.answers.Load() + 600
	redistest.Await(l.t, "the clients get answers", func() bool { return l.answers.Load() >= enough || l.t.Failed() })
}

// Fails returns after some further failures.
func (l *Load) Fails() {
	l.t.Helper()
	enough := l.Failures() + 40
	redistest.Await(l.t, "the clients' calls fail", func() bool { return l.Failures() >= enough || l.t.Failed() })
}

// Failures returns how many calls have failed.
func (l *Load) Failures() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.failures)
}

// rideOut is a little less than the 10 seconds for which the manual says that calls wait.
const rideOut = 8 * time.Second

// RodeOut checks that no call failed early in a fault that began at an instant.
// On a slow machine the fault can outlast the wait, and later calls may rightly fail.
func (l *Load) RodeOut(began time.Time) {
	l.t.Helper()
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, failed := range l.failures {
		if failed.After(began) {
			require.Greater(l.t, failed.Sub(began), rideOut, "a call failed instead of waiting")
		}
	}
}

// Stop returns when both devices of every user have had all their answers.
func (l *Load) Stop() {
	if l.stopping.Swap(true) {
		l.clients.Wait()
		return
	}
	l.clients.Wait()
	if l.visits.Load()%2 == 1 {
		l.visit(int(l.visits.Add(1) - 1))
	}
}

// Users returns how many users have been visited.
func (l *Load) Users() int { return int(l.visits.Load() / 2) }
