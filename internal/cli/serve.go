package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"daymark/checkin/fault"
	"daymark/internal/embedded"
	"daymark/internal/garbage"
	"daymark/internal/server"
	"daymark/internal/webhook"
	"daymark/resolvers"
	"daymark/store"
	"daymark/store/access"
	"daymark/store/audit"
	"daymark/store/contests"
	"daymark/store/events"
	"daymark/store/ledger"
	"daymark/store/migrate"
	"daymark/store/stock"
	"daymark/store/upkeep"
	"daymark/web"
)

type serveCommand struct {
	AllowDataLoss bool         `group:"Storage" help:"Serve from a Redis that has no append-only file and no replica. --test-clock implies it."`
	Serving       servingFlags `embed:""`
}

// servingFlags are shared by serve and demo.
type servingFlags struct {
	Server         server.Config  `embed:""`
	Webhook        webhook.Config `embed:"" group:"Events"`
	EventRetention time.Duration  `group:"Events" default:"168h" help:"How long events are kept, and longer while the webhook has yet to deliver them."`
}

func (c *serveCommand) Run(ctx context.Context, p *process) error {
	if p.clock.Stopped() {
		c.Serving.Server.ImplyNoAuth()
	}
	if err := c.Serving.check(); err != nil {
		return err
	}
	p.migrates = true
	return p.withStore(ctx, embedded.Create, func(s *store.Store) error {
		if len(p.storage.Redis) > 0 {
			if err := s.Safety.CheckRedis(ctx, c.AllowDataLoss || p.clock.Stopped()); err != nil {
				return err
			}
		}
		return c.Serving.serve(ctx, p, s, site{storage: p.storage.describe()})
	})
}

// check refuses bad settings before any data is touched.
func (f servingFlags) check() error {
	if f.EventRetention <= 0 {
		return fault.Invalid("--event-retention", "must be above zero, such as 168h")
	}
	return cmp.Or(f.Server.Check(), f.Webhook.Check())
}

// site is what differs between serve and demo.
type site struct {
	storage    string // where the data is, in words
	widgetPage bool
}

func (s site) pages() http.Handler {
	if s.widgetPage {
		return web.DemoHandler()
	}
	return web.Handler()
}

// serve answers requests, and does the work behind them, until ctx ends.
func (f servingFlags) serve(ctx context.Context, p *process, s *store.Store, site site) error {
	garbage.MakeRoom()
	var background sync.WaitGroup
	defer background.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	staff := access.NewDirectory(s)
	listening, err := server.Listen(ctx, f.Server, server.Parts{
		Schema: resolvers.NewSchema(s, staff), Access: staff, Pages: site.pages(), Ready: s.Ready, Metrics: p.metrics, Log: p.log,
	})
	if err != nil {
		return err
	}
	served := make(chan error, 1)
	background.Go(func() { served <- listening.Serve(ctx) })
	// Nothing that could refuse the start is left, so the data may now leave the earlier release behind.
	if err := migrate.Run(ctx, s); ctx.Err() != nil {
		return <-served
	} else if err != nil {
		return err
	}
	listening.Admit()

	if f.Webhook.URL != "" {
		dispatcher, err := webhook.New(f.Webhook, s, p.log, p.metrics)
		if err != nil {
			return err
		}
		background.Go(func() { dispatcher.Run(ctx) })
	}
	// The jobs start after the dispatcher, so that none drops an event that it has yet to deliver.
	jobs := append(upkeep.Jobs(s, f.EventRetention, p.metrics),
		events.Keeper{Store: s, Retention: f.EventRetention}, stock.NewReturner(s), ledger.Filer{Store: s},
		contests.NewCloser(s), audit.Trimmer{Store: s})
	background.Go(func() { upkeep.Run(ctx, p.log, jobs...) })
	wayIn, err := f.wayIn(ctx, staff, listening)
	if err != nil {
		return err
	}
	fmt.Fprint(p.stdout, banner(ctx, p, listening, site)+wayIn)
	return <-served
}

func banner(ctx context.Context, p *process, listening *server.Server, site site) string {
	text := fmt.Sprintf(`Daymark %s
  Dashboard   %[2]s/
  Playground  %[2]s/playground
  GraphQL     %[2]s/graphql
`, currentVersion(), listening.URL())
	if site.widgetPage {
		text += "  Widget      " + listening.URL() + "/widget\n"
	}
	text += "  Data        " + site.storage + "\n"
	if p.clock.Stopped() {
		text += "  Clock       stopped at " + p.clock.Now(ctx).Format(time.RFC3339) + "\n"
	}
	return text
}
