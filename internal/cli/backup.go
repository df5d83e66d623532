package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"daymark/internal/backup"
	"daymark/internal/embedded"
	"daymark/store"
)

type backupCommand struct {
	File  string `arg:"" help:"The file to write, or - for standard output."`
	Force bool   `env:"-" help:"Replace the file even if it is a backup of other data."`
}

func (c *backupCommand) Run(ctx context.Context, p *process) error {
	return p.withStore(ctx, embedded.Read, func(s *store.Store) error {
		written, err := c.write(ctx, p, s)
		if errors.Is(err, backup.ErrKept) {
			return fmt.Errorf("no backup was made: %w: restore it, name another file, or replace it with --force", err)
		}
		if err != nil {
			return fmt.Errorf("no backup was made: %w", err)
		}
		// Standard output may be the backup itself.
		fmt.Fprintf(p.stderr, "Backed up %s\n", describeTotals(written.Totals))
		if written.Earlier != "" {
			fmt.Fprintf(p.stderr, "The earlier backup is kept as %s\n", written.Earlier)
		}
		if written.LeftOut != nil {
			return fmt.Errorf("the backup leaves out what cannot be read: %w", written.LeftOut)
		}
		return nil
	})
}

func (c *backupCommand) write(ctx context.Context, p *process, s *store.Store) (backup.Written, error) {
	if err := s.Safety.CheckData(ctx); err != nil {
		return backup.Written{}, err
	}
	// A Redis that holds nothing means a mistyped setting or lost data.
	if err := p.storage.checkUsed(ctx, s); err != nil {
		return backup.Written{}, err
	}
	if c.File == "-" {
		return backup.Write(ctx, s, p.stdout)
	}
	if err := c.checkFile(p.storage.Data); err != nil {
		return backup.Written{}, err
	}
	return backup.WriteFile(ctx, s, c.File, c.Force)
}

func (c *backupCommand) checkFile(dataFile string) error {
	old, err := os.Stat(c.File)
	if err != nil {
		return nil // Writing it will show what is wrong, unless it is only missing.
	}
	if data, err := os.Stat(dataFile); err == nil && os.SameFile(old, data) {
		return fmt.Errorf("%s is the data file itself", c.File)
	}
	if !old.Mode().IsRegular() {
		return errors.New(c.File + " is not a file: use - to write to a pipe")
	}
	return nil
}

func describeTotals(totals backup.Totals) string {
	return counted(totals.Users, "user", "users") + " in " + counted(totals.Programs, "program", "programs")
}

func counted(n int, one, several string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, several)
}
