package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"

	"daymark/internal/importer"
)

type importCommand struct {
	File fileFlags `embed:""`
}

func (c *importCommand) Run(ctx context.Context, p *process) error {
	return c.File.run(ctx, p, importer.ReadLog)
}

type importStreaksCommand struct {
	File fileFlags `embed:""`
}

func (c *importStreaksCommand) Run(ctx context.Context, p *process) error {
	return c.File.run(ctx, p, importer.ReadStreaks)
}

// fileFlags are shared by the imports that read a file.
type fileFlags struct {
	File       string      `arg:"" help:"A file with commas, semicolons or tabs, or - for standard input."`
	UserColumn string      `placeholder:"NAME" help:"The column of user ids, if it has none of the usual names."`
	TimeColumn string      `placeholder:"NAME" help:"The column of dates or times, if it has none of the usual names."`
	DateFormat string      `enum:",mdy,dmy" default:"" placeholder:"mdy|dmy" help:"Whether 3/1/2026 is 1 March (mdy) or 3 January (dmy)."`
	Encoding   string      `placeholder:"NAME" help:"The encoding of a file that is not UTF-8 and has no byte-order mark, such as gbk or windows-1252."`
	Import     importFlags `embed:""`
}

func (f fileFlags) run(ctx context.Context, p *process, read func(io.Reader, importer.FileOptions) (*importer.File, error)) error {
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
		file, err := read(io.TeeReader(untilDone{ctx, input}, bar), importer.FileOptions{
			Encoding: f.Encoding, UserColumn: f.UserColumn, TimeColumn: f.TimeColumn,
			DateOrder: importer.DateOrder(f.DateFormat), Now: p.clock.Now(ctx), Report: job.report,
		})
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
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
