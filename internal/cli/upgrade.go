package cli

import (
	"context"
	"errors"
	"fmt"

	"daymark/internal/embedded"
	"daymark/store"
	"daymark/store/migrate"
	"daymark/store/upkeep"
)

type upgradeCommand struct{}

func (upgradeCommand) Help() string {
	return "A server does the same when it starts. Servers of an earlier release refuse the data afterwards, so take a backup first. " +
		"If it is stopped, run it again."
}

func (upgradeCommand) Run(ctx context.Context, p *process) error {
	p.migrates = true
	return p.withStore(ctx, embedded.Upgrade, func(s *store.Store) error {
		if err := p.storage.checkUsed(ctx, s); errors.Is(err, errUnused) {
			fmt.Fprintf(p.stderr, "Nothing to upgrade: %v\n", err)
			return nil
		} else if err != nil {
			return err
		}
		if err := migrate.Run(ctx, s); err != nil {
			return err
		}
		if err := (upkeep.CatchUp{Store: s}).Run(ctx); err != nil {
			return err
		}
		fmt.Fprintln(p.stdout, "Every program has the current layout.")
		return nil
	})
}
