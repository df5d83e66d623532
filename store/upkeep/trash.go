package upkeep

import (
	"context"
	_ "embed"
	"time"

	"github.com/redis/go-redis/v9"

	"daymark/store"
	"daymark/store/internal/conn"
)

//go:embed trash.lua
var trashSource string

var trashScript = conn.NewScript(trashSource)

// Trash frees the keys of deleted programs.
type Trash struct{ Store *store.Store }

// Name implements Job.
func (Trash) Name() string { return "freeing deleted programs" }

// Interval implements Job.
func (Trash) Interval() time.Duration { return time.Second }

// Run lets a generation leave the trash only after its last key, so any server can
// finish what another began.
func (j Trash) Run(ctx context.Context) error {
	s := j.Store
	if due, err := s.TrashIsDue(ctx); !due {
		return err
	}
	due := redis.NewStringSliceCmd(ctx, "zrangebyscore", s.Keys.TrashKey(), "-inf", time.Now().UnixMilli())
	if err := s.Redis.Do(ctx, due); err != nil {
		return err
	}
	for _, generation := range due.Val() {
		dead := trashScript.Call(ctx, []string{s.Keys.ProgramsKey(), s.Keys.TrashKey()}, generation)
		if err := s.Redis.Eval(ctx, trashScript, dead); err != nil {
			return err
		}
		if dead.Val() == int64(0) {
			continue
		}
		if err := s.Purge(ctx, generation); err != nil {
			return err
		}
	}
	return nil
}
