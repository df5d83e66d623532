// Bench measures Daymark beside the recipes that it replaces. It starts its own
// servers, runs the contenders in turns, and checks every answer.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/kong"
)

// suite adds rows to the lab's report.
type suite struct {
	name string
	run  func(*lab)
}

var suites = []suite{
	{"check-in", checkInSuite},
	{"durable", durableSuite},
	{"http", httpSuite},
	{"history", historySuite},
	{"features", featuresSuite},
	{"screen", screenSuite},
	{"midnight", midnightSuite},
	{"groups", groupsSuite},
	{"token", tokenSuite},
	{"excuse", excuseSuite},
	{"league", leagueSuite},
	{"stock", stockSuite},
	{"ledger", ledgerSuite},
	{"expiry", expirySuite},
	{"idle", idleSuite},
	{"embedded", embeddedSuite},
	{"crowd", crowdSuite},
	{"analytics", analyticsSuite},
	{"figures", figuresSuite},
	{"memory", memorySuite},
	{"league-memory", leagueMemorySuite},
	{"import", importSuite},
}

type options struct {
	Suites []string `arg:"" optional:"" enum:"${suites}" help:"The suites to run, of ${suites}; all by default."`
	Rounds int      `default:"3" help:"How many times each contender runs."`
	Shrink int      `default:"1" help:"Divide every population and every wait by this, to try the benchmark itself. Its figures then mean nothing."`
	Binary string   `placeholder:"FILE" help:"The daymark program to measure. By default it is built from this source."`
	JSON   string   `name:"json" placeholder:"FILE" help:"Also write the report there as JSON."`

	// build is shared by the suites that need the program.
	build func() (string, error)
}

func main() {
	var names []string
	for _, s := range suites {
		names = append(names, s.name)
	}
	var o options
	line := kong.Parse(&o, kong.Vars{"suites": strings.Join(names, ", ")},
		kong.Description("Measures Daymark beside the hand-written recipes. REDIS_SERVER names the Redis to start."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	line.FatalIfErrorf(run(ctx, o, os.Stdout, os.Stderr))
}

func run(ctx context.Context, o options, stdout, progress io.Writer) error {
	if o.Rounds < 1 || o.Shrink < 1 {
		return fmt.Errorf("--rounds and --shrink must be at least 1, not %d and %d", o.Rounds, o.Shrink)
	}
	r, err := newReport(o)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "daymark-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	o.build = sync.OnceValues(func() (string, error) { return build(ctx, dir) })

	// A suite that fails does not cost the others their figures.
	var failures error
	for _, s := range suites {
		if len(o.Suites) > 0 && !slices.Contains(o.Suites, s.name) || ctx.Err() != nil {
			continue
		}
		fmt.Fprintln(progress, time.Now().Format(time.TimeOnly), "Running", s.name)
		if err := inLab(ctx, o, r, s.run); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	r.print(stdout)
	if o.JSON == "" {
		return failures
	}
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return errors.Join(failures, os.WriteFile(o.JSON, append(text, '\n'), 0o644))
}
