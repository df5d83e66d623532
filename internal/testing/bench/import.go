package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"daymark/checkin"
	"daymark/checkin/days"
	"daymark/store/analytics"
)

// importSuite times the import command, from its start to its exit, and watches its memory.
func importSuite(l *lab) {
	const rowsPerUser = 25
	binary := l.build()
	var peaks []sample
	importing := func(name string, users int) contender {
		file, counts := l.writeLog(users, rowsPerUser, userID)
		return contender{name, func() sample {
			elapsed, peak := l.importLog(binary, file, counts)
			peaks = append(peaks, sample{value: peak})
			return sample{value: float64(users*rowsPerUser) / elapsed.Seconds()}
		}}
	}
	results := l.inTurns(importing("5 million rows", l.size(200_000)), importing("500,000 rows", l.size(20_000)))
	l.report.state("Import", "rows a second", results[0], atLeast(100_000))
	l.report.compare("Import, by size", "rows a second", results[0], results[1], atLeast(0.8))
	l.report.state("Import, most memory", "MB", newSeries("Daymark", sample{value: newSeries("", peaks...).Max}), atMost(500))

	// These rows are all from the last two days. That costs the most memory, since
	// each is kept with its text until its user's zone shows that it is not in the future.
	oneRowEach := func(name string, id func(user int) string) contender {
		file, counts := l.writeLog(l.size(1_000_000), 1, id)
		return contender{name, func() sample {
			_, peak := l.importLog(binary, file, counts)
			return sample{value: peak}
		}}
	}
	for _, result := range l.inTurns(oneRowEach("numeric ids", userID), oneRowEach("UUIDs", hashedID)) {
		l.report.state("Import of 1 million users with one row each, most memory", "MB", result, atMost(250))
	}
}

// importLog imports a file to a new Redis, and checks each day's count. The peak is in megabytes.
func (l *lab) importLog(binary, file string, counts map[days.Day]int) (elapsed time.Duration, peak float64) {
	server := l.redis()
	cmd, start := l.command(binary, "import", file, "--redis", server.URL()), time.Now()
	must(cmd.Start())
	exited := make(chan error)
	go func() { exited <- cmd.Wait() }()
	peak = got(watchMemory(cmd.Process.Pid, exited))
	elapsed = time.Since(start)

	p := got(l.store(server, noonOf(today)).Program(l.ctx, checkin.DefaultProgram))
	for day, want := range counts {
		if count := got(analytics.DailyCount(l.ctx, p, &day)); count != want {
			must(fmt.Errorf("%s has %d check-ins, not %d", day, count, want))
		}
	}
	return elapsed, peak
}

// writeLog writes a log in order of time, in which each user has one row in each
// of the last few pairs of days. It returns the true count of each day.
func (l *lab) writeLog(users, rowsPerUser int, id func(user int) string) (path string, counts map[days.Day]int) {
	path, counts = filepath.Join(l.tempDir(), "log.csv"), map[days.Day]int{}
	file := got(os.Create(path))
	w, random := bufio.NewWriter(file), rand.New(rand.NewPCG(3, 3))
	fmt.Fprintln(w, "user_id,created_at")
	for pair := range rowsPerUser {
		for i, user := range random.Perm(users) {
			at := noonOf(today - days.Day(2*(rowsPerUser-pair))).Add(-12*time.Hour + 48*time.Hour/time.Duration(users)*time.Duration(i))
			counts[days.Date(at.Date())]++
			fmt.Fprintf(w, "%s,%s\n", id(user), at.Format(time.RFC3339))
		}
	}
	must(w.Flush())
	must(file.Close())
	return path, counts
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// watchMemory returns a process's peak resident megabytes, on Linux. The figure
// that Wait returns will not do: it starts from the parent's.
func watchMemory(pid int, exited <-chan error) (peak float64, err error) {
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if found := peakLine.FindSubmatch(status); found != nil {
			peak = got(strconv.ParseFloat(string(found[1]), 64)) * 1024 / 1e6
		}
		select {
		case err := <-exited:
			return peak, err
		case <-time.After(20 * time.Millisecond):
		}
	}
}
