package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"daymark/checkin"
)

// httpSuite asks how much a check-in adds to the cost of any GraphQL request, and a board to a screen.
func httpSuite(l *lab) {
	rules := program(checkin.DefaultRankings...)
	p := realUsers(l.size(checkInUsers), mixedID, rules)
	server, _ := l.filled(rules, p)
	api := l.serve(l.build(), "--redis", server.URL())
	results := l.inTurns(
		l.checkingIn("checkIn", p, l.options.Rounds, server, api.checkInFunc),
		contender{"{__typename}", func() sample {
			return l.drive(math.MaxInt, l.span(turnLength), func(int) error {
				return api.expect(`{"query":"{__typename}"}`, `{"data":{"__typename":"Query"}}`)
			})
		}},
	)
	l.report.compare("First checkIn over HTTP", perSecond, results[0], results[1], target{})

	users := p.onBoard()
	screen := func(name, board, want string) contender {
		query := `{"query":"query($id: ID!) { user(userId: $id) { checkedInToday points streak { current } } ` + board + ` }","variables":{"id":"`
		return contender{name, func() sample {
			return l.drive(math.MaxInt, l.span(turnLength), func(i int) error {
				reply, err := api.post(query + p.ids[users[i%len(users)]] + `"}}`)
				if err == nil && !bytes.Contains(reply, []byte(want)) {
					return fmt.Errorf("a screen lacks %s: %s", want, reply)
				}
				return err
			})
		}}
	}
	results = l.inTurns(
		screen("with the top 20 and own rank", `leaderboard { entries(first: 20) { nodes { rank score displayName } } entry(userId: $id) { rank } }`, `"entry":{"rank":`),
		screen("with no board", "", `"streak":{"current":`),
	)
	l.report.compare("A screen over HTTP", perSecond, results[0], results[1], atLeast(0.3))
}

// build compiles the program as a user would, and returns its path.
func build(ctx context.Context, dir string) (string, error) {
	binary := filepath.Join(dir, "daymark")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "daymark").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return binary, nil
}

func (l *lab) build() string {
	if l.options.Binary != "" {
		return l.options.Binary
	}
	return got(l.options.build())
}

// command runs the program at noon today, without the caller's own settings.
func (l *lab) command(binary string, args ...string) *exec.Cmd {
	args = append(args, "--test-clock", noonOf(today).Format(time.RFC3339))
	cmd := exec.CommandContext(l.ctx, binary, args...)
	cmd.Env, cmd.Stderr = []string{}, os.Stderr
	return cmd
}

// api is a running server's GraphQL endpoint.
type api struct {
	url    string
	client *http.Client
	// credential is a key or a token, or empty for an open server.
	credential string
}

var endpointURL = regexp.MustCompile(`http://\S+/graphql`)

func (l *lab) serve(binary string, flags ...string) api {
	if !slices.Contains(flags, "--server-keys") {
		flags = append(flags, "--no-auth")
	}
	cmd := l.command(binary, append([]string{"serve", "--listen", "127.0.0.1:0", "--allow-data-loss"}, flags...)...)
	return l.start(cmd)
}

// start runs a server, and waits until it answers.
func (l *lab) start(cmd *exec.Cmd) api {
	banner := bufio.NewReader(got(cmd.StdoutPipe()))
	must(cmd.Start())
	a := api{client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * clients}}}
	l.cleanup(func() {
		a.client.CloseIdleConnections()
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	for a.url == "" {
		a.url = endpointURL.FindString(got(banner.ReadString('\n')))
	}
	return a
}

// post returns the reply to a request, which must hold no error.
func (a api) post(body string) ([]byte, error) {
	request, err := http.NewRequest(http.MethodPost, a.url, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if a.credential != "" {
		request.Header.Set("Authorization", "Bearer "+a.credential)
	}
	response, err := a.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && !bytes.HasPrefix(reply, []byte(`{"data":{`)) {
		err = fmt.Errorf("%.200s got %.500s", body, reply)
	}
	return bytes.TrimSpace(reply), err
}

func (a api) expect(body, want string) error {
	reply, err := a.post(body)
	if err == nil && string(reply) != want {
		return fmt.Errorf("%s got %s, not %s", body, reply, want)
	}
	return err
}

func (a api) checkIn(userID string, wantStreak int) error {
	const query = `mutation($id: ID!) { checkIn(input: {userId: $id}) { status user { streak { current } } } }`
	return a.expect(`{"query":"`+query+`","variables":{"id":"`+userID+`"}}`,
		fmt.Sprintf(`{"data":{"checkIn":{"status":"CHECKED_IN","user":{"streak":{"current":%d}}}}}`, wantStreak))
}

// checkInFunc goes by the server's own clock.
func (a api) checkInFunc(_ context.Context, user person, _ time.Time) (int, error) {
	return user.streak, a.checkIn(user.id, user.streak)
}

// query posts a query that has no variables.
func (a api) query(text string) ([]byte, error) {
	return a.post(`{"query":` + strconv.Quote(text) + `}`)
}
