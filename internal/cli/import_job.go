package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/embedded"
	"daymark/internal/importer"
	"daymark/store"
)

// importFlags are shared by every import.
type importFlags struct {
	Program     string `default:"default" help:"The program to import to. It is created if it is new."`
	TimeZone    string `placeholder:"ZONE" help:"The program's zone, such as Asia/Shanghai, if it has no users yet."`
	DryRun      bool   `help:"Check and count, and write nothing."`
	SkipBadRows bool   `help:"List bad and future rows, and import the rest."`
}

// listedBadRows is enough to show what is wrong with a source that is refused.
const listedBadRows = 20

// importJob takes one source from its check to its summary.
type importJob struct {
	importFlags
	process *process
	to      *store.ImportPlan
	badRows int
	bar     *progressbar.ProgressBar
}

func (f importFlags) with(ctx context.Context, p *process, use func(*importJob) error) error {
	if err := checkin.CheckProgramID("--program", f.Program); err != nil {
		return err
	}
	access := embedded.Write
	if f.DryRun {
		access = embedded.Try
	}
	return p.withStore(ctx, access, func(s *store.Store) error {
		to, err := s.PlanImport(ctx, f.Program, f.TimeZone)
		if fault.CodeOf(err) == fault.BadUserInput {
			return fmt.Errorf("--time-zone: %w", err)
		}
		if err != nil {
			return err
		}
		job := &importJob{importFlags: f, process: p, to: to}
		defer job.endProgress()
		return use(job)
	})
}

func (j *importJob) report(bad importer.BadRow) {
	j.endProgress()
	j.badRows++
	switch {
	case j.badRows <= listedBadRows, j.DryRun, j.SkipBadRows:
		fmt.Fprintln(j.process.stderr, bad)
	case j.badRows == listedBadRows+1:
		fmt.Fprintln(j.process.stderr, "and more, which --dry-run lists")
	}
}

// finish checks the source, imports it and prints the summary, of which about
// is the lines on the source itself.
func (j *importJob) finish(ctx context.Context, source importer.Source, about string) error {
	bar := j.startProgress("Checking", -1)
	plan, err := importer.Check(ctx, source, j.to, func() { _ = bar.Add(1) })
	if err != nil {
		return fmt.Errorf("nothing was imported: %w", err)
	}
	for _, bad := range plan.BadRows {
		j.report(bad)
	}
	var refusal error
	if j.badRows > 0 && !j.SkipBadRows {
		refusal = fmt.Errorf("nothing was imported (bad rows: %d): mend them, or go on without them with --skip-bad-rows", j.badRows)
	}
	run, title := plan.Write, "Imported"
	if j.DryRun {
		run, title = plan.DryRun, "Dry run: would import"
	} else if refusal != nil {
		return refusal
	}
	if j.badRows > 0 && plan.Users == 0 {
		return errors.New("nothing was imported: every row is bad")
	}

	bar = j.startProgress("Merging", int64(plan.Users))
	added, err := run(ctx, func() { _ = bar.Add(1) })
	j.endProgress()
	if err != nil {
		return fmt.Errorf("the import stopped part-way, and running it again finishes it: %w", err)
	}
	fmt.Fprintf(j.process.stdout, "%s to program %q (%s)\n%s  Bad rows    %d\n  Users       %d\n  Days added  %d\n",
		title, j.to.ID, j.to.TimeZone, about, j.badRows, plan.Users, added)
	return refusal
}

// startProgress replaces the bar, which only a terminal shows. A total of -1 is unknown.
func (j *importJob) startProgress(doing string, total int64, options ...progressbar.Option) *progressbar.ProgressBar {
	j.endProgress()
	file, ok := j.process.stderr.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || total == 0 {
		// DefaultSilent would start a spinner that never stops, and that races with Add.
		return progressbar.NewOptions64(-1, progressbar.OptionSetVisibility(false))
	}
	j.bar = progressbar.NewOptions64(total, append(options,
		progressbar.OptionSetWriter(file), progressbar.OptionSetDescription(doing), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetSpinnerChangeInterval(0),
	)...)
	return j.bar
}

func (j *importJob) endProgress() {
	if j.bar != nil {
		_ = j.bar.Finish()
		j.bar = nil
	}
}
