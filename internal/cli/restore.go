package cli

import (
	"context"
	"errors"
	"fmt"

	"daymark/checkin"
	"daymark/checkin/fault"
	"daymark/internal/backup"
	"daymark/internal/embedded"
	"daymark/store"
	"daymark/store/transfer"
)

type restoreCommand struct {
	File       string   `arg:"" help:"A backup or an embedded engine's data file, or - for standard input."`
	Partitions *int     `placeholder:"N" help:"Give every program this many partitions, from 1 to 256, instead of those it had."`
	Program    []string `env:"-" placeholder:"ID" help:"Restore only this program, such as one that was deleted. It may repeat."`
	WithAccess bool     `env:"-" help:"Also bring back the keys and people in the file, even those revoked since."`
}

func (c *restoreCommand) Run(ctx context.Context, p *process) error {
	choices := backup.Choices{WithAccess: c.WithAccess, Only: c.Program}
	if c.Partitions != nil {
		choices.Partitions = *c.Partitions
		if err := fault.Between("--partitions", choices.Partitions, 1, checkin.MaxPartitions); err != nil {
			return err
		}
	}
	saved, err := c.open(ctx, p)
	if err != nil {
		return fmt.Errorf("nothing was restored: %w", err)
	}
	defer saved.Close()

	var restored backup.Restored
	err = p.withStore(transfer.Recovering(ctx), embedded.Write, func(s *store.Store) (err error) {
		restored, err = saved.Restore(ctx, s, choices)
		_, hasUsers := errors.AsType[*transfer.HasUsersError](err)
		switch {
		case errors.Is(err, backup.ErrPartlyRestored):
			return err
		case hasUsers:
			return fmt.Errorf("nothing was restored: %w: delete it first, name the others with --program, or restore under another --prefix or to another --data", err)
		case fault.CodeOf(err) == fault.BadUserInput:
			return fmt.Errorf("nothing was restored: %w", err)
		default:
			return err
		}
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(p.stdout, "Restored %s\n", describeTotals(restored.Totals))
	for _, id := range restored.NewFeeds {
		fmt.Fprintf(p.stdout, "Program %q starts a new event feed: its events were left behind\n", id)
	}
	for _, id := range restored.Replaced {
		fmt.Fprintf(p.stdout, "Program %q had lost data, and is now as it is in the file\n", id)
	}
	for _, id := range restored.Spared {
		fmt.Fprintf(p.stdout, "Program %q is left as it is: it has lost nothing\n", id)
	}
	if restored.AccessLeftOut {
		fmt.Fprintln(p.stdout, "The file's keys and people were left out, since some may have been revoked: --with-access restores them too")
	}
	if restored.KeptDefault {
		fmt.Fprintf(p.stdout, "Program %q is left as it is: it is in use here, and has no users in the file\n", checkin.DefaultProgram)
	}
	return nil
}

func (c *restoreCommand) open(ctx context.Context, p *process) (*backup.Backup, error) {
	if c.File != "-" {
		return embedded.OpenBackup(ctx, c.File)
	}
	saved, err := embedded.OpenBackupStream(ctx, p.stdin)
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	return saved, nil
}
