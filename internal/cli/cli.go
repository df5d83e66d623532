// Package cli is the command line: one file for each command.
package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/prometheus/client_golang/prometheus"

	"daymark/checkin/clock"
	"daymark/checkin/days"
	"daymark/internal/server"
)

type commands struct {
	Serve serveCommand `cmd:"" default:"withargs" help:"Serve the API, the dashboard and the playground. This is the default command."`
	Demo  demoCommand  `cmd:"" help:"Serve generated history from memory, to look around."`

	Import        importCommand        `cmd:"" help:"Import a log with one row for each check-in."`
	ImportStreaks importStreaksCommand `cmd:"" help:"Import a table of user_id, last_checkin_time and checkin_count."`
	ImportBitmaps importBitmapsCommand `cmd:"" help:"Import another Redis's day bitmaps, with user ids as offsets."`
	Export        exportCommand        `cmd:"" help:"Write every user's days to standard output, as CSV that import reads."`

	Program programCommand `cmd:"" help:"Keep a program's settings in a file."`
	Key     keyCommand     `cmd:"" help:"Make, list and revoke named keys."`

	Backup     backupCommand     `cmd:"" help:"Write every program and its users to a file, while servers go on."`
	Restore    restoreCommand    `cmd:"" help:"Load a backup, or the embedded engine's data file, into programs that have no users."`
	AcceptLoss acceptLossCommand `cmd:"" help:"Let writes go on after data has vanished from Redis, without restoring it."`
	Verify     verifyCommand     `cmd:"" help:"Check every bitmap, count and leaderboard against the users' records."`
	Upgrade    upgradeCommand    `cmd:"" help:"Migrate the data of an earlier release, without serving."`

	Storage   storageFlags     `embed:""`
	TestClock time.Time        `placeholder:"INSTANT" help:"Stop this process's clock at an instant, such as 2026-03-01T08:00:00Z, until setClock moves it."`
	Version   kong.VersionFlag `env:"-" help:"Show the version."`
}

// process is what a command runs with.
type process struct {
	storage        storageFlags
	stdin          io.Reader
	stdout, stderr io.Writer
	log            *slog.Logger
	clock          *clock.Clock
	metrics        *prometheus.Registry
	// migrates is set by a command that takes the data of an earlier release.
	migrates bool
}

// The exit codes, beside 0.
const (
	exitFailed = 1
	exitUsage  = 2
)

// Run runs the command that args name until it or ctx ends, and returns the exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	forgetEmptyVariables()
	zones := chooseZones()
	var line commands
	answered := false
	parser := kong.Must(&line,
		kong.Name("daymark"),
		kong.Description("A daily check-in service: streaks, calendars, rewards, leaderboards and analytics."),
		kong.DefaultEnvars("DAYMARK"),
		kong.Vars{"version": "daymark " + currentVersion() + ", time zones " + zones, "listen": server.DefaultListen()},
		kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { answered = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(args)
	if answered {
		return 0
	}
	if err == nil {
		err = checkStorageChoice(command)
	}
	if err == nil && !line.TestClock.IsZero() {
		err = days.CheckInstant("--test-clock", line.TestClock)
	}
	if err != nil {
		fmt.Fprintf(stderr, "daymark: %v (see daymark --help)\n", err)
		return exitUsage
	}

	p := &process{
		storage: line.Storage, stdin: stdin, stdout: stdout, stderr: stderr,
		log: slog.New(slog.NewTextHandler(stderr, nil)), clock: &clock.Clock{}, metrics: newMetrics(),
	}
	if !line.TestClock.IsZero() {
		p.clock = clock.StoppedAt(line.TestClock)
	}
	if err := command.Run(p); err != nil {
		fmt.Fprintf(stderr, "daymark: %v\n", err)
		return exitFailed
	}
	return 0
}

// forgetEmptyVariables makes an empty variable mean an unset one, since that is
// what a Compose file passes for a setting that was not given.
func forgetEmptyVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value == "" && strings.HasPrefix(name, "DAYMARK_") {
			_ = os.Unsetenv(name)
		}
	}
}

// version is set by the linker in a release.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
