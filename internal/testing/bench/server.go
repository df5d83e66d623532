package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/internal/testing/redistest"
	"daymark/store"
)

// tokenSuite has one user ask for as many boards as the limits allow, beside others' check-ins.
func tokenSuite(l *lab) {
	rules, key, secret := program(checkin.DefaultRankings...), rand.Text()+rand.Text(), rand.Text()+rand.Text()
	rules.UserMay = append(rules.UserMay, checkin.ActionSeeOthers)
	p := realUsers(l.size(checkInUsers), mixedID, rules)
	server, _ := l.filled(rules, p)
	app := l.serve(l.build(), "--redis", server.URL(), "--server-keys", key, "--jwt-secret", secret)
	user, users := app, p.onBoard()
	// The server checks a token by the real clock.
	claims := jwt.MapClaims{"sub": p.ids[users[0]], "exp": time.Now().Add(24 * time.Hour).Unix()}
	app.credential, user.credential = key, got(jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(secret)))

	var fields strings.Builder
	for i := range 22 {
		fmt.Fprintf(&fields, "a%d: around(userId: %q, each: 50) { rank } ", i, p.ids[users[i%len(users)]])
	}
	heavy := "{ leaderboard { " + fields.String() + "} }"
	got(user.query(heavy))
	// Many of these are refused, which is one of the ways in which the server protects itself.
	keepAsking := func(ctx context.Context) error {
		var requests sync.WaitGroup
		defer requests.Wait()
		for ticks := time.Tick(time.Second / 19); ctx.Err() == nil; <-ticks {
			requests.Go(func() { _, _ = user.query(heavy) })
		}
		return nil
	}

	checkIns := l.checkingIn("alone", p, 2*l.options.Rounds, nil, app.checkInFunc)
	results := l.inTurns(checkIns, contender{"beside one token's boards", func() sample {
		return l.meanwhile(keepAsking, func() sample {
			time.Sleep(l.span(2 * time.Second)) // A user may have a short burst.
			return checkIns.run()
		})
	}})
	l.report.compare("Check in over HTTP", perSecond, results[1], results[0], atLeast(0.5))
}

// idleSuite counts what servers with a webhook ask of Redis while nobody uses them.
func idleSuite(l *lab) {
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	l.cleanup(receiver.Close)
	// These servers go by the real clock, since a test clock is never checked against Redis's.
	serve := func(server *redistest.Server) api {
		cmd := exec.CommandContext(l.ctx, l.build(), "serve", "--listen", "127.0.0.1:0", "--allow-data-loss", "--no-auth", "--redis", server.URL(),
			"--webhook-url", receiver.URL, "--webhook-secret", "whsec_"+rand.Text()[:16]+rand.Text()[:16])
		cmd.Env, cmd.Stderr = []string{}, os.Stderr
		return l.start(cmd)
	}
	commands := func(server *redistest.Server) float64 { return l.info(server, "total_commands_processed") }
	state := func(name string, rate, most float64) {
		l.report.state("Redis's commands for "+name+", with webhooks", perSecond, newSeries("Daymark", sample{value: rate}), atMost(most))
	}
	ids := make([]string, l.size(600))
	for i := range ids {
		ids[i] = fmt.Sprint("program-", i)
	}
	saveAll := func(server *redistest.Server) *store.Store {
		s := l.store(server, time.Now())
		for _, id := range ids {
			got(s.SaveProgram(l.ctx, id, func(*checkin.Program) {}))
		}
		return s
	}

	unused, idle, saved := l.redis(), l.redis(), l.redis()
	s := saveAll(idle)
	ofSaving := commands(idle)
	for _, id := range ids {
		got(s.CheckIn(l.ctx, store.Call{Program: id, UserID: "ann"}, checkin.Visit{}))
	}
	serve(idle)
	app := serve(unused)
	for i := range l.size(100) {
		must(app.checkIn(userID(i), 1))
	}
	quiet := time.After(l.span(30 * time.Second))

	// All but the saves' own commands count as sent in the five seconds after the last save.
	serve(saved)
	before, after := commands(saved), l.span(5*time.Second)
	saveAll(saved)
	time.Sleep(after)
	state("600 programs just saved", (commands(saved)-before-ofSaving)/after.Seconds(), 1000)

	// The webhook looks at each idle program once in three minutes, at evenly spread times. So any
	// stretch shows the mean for many programs. For one program, it holds that look or does not.
	<-quiet
	unusedBefore, idleBefore, start := commands(unused), commands(idle), time.Now()
	time.Sleep(l.span(80 * time.Second))
	state("an unused server", (commands(unused)-unusedBefore)/time.Since(start).Seconds(), 2)
	state("600 idle programs", (commands(idle)-idleBefore)/time.Since(start).Seconds(), 1000)
}

// embeddedSuite times two pages on the embedded engine, each from a server that remembers nothing.
func embeddedSuite(l *lab) {
	rules, binary := program(checkin.DefaultRankings...), l.build()
	p := realUsers(l.size(10_000), mixedID, rules)
	server, _ := l.filled(rules, p)
	backup, data := filepath.Join(l.tempDir(), "backup"), filepath.Join(l.tempDir(), "daymark.data")
	must(l.command(binary, "backup", backup, "--redis", server.URL()).Run())
	must(l.command(binary, "restore", backup, "--data", data).Run())

	since := func(days days.Day) string { return fmt.Sprintf(`from: "%s", to: "%s"`, today-days+1, today) }
	page := func(name, query string) contender {
		return contender{name, func() sample {
			api := l.serve(binary, "--data", data)
			return timed(1, func() { got(api.query(query)) })
		}}
	}
	results := l.inTurns(
		page("the streak board's screen", fmt.Sprintf(`{ leaderboard { size entries(first: 10) { nodes { rank score displayName } } `+
			`around(userId: %q, each: 2) { rank score displayName } } }`, p.ids[p.onBoard()[0]])),
		page("the overview page", fmt.Sprintf(`{ dailyCount analytics { totalUsers expiringStreakCount(at: "%sT00:00:00Z") streakLengths { users } `+
			`hourly(date: "%s") year: activeSeries(%s) { count } dau: activeSeries(%s) { count } wau: activeSeries(%[4]s, window: 7) { count } `+
			`mau: activeSeries(%[4]s, window: 30) { count } } }`, today+1, today, since(371), since(30))),
	)
	for _, result := range results {
		l.report.state("The embedded engine, 10,000 users in 37 zones", "ms", result, atMost(1000))
	}

	api, users := l.serve(binary, "--data", data), 0
	checkIns := l.inTurns(contender{"a check-in, saved to disk", func() sample {
		users++
		return timed(1, func() {
			got(api.query(fmt.Sprintf(`mutation { checkIn(input: {userId: "newcomer-%d"}) { status } }`, users)))
		})
	}})
	l.report.state("The embedded engine, 10,000 users in 37 zones", "ms", checkIns[0], atMost(20))
}
