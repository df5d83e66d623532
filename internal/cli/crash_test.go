package cli_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
	"daymark/internal/testing/redistest"
)

// serveBinary starts the built program, and returns a way to kill -9 it.
func serveBinary(t *testing.T, binary string, site apitest.Site) (_ apitest.Client, kill func()) {
	process := exec.Command(binary, append([]string{"--no-auth", "--listen", "127.0.0.1:0"}, site.Flags...)...)
	process.Stderr = t.Output()
	banner, err := process.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, process.Start())
	kill = sync.OnceFunc(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	})
	t.Cleanup(kill)
	for lines := bufio.NewScanner(banner); lines.Scan(); {
		if url := regexp.MustCompile(`http://[\d.:]+`).FindString(lines.Text()); url != "" {
			return apitest.Client{URL: url}, kill
		}
	}
	require.FailNow(t, "daymark did not start")
	return apitest.Client{}, nil
}

const payOnePoint = `mutation($user: ID!, $key: String!) { adjustBalance(input: {userId: $user, points: 1, idempotencyKey: $key}) { status } }`

// Each user is paid a point at a time, under the keys 0, 1, 2 and so on. If a crash
// ever parted a payment from its receipt or its event, paying all keys again
// would leave points or events that differ from the number of keys.
func TestAKilledServerKeepsEachPaymentWithItsReceiptAndEvent(t *testing.T) {
	binary, site := filepath.Join(t.TempDir(), "daymark.exe"), apitest.Embedded(t)
	output, err := exec.Command("go", "build", "-o", binary, "daymark").CombinedOutput()
	require.NoError(t, err, string(output))
	saved := func() int {
		file, _ := os.ReadFile(site.Flags[1])
		return strings.Count(string(file), `"XADD"`)
	}

	sent, answered := make([]int, 6), make([]int, 6)
	for range 3 {
		server, kill := serveBinary(t, binary, site)
		assert.Contains(t, site.Pipe(t, "user_id,date\nu,2026-03-01\n", "import", "-").Stderr, "is in use by another daymark")
		before := saved()
		var payers sync.WaitGroup
		for user := range sent {
			payers.Go(func() {
				for key := 0; ; key++ {
					sent[user] = max(sent[user], key+1)
					reply, err := server.Post(payOnePoint, apitest.Vars{"user": fmt.Sprint(user), "key": fmt.Sprint(key)})
					if err != nil || !assert.Empty(t, reply.Errors) {
						return
					}
					answered[user] = max(answered[user], key+1)
				}
			})
		}
		redistest.Await(t, "a save under load", func() bool { return saved() > before+20 })
		kill()
		payers.Wait()
		assert.Zero(t, site.Run(t, "verify").Code)
	}

	server, _ := serveBinary(t, binary, site)
	payments := 0
	for user, keys := range sent {
		var reply struct{ User struct{ Points int } }
		server.Into(t, &reply, fmt.Sprintf(`{ user(userId: "%d") { points } }`, user), nil)
		assert.GreaterOrEqual(t, reply.User.Points, answered[user], "a payment that was answered is never lost")
		for key := range keys {
			server.Do(t, payOnePoint, apitest.Vars{"user": fmt.Sprint(user), "key": fmt.Sprint(key)})
		}
		assert.JSONEq(t, fmt.Sprintf(`{"user":{"points":%d}}`, keys), server.Do(t, fmt.Sprintf(`{ user(userId: "%d") { points } }`, user), nil))
		payments += keys
	}
	assert.Equal(t, payments, countEvents(t, server))
}

func countEvents(t *testing.T, server apitest.Client) (count int) {
	var reply struct {
		Page struct {
			Events  []struct{ ID string }
			Cursor  *string
			HasMore bool
		}
	}
	for more := true; more; more = reply.Page.HasMore {
		const query = `query($after: String) { page: events(after: $after, first: 1000) { events { id } cursor hasMore } }`
		server.Into(t, &reply, query, apitest.Vars{"after": reply.Page.Cursor})
		count += len(reply.Page.Events)
	}
	return count
}
