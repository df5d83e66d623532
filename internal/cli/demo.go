package cli

import (
	"context"

	"daymark/internal/demo"
	"daymark/internal/embedded"
	"daymark/store"
)

type demoCommand struct {
	Serving servingFlags `embed:""`
}

func (c *demoCommand) Run(ctx context.Context, p *process) error {
	c.Serving.Server.ImplyNoAuth()
	if err := c.Serving.check(); err != nil {
		return err
	}
	return embedded.InMemory(p.storeOptions(), func(s *store.Store) error {
		if err := demo.Fill(ctx, s); err != nil {
			return err
		}
		return c.Serving.serve(ctx, p, s, site{storage: "a generated sample, in memory", widgetPage: true})
	})
}
