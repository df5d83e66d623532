// Daymark is a daily check-in service: streaks, calendars, rewards,
// leaderboards and activity analytics, over GraphQL.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"daymark/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
