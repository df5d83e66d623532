package cli

import (
	"context"
	"fmt"

	"daymark/internal/embedded"
	"daymark/store"
	"daymark/store/transfer"
)

type acceptLossCommand struct{}

func (acceptLossCommand) Help() string {
	return "Users who were lost begin again, and can be paid again for the same days. If you have a backup, restore it instead."
}

func (acceptLossCommand) Run(ctx context.Context, p *process) error {
	return p.withStore(transfer.Recovering(ctx), embedded.Write, func(s *store.Store) error {
		accepted, err := transfer.AcceptLoss(ctx, s)
		if err != nil {
			return err
		}
		if accepted {
			fmt.Fprintln(p.stdout, "The loss is accepted: writes and backups go on with the data that is left.")
		} else {
			fmt.Fprintln(p.stdout, "No loss of data is known here, so nothing was changed.")
		}
		return nil
	})
}
