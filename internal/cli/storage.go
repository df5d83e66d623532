package cli

import (
	"context"
	"errors"

	"daymark/internal/embedded"
	"daymark/store"
)

// storageFlags say where the data is. Every command but demo has them.
type storageFlags struct {
	Redis        []string   `group:"Storage" placeholder:"URL" help:"Redis or Valkey, such as redis://127.0.0.1:6379. Without it, the embedded engine keeps the data in a file."`
	RedisMode    store.Mode `group:"Storage" enum:"standalone,cluster,sentinel" default:"standalone" placeholder:"MODE" help:"standalone (the default), cluster or sentinel. For the last two, repeat --redis for several nodes; a Sentinel's URL takes ?master_name=."`
	WaitReplicas int        `group:"Storage" placeholder:"N" help:"Acknowledge a write only once this many replicas hold it."`
	Prefix       string     `group:"Storage" default:"daymark" help:"The start of every key in Redis."`
	Data         string     `group:"Storage" default:"daymark.data" placeholder:"FILE" help:"The embedded engine's file (default: ${default})."`
}

// with opens the store for as long as use runs.
func (f storageFlags) with(ctx context.Context, p *process, use func(*store.Store) error) error {
	if len(f.Redis) == 0 && (f.RedisMode != store.Standalone || f.WaitReplicas != 0) {
		return errors.New("--redis-mode and --wait-replicas need --redis")
	}
	if len(f.Redis) == 0 {
		return embedded.With(ctx, f.Data, dataAccess(p.command), p.storeOptions(), use)
	}
	options := p.storeOptions()
	options.Prefix = f.Prefix
	s, err := store.Open(ctx, store.Connection{URLs: f.Redis, Mode: f.RedisMode, WaitReplicas: f.WaitReplicas}, options)
	if err != nil {
		return err
	}
	defer s.Close()
	return use(s)
}

// dataAccess says what a command does with the data file. Even a repair only reads
// it, as it holds nothing derived.
func dataAccess(command string) embedded.Access {
	switch command {
	case "serve":
		return embedded.Create
	case "export", "backup", "verify":
		return embedded.Read
	default:
		return embedded.Write
	}
}

// describe names the storage for the banner.
func (f storageFlags) describe() string {
	if len(f.Redis) == 0 {
		return f.Data + " (embedded: for development and up to about 10,000 users)"
	}
	return "Redis, under the prefix " + f.Prefix
}

func (p *process) storeOptions() store.Options {
	return store.Options{Clock: p.clock, Log: p.log, Metrics: p.metrics}
}
