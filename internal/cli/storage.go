package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"daymark/internal/embedded"
	"daymark/store"
	"daymark/store/migrate"
)

// storageFlags say where the data is. Every command but demo uses them.
type storageFlags struct {
	Redis        []string   `group:"Storage" placeholder:"URL" help:"Redis or Valkey, such as redis://127.0.0.1:6379. Without it, the embedded engine keeps the data in a file."`
	RedisMode    store.Mode `group:"Storage" enum:"standalone,cluster,sentinel" default:"standalone" placeholder:"MODE" help:"standalone (the default), cluster or sentinel. For the last two, repeat --redis for several nodes; a Sentinel's URL takes ?master_name=."`
	WaitReplicas int        `group:"Storage" placeholder:"N" help:"Acknowledge a write only once this many replicas hold it."`
	Prefix       string     `group:"Storage" default:"daymark" help:"The start of every key in Redis."`
	Data         string     `group:"Storage" default:"daymark.data" placeholder:"FILE" help:"The embedded engine's file (default: ${default})."`
}

var flagOf = map[store.Setting]string{
	store.URLSetting: "--redis", store.ModeSetting: "--redis-mode", store.WaitReplicasSetting: "--wait-replicas", store.PrefixSetting: "--prefix",
}

// withStore opens the store for as long as use runs. access matters only to a data file.
func (p *process) withStore(ctx context.Context, access embedded.Access, use func(*store.Store) error) error {
	f := p.storage
	if len(f.Redis) == 0 && (f.RedisMode != store.Standalone || f.WaitReplicas != 0) {
		return errors.New("--redis-mode and --wait-replicas need --redis")
	}
	if len(f.Redis) == 0 {
		return embedded.With(ctx, f.Data, access, p.storeOptions(), use)
	}
	options := p.storeOptions()
	options.Prefix = f.Prefix
	s, err := store.Open(ctx, store.Connection{URLs: f.Redis, Mode: f.RedisMode, WaitReplicas: f.WaitReplicas}, options)
	if wrong, ok := errors.AsType[*store.SettingError](err); ok {
		return fmt.Errorf("%s: %s", flagOf[wrong.Setting], wrong.Problem)
	}
	if err != nil {
		return err
	}
	defer s.Close()
	// After this look, any write is refused if data has vanished.
	_ = s.Safety.CheckData(ctx)
	if !p.migrates {
		if err := migrate.Check(ctx, s); err != nil {
			return err
		}
	}
	return use(s)
}

var errUnused = errors.New("check --redis and --prefix")

// checkUsed returns errUnused for a Redis that holds no data of Daymark's.
func (f storageFlags) checkUsed(ctx context.Context, s *store.Store) error {
	unused, err := s.Unused(ctx)
	if unused && len(f.Redis) > 0 {
		return fmt.Errorf("this Redis holds nothing under the prefix %q: %w", f.Prefix, errUnused)
	}
	return err
}

// checkStorageChoice refuses flags that would be passed over, so that no command
// works on other data than was meant.
func checkStorageChoice(command *kong.Context) error {
	given := map[string]bool{}
	for _, part := range command.Path {
		if part.Flag == nil {
			continue
		}
		given[part.Flag.Name] = true
		if group := part.Flag.Group; group != nil && group.Key == "Storage" && command.Command() == "demo" {
			return fmt.Errorf("demo keeps its data in memory, so it takes no --%s", part.Flag.Name)
		}
	}
	if given["data"] && !given["redis"] && os.Getenv("DAYMARK_REDIS") != "" {
		return errors.New("--data names a file, but DAYMARK_REDIS is set: unset it, or leave out --data")
	}
	return nil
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
