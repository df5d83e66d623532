package cli

import (
	"context"
	"errors"
	"fmt"

	"daymark/checkin"
	"daymark/internal/embedded"
	"daymark/internal/importer"
	"daymark/store"
)

type exportCommand struct {
	Program string `default:"default" help:"The program to export."`
}

func (c *exportCommand) Run(ctx context.Context, p *process) error {
	return p.withStore(ctx, embedded.Read, func(s *store.Store) error {
		log := importer.NewLogWriter(p.stdout)
		if err := p.storage.checkUsed(ctx, s); errors.Is(err, errUnused) {
			fmt.Fprintf(p.stderr, "Nothing to export: %v\n", err)
			if c.Program == checkin.DefaultProgram {
				return log.Flush()
			}
		} else if err != nil {
			return err
		}
		if err := s.Users(ctx, c.Program, log.Write); err != nil {
			return err
		}
		return log.Flush()
	})
}
