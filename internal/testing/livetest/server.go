package livetest

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"daymark/internal/testing/apitest"
)

// Server is a running daymark serve. It ends with the test.
type Server struct {
	apitest.Client
	// Kill ends the server as a crash would.
	Kill    func()
	command *exec.Cmd
	logFile string
}

var bannerURL = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// Serve starts a server that needs no key, on a free port.
func (s Site) Serve(t *testing.T, flags ...string) *Server {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer log.Close()
	command := s.Command(append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	// A released binary has no such flag, and passes over the variable.
	command.Env = append([]string{"DAYMARK_NO_AUTH=true"}, command.Env...)
	command.Stderr = log
	banner, err := command.StdoutPipe()
	require.NoError(t, err)

	running := &Server{Kill: Start(t, command), command: command, logFile: log.Name()}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the log of %s:\n%.3000s", filepath.Base(s.Binary), running.Log(t))
		}
	})
	lines := bufio.NewScanner(banner)
	for running.URL == "" {
		require.True(t, lines.Scan(), "daymark did not start")
		running.URL = bannerURL.FindString(lines.Text())
	}
	return running
}

// Stop ends the server as Ctrl-C would, and waits for it.
func (s *Server) Stop(t *testing.T) {
	require.NoError(t, s.command.Process.Signal(os.Interrupt))
	require.NoError(t, s.command.Wait())
}

// Log returns what the server has logged so far.
func (s *Server) Log(t *testing.T) string {
	text, err := os.ReadFile(s.logFile)
	require.NoError(t, err)
	return string(text)
}

// Get requests one of the server's routes.
func (s *Server) Get(t *testing.T, path string) (status int, body string) {
	response, err := http.Get(s.URL + path)
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(text)
}

// Ready reports whether a load balancer would send the server calls.
func (s *Server) Ready(t *testing.T) bool {
	status, _ := s.Get(t, "/readyz")
	return status == http.StatusOK
}

// DailyCount returns how many users checked in to a program on a date.
func (s *Server) DailyCount(t *testing.T, program, date string) int {
	var data struct{ DailyCount int }
	s.Into(t, &data, `query($program: ID!, $date: Date) { dailyCount(program: $program, date: $date) }`,
		apitest.Vars{"program": program, "date": date})
	return data.DailyCount
}

func (s *Server) today(t *testing.T) string {
	var data struct{ Program struct{ Today string } }
	s.Into(t, &data, `{ program { today } }`, nil)
	return data.Program.Today
}

// User is what a server says of one user of the default program.
type User struct {
	Points, Freezes, TotalDays int
	CheckedInToday             bool
	Streak                     struct{ Current int }
}

// Users reads the users whose ids are UserID(0) to UserID(n-1).
func (s *Server) Users(t *testing.T, n int) (users []User) {
	for len(users) < n {
		var query strings.Builder
		size := min(100, n-len(users))
		for i := range size {
			fmt.Fprintf(&query, "u%d: user(userId: %q) { points freezes totalDays checkedInToday streak { current } }\n", i, UserID(len(users)+i))
		}
		var page map[string]User
		s.Into(t, &page, "{"+query.String()+"}", nil)
		for i := range size {
			users = append(users, page[fmt.Sprint("u", i)])
		}
	}
	return users
}

// Event is an entry of the feed.
type Event struct {
	ID, Type, UserID, Date string
	Reward                 struct{ Points, Freezes int }
	PointsAfter            *int
}

// Events reads the default program's whole feed, in which no id may come twice.
func (s *Server) Events(t *testing.T) (events []Event) {
	seen := map[string]bool{}
	vars := apitest.Vars{}
	for {
		var data struct {
			Events struct {
				Events  []Event
				Cursor  string
				HasMore bool
			}
		}
		s.Into(t, &data, `query($after: String) {
			events(after: $after, first: 1000) { events { id type userId date pointsAfter reward { points freezes } } cursor hasMore }
		}`, vars)
		for _, e := range data.Events.Events {
			require.False(t, seen[e.ID], "a second event %+v", e)
			seen[e.ID], events = true, append(events, e)
		}
		if !data.Events.HasMore {
			return events
		}
		vars["after"] = data.Events.Cursor
	}
}
