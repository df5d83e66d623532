package cli

import (
	"context"
	"fmt"

	"daymark/checkin/days"
	"daymark/internal/importer"
)

type importBitmapsCommand struct {
	From   string      `required:"" placeholder:"URL" help:"The Redis that holds the bitmaps. It is only read."`
	Keys   string      `required:"" placeholder:"PATTERN" help:"How a day's key is named, with {yyyy} or {yy}, {mm} or {m}, and {dd} or {d}: checkin_{yy}{mm}{dd}."`
	Since  days.Day    `required:"" placeholder:"DATE" help:"The first day of the old system. It is needed because a user's own key, such as checkin_250704, can look like a day's."`
	Until  days.Day    `required:"" placeholder:"DATE" help:"Its last day."`
	Import importFlags `embed:""`
}

func (c *importBitmapsCommand) Run(ctx context.Context, p *process) error {
	pattern, err := importer.ParseKeyPattern(c.Keys)
	if err != nil {
		return fmt.Errorf("--keys: %w", err)
	}
	days := days.Range{From: c.Since, To: c.Until}
	if days.From > days.To {
		return fmt.Errorf("--since: %s is after --until, %s", days.From, days.To)
	}
	return c.Import.with(ctx, p, func(job *importJob) error {
		bitmaps, err := importer.OpenBitmaps(ctx, importer.BitmapOptions{
			URL: c.From, Keys: pattern, Days: days, Now: p.clock.Now(ctx), Report: job.report,
		})
		if err != nil {
			return err
		}
		defer bitmaps.Close()
		return job.finish(ctx, bitmaps, fmt.Sprintf("  Keys        %d (%s to %s)\n  Other keys  %s\n",
			bitmaps.Keys, bitmaps.Days.From, bitmaps.Days.To, bitmaps.Skipped))
	})
}
