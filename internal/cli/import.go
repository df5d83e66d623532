package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime/debug"

	"github.com/schollz/progressbar/v3"

	"daymark/checkin"
	"daymark/internal/importer"
)

type importCommand struct {
	File    fileFlags `embed:""`
	AllRows bool      `env:"-" help:"Take the rows whatever a column such as status or value says of them."`
}

func (c *importCommand) Run(ctx context.Context, p *process) error {
	return c.File.run(ctx, p, func(file io.Reader, options importer.FileOptions) (*importer.File, error) {
		options.AllRows = c.AllRows
		return importer.ReadLog(file, options)
	})
}

type importStreaksCommand struct {
	File        fileFlags `embed:""`
	CountColumn string    `placeholder:"NAME" help:"The column of current streaks, if it has none of the usual names."`
}

func (c *importStreaksCommand) Run(ctx context.Context, p *process) error {
	return c.File.run(ctx, p, func(file io.Reader, options importer.FileOptions) (*importer.File, error) {
		options.CountColumn = c.CountColumn
		return importer.ReadStreaks(file, options)
	})
}

// fileFlags are shared by the imports that read a file.
type fileFlags struct {
	File        string   `arg:"" help:"Text with commas, semicolons, tabs or |, an Excel workbook, a JSON array or JSON Lines, gzipped or not; or - for standard input."`
	Format      string   `enum:",csv,jsonl" default:"" placeholder:"csv|jsonl" help:"The file's format. Without it, a name that ends in .jsonl or .ndjson means jsonl."`
	Sheet       string   `placeholder:"NAME" help:"The sheet to read, in a workbook that has several."`
	Where       []string `env:"-" sep:"none" placeholder:"CONDITION" help:"Take only the rows that meet column=value, column!=value or column>number. It may repeat."`
	User        string   `env:"-" placeholder:"ID" help:"The user, for a file of one user."`
	NoHeader    bool     `help:"The first line is a row. The column flags then take numbers, from 1."`
	UserColumn  string   `placeholder:"NAME" help:"The column of user ids, if it has none of the usual names. In JSON, a path such as user.id."`
	TimeColumn  string   `placeholder:"NAME" help:"The column of dates or times, if it has none of the usual names."`
	ClockColumn string   `placeholder:"NAME" help:"The column of times of day that go with a column of dates, if it has none of the usual names."`
	DateFormat  string   `enum:",mdy,dmy" default:"" placeholder:"mdy|dmy" help:"Whether 3/1/2026 is 1 March (mdy) or 3 January (dmy)."`
	TimeLayout  string   `placeholder:"PATTERN" help:"A strptime pattern for times in an unusual form, such as '%I:%M %p %B %d, %Y'."`
	Encoding    string   `placeholder:"NAME" help:"The encoding of a file that is not UTF-8 and has no byte-order mark, such as gbk or windows-1252."`

	Import importFlags `embed:""`
}

// largeFile is a number of rows.
const largeFile = 500_000

var jsonLinesName = regexp.MustCompile(`(?i)\.(jsonl|ndjson)(\.gz)?$`)

func (f fileFlags) options() importer.FileOptions {
	return importer.FileOptions{
		Encoding:    f.Encoding,
		JSONLines:   f.Format == "jsonl" || f.Format == "" && jsonLinesName.MatchString(f.File),
		NoHeader:    f.NoHeader,
		Sheet:       f.Sheet,
		Where:       f.Where,
		User:        f.User,
		UserColumn:  f.UserColumn,
		TimeColumn:  f.TimeColumn,
		ClockColumn: f.ClockColumn,
		DateOrder:   importer.DateOrder(f.DateFormat),
		TimeLayout:  f.TimeLayout,
	}
}

func (f fileFlags) run(ctx context.Context, p *process, read func(io.Reader, importer.FileOptions) (*importer.File, error)) error {
	options := f.options()
	if options.JSONLines && options.NoHeader {
		return errors.New("--no-header is for a table, and JSON Lines name their own columns")
	}
	if f.User != "" && f.UserColumn != "" {
		return errors.New("--user is for a file of one user, so it takes no --user-column")
	}
	if err := checkin.CheckID("--user", f.User); f.User != "" && err != nil {
		return err
	}
	input, name, size := p.stdin, "standard input", int64(-1)
	if f.File != "-" {
		file, err := os.Open(f.File)
		if err != nil {
			return err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.Size() > 0 {
			size = info.Size()
		}
		input, name = file, f.File
	}
	return f.Import.with(ctx, p, func(job *importJob) error {
		bar := job.startProgress("Reading", size, progressbar.OptionShowBytes(true))
		options.Now, options.Report = p.clock.Now(ctx), job.report
		file, err := read(io.TeeReader(untilDone{ctx, input}, bar), options)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if file.Rows > largeFile {
			// The file is most of the heap, and holds no pointers. Collecting twice as
			// often therefore costs little time, and saves a quarter of the memory.
			before := debug.SetGCPercent(50)
			defer debug.SetGCPercent(before)
		}
		return job.finish(ctx, file, fmt.Sprintf("  Rows        %d (%s)\n", file.Rows, file.Reading))
	})
}

// untilDone lets Ctrl-C end the reading of a long file.
type untilDone struct {
	ctx context.Context
	io.Reader
}

func (r untilDone) Read(data []byte) (int, error) {
	if err := context.Cause(r.ctx); err != nil {
		return 0, err
	}
	return r.Reader.Read(data)
}
